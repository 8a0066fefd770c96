// Whether a timer that is set really ends a wait: it may be cleared first, or only look and set itself again.

import type { Action, Moment, Timer } from '../machine/frame.ts';
import type { Machine } from '../machine/machine.ts';
import { markStale } from '../machine/stale.ts';
import type { Obj, Pending, Value } from '../values/value.ts';
import { awaitedSince, followsSurely } from './await-history.ts';
import { noteLateWrite } from './late-writes.ts';
import { isWait } from './lead-up.ts';

/** Whether a step starts something that can hold a call up after a tick. */
function goesOnAfter(action: Action, tick: number): boolean {
  const { id, callee, effect, unresolved } = action;
  if (id < tick) return false;
  if (!callee) return effect?.effect === 'ui' || unresolved !== undefined;
  if (callee.id > tick || callee.entry !== action) return callee.matters || callee.isOpenEnded;
  return callee.actions.some((inner) => inner.wait !== 'detached' && goesOnAfter(inner, tick));
}

/** Whether the timer is cleared before a step, or a part of it, even starts. */
export const isClearedBefore = ({ stops }: Timer, { on }: Pending): boolean =>
  stops.some(({ tick }) => goesOnAfter(on, tick));

/** Whether it can be cleared while a step is under way, by code that does not end the wait itself. */
export function isClearedDuring({ stops }: Timer, { on }: Pending, endings: (Moment | undefined)[]): boolean {
  return stops.some(({ tick, history }) => {
    if (endings.includes(history.at(-1)) || history.some(({ pace }) => pace === 'cancel')) return false;
    const followsStep = history.some(({ waits }) => waits.some((wait) => wait.on === on || wait.on.node === on.node));
    return !followsStep && (on.id < tick || goesOnAfter(on, tick));
  });
}

/** Notes the token that a prompt is shown with. The memo does not tell one token from another of the same place. */
export function noteClosedBy(m: Machine, prompt: Action, token: Value | undefined): void {
  const [sole, other] = token?.atoms ?? [];
  if (other || sole?.kind !== 'object' || sole.lasting !== undefined || !sole.tag) return;
  prompt.closedBy = sole;
  markStale([m.frame], sole.id);
}

/** Notes that the current code cancels a token: what that waits for, and whether nothing but a timer leads to it. */
export function noteIfOnTimer(m: Machine, token: Obj): void {
  noteLateWrite(m, token, 'isCancellationRequested');
  const [moment, other] = awaitedSince(m, token.id).filter(isWait);
  const timer = !other && moment?.pace === 'timer' && followsSurely(m, token.id) ? moment.timer : undefined;
  if (timer && token.lasting === undefined) token.timers = [...(token.timers ?? []), timer];
}

/** Whether a timer closes a prompt, by cancelling its token. */
export function isClosedByTimer({ closedBy, id }: Action): boolean {
  return (
    closedBy?.timers?.some(({ stops }) =>
      stops.every(({ history }) => history.some(({ tick, waits }) => tick > id && waits.length > 0)),
    ) ?? false
  );
}
