import { finalForms } from '../export/relevance.ts';
import type { Action, Frame } from '../machine/frame.ts';
import { isLoud } from '../machine/steps.ts';

const isHeard = ({ effect }: Action, frame: Frame): boolean =>
  (frame.testsSetup && frame.startsProcess) || (effect !== undefined && isLoud(effect));

/** Whether no step under a frame is of some kind. The answers are kept on the frames, as calls are shared. */
function isFreeOf(
  root: Frame,
  answer: 'isSilent' | 'isResolved',
  follows: (action: Action) => boolean,
  matches: (action: Action, frame: Frame) => boolean,
): boolean {
  const callers = new Map<Frame, Frame | undefined>([[root, undefined]]);
  for (const [frame] of callers) {
    if (frame[answer]) continue;
    const actions =
      frame[answer] === false
        ? []
        : frame.actions.flatMap((action) => (action.replaced ? [] : finalForms(action))).filter(follows);
    if (frame[answer] === false || actions.some((action) => matches(action, frame))) {
      for (let caller: Frame | undefined = frame; caller; caller = callers.get(caller)) caller[answer] = false;
      return false;
    }
    for (const { callee } of actions) if (callee && !callers.has(callee)) callers.set(callee, frame);
  }
  for (const [frame] of callers) frame[answer] = true;
  return true;
}

/** Whether a run shows nothing to a person, does the same in every state, and waits for nothing unresolved. */
export const isQuiet = (frame: Frame): boolean =>
  isFreeOf(frame, 'isSilent', () => true, isHeard) &&
  isFreeOf(
    frame,
    'isResolved',
    ({ wait }) => wait !== 'detached',
    ({ unresolved }) => unresolved !== undefined,
  );
