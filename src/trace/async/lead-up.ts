// Code that hands something over through a long-lived place passes on all that its call has waited for. Most of that is
// over for the receiver too. Its run must not wait for it again, as the memo gives that run to other calls.
import type { Action, Frame, Moment } from '../machine/frame.ts';
import type { Machine } from '../machine/machine.ts';
import type { Pending } from '../values/value.ts';

/** To call a listener is no wait. */
export const hasWaited = ({ state }: Frame): boolean =>
  state?.history.some(({ waits, pace }) => waits.length > 0 || pace !== 'ready') ?? false;

/** The function in which the current code has last waited, or could have. */
export function waitingFunction({ frame: current }: Machine): Frame {
  let frame = current;
  while (frame.parent && !frame.isAsync && !hasWaited(frame)) frame = frame.parent;
  return frame;
}

/** What some moments waited for. Those from before that function began have only led up to it. */
export function waitsWithLeadUp(m: Machine, history: Moment[]): Pending[] {
  const { id } = waitingFunction(m);
  return history.flatMap(({ tick, waits }) => (tick < id ? waits.map((wait) => ({ ...wait, isLeadUp: true })) : waits));
}

/** Whether the current code, or a caller, has awaited a step or a call that waits for it. */
function isOver(m: Machine, action: Action): boolean {
  let step: Action | undefined = action;
  while (step && !step.owner.running) step = step.wait === 'blocks' ? step.owner.entry : undefined;
  const isIt = ({ on, bounded }: Pending): boolean => on === step && !bounded;
  for (let frame: Frame | undefined = m.frame; step && frame; frame = frame.parent)
    if (frame.state?.history.some(({ waits }) => waits.some(isIt))) return true;
  return false;
}

/** What is left to wait for. */
export function withoutLeadUp(m: Machine, waits: Pending[]): Pending[] {
  if (!waits.some(({ isLeadUp }) => isLeadUp)) return waits;
  return waits.flatMap((wait) => (!wait.isLeadUp ? wait : isOver(m, wait.on) ? [] : { ...wait, isLeadUp: false }));
}
