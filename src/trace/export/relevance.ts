import { append } from '../../index/cached.ts';
import { quote } from '../../index/names.ts';
import { weakerWait } from '../../model/flow.ts';
import { lateSettlers } from '../async/deferred.ts';
import { stepForPerson } from '../async/person.ts';
import { canHoldUp, standInFor } from '../async/stand-in.ts';
import { isClosedByTimer } from '../async/timers.ts';
import type { Action, Frame, TraceStep } from '../machine/frame.ts';
import { atomsOf } from '../values/make.ts';
import type { Obj } from '../values/value.ts';

const MAX_FEEDS = 12;

/** A stream or a polled place that this much code writes to is not followed: what it waits for is not known. */
function isFedByTooMany({ unless, unresolved }: Action): boolean {
  const first = unless && !unresolved ? unless.settlers.slice(0, MAX_FEEDS + 1) : [];
  return first.reduce((count, { waits }) => count + waits.length, 0) > MAX_FEEDS;
}

/** What stands for a step in the end. A wait for a promise that was settled later gives way to what settles it. */
export function finalForms(action: Action): Action[] {
  // A call that is still postponed is one that no route waits for.
  if (action.moved || action.postponed) return [];
  if (action.wait === 'blocks' && isClosedByTimer(action)) return [{ ...action, wait: 'bounded' }];
  if (isFedByTooMany(action)) {
    const unresolved = { reason: 'unsettled-promise', subject: quote(action.node) } as const;
    return action.wait === 'detached' ? [] : [{ ...action, unless: undefined, unresolved }];
  }
  const settlers = action.unless && lateSettlers(action.unless);
  if (!settlers && action.unless && !action.unresolved) return [];
  if (!settlers) return action.unresolved?.reason === 'unsettled-promise' && action.wait === 'detached' ? [] : [action];
  if (action.wait === 'detached') return [];
  const step = stepForPerson(settlers, action.node);
  const person: Action[] = step ? [{ ...action, unresolved: undefined, ...step }] : [];
  const waits = new Map(settlers.flatMap((settler) => settler.waits).map((pending) => [pending.on, pending]));
  const others = [...waits.values()].filter(({ on }) => !on.unless && on.callee !== action.owner && canHoldUp(on));
  return [
    ...person,
    ...others.map(({ on, bounded }) => ({
      ...action,
      unresolved: undefined,
      unless: undefined,
      callee: standInFor(on),
      wait: weakerWait(action.wait, bounded ? 'bounded' : 'blocks'),
    })),
  ];
}

/** In nodes of syntax. */
const BACKGROUND_WORK = 1300;

/** Large work that is not waited for and shows nothing, such as a refresh, is no part of what a tool does. */
export const isBackground = ({ wait, callee, effect, watched }: Action): boolean =>
  wait === 'detached' &&
  !effect &&
  !watched &&
  callee !== undefined &&
  callee.weight > BACKGROUND_WORK &&
  callee.isSilent !== false;

function leavesOf(steps: TraceStep[], into: TraceStep[] = []): TraceStep[] {
  for (const step of steps) {
    if (step.kind === 'action') into.push(...finalForms(step).filter((action) => !isBackground(action)));
    else if (step.kind === 'branch') for (const arm of step.arms) leavesOf(arm.steps, into);
    else if (step.kind === 'loop') leavesOf(step.steps, into);
    else into.push(step);
    if (step.kind === 'try') leavesOf([...step.steps, ...step.handler], into);
  }
  return into;
}

export interface Relevance {
  /** The frames that lead to something worth showing. */
  frames: Set<Frame>;
  /** The results and errors that reach a tool's caller, or a handler on the way. */
  subjects: Set<Obj>;
}

export function findRelevant(roots: Frame[]): Relevance {
  const leaves = new Map(roots.map((root) => [root, leavesOf(root.steps)]));
  const callers = new Map<Frame, Frame[]>();
  const subjects = new Set<Obj>();
  for (const [frame, steps] of leaves) {
    for (const step of steps) {
      if (step.kind === 'reply')
        for (const value of [step.value, step.error])
          for (const subject of atomsOf(value, 'object')) subjects.add(subject);
      if (step.kind !== 'action' || !step.callee) continue;
      if (!leaves.has(step.callee)) leaves.set(step.callee, leavesOf(step.callee.steps));
      append(callers, step.callee, frame);
    }
  }
  const frames = new Set<Frame>();
  const keep = (matters: (step: TraceStep) => boolean): void => {
    for (const [frame, steps] of leaves) if (steps.some(matters)) frames.add(frame);
    for (const frame of frames) for (const caller of callers.get(frame) ?? []) frames.add(caller);
  };
  keep((step) =>
    step.kind === 'action'
      ? !step.callee || step.effect !== undefined || step.watched === true
      : step.kind === 'note' || step.kind === 'reply',
  );
  for (const frame of frames) {
    for (const step of (!frame.isSummary && leaves.get(frame)) || [])
      if (step.kind === 'try') for (const subject of atomsOf(step.caught, 'object')) subjects.add(subject);
  }
  const places = new Set([...subjects].map(({ raisedAt }) => raisedAt));
  for (const steps of leaves.values()) {
    for (const step of steps)
      if (
        step.kind === 'outcome' &&
        step.subject.raisedAt &&
        step.subject.instanceOf &&
        places.has(step.subject.raisedAt)
      )
        subjects.add(step.subject);
  }
  keep((step) => step.kind === 'outcome' && subjects.has(step.subject));
  return { frames, subjects };
}
