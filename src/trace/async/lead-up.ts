// In `await ask(); await helper()`, the prompt is the *lead-up* of all that the helper does. What the helper hands over
// through a long-lived place carries that wait along. A receiver for which it is over must not wait for it again, as the
// memo would give that run, prompt and all, to other calls.
import type { Action, Frame, Moment } from '../machine/frame.ts';
import type { Machine } from '../machine/machine.ts';
import { markStale } from '../machine/stale.ts';
import { mayAsk } from '../values/behaviour.ts';
import type { Pending } from '../values/value.ts';

/** To call a listener is no wait. */
export const isWait = ({ waits, pace }: Moment): boolean => waits.length > 0 || pace !== 'ready';

/** The function in which the current code has last waited, or could have. */
export function waitingFunction({ frame: current }: Machine): Frame {
  let frame = current;
  while (frame.parent && !frame.isAsync && !frame.state?.history.some(isWait)) frame = frame.parent;
  return frame;
}

/** What some moments waited for. Those from before that function began have only led up to it. */
export function waitsWithLeadUp(m: Machine, history: Moment[]): Pending[] {
  const { id } = waitingFunction(m);
  return history.flatMap(({ tick, waits }) => (tick < id ? waits.map((wait) => ({ ...wait, isLeadUp: true })) : waits));
}

/** The current function, or the caller, that has awaited a step or a call that waits for it. */
function awaiterOf(m: Machine, action: Action): Frame | undefined {
  let step: Action | undefined = action;
  while (step && !step.owner.running) step = step.wait === 'blocks' ? step.owner.entry : undefined;
  const isIt = ({ on, bounded }: Pending): boolean => on === step && !bounded;
  for (let frame: Frame | undefined = m.frame; step && frame; frame = frame.parent)
    if (frame.state?.history.some(({ waits }) => waits.some(isIt))) return frame;
  return undefined;
}

/** Drops the lead-up that is over for the current code. The rest is a wait like any other. */
export function withoutLeadUp(m: Machine, waits: Pending[]): Pending[] {
  if (!waits.some(({ isLeadUp }) => isLeadUp)) return waits;
  return waits.flatMap((wait) => (!wait.isLeadUp ? wait : awaiterOf(m, wait.on) ? [] : { ...wait, isLeadUp: false }));
}

/** What detached work has awaited is not over for the code that started it, so its poll stands for none of that code's. */
export function keepPollApart(m: Machine, waits: Pending[]): void {
  for (const { on } of waits.filter(({ isLeadUp, on }) => isLeadUp && mayAsk(on))) {
    const awaiter = awaiterOf(m, on);
    if (awaiter && awaiter.concurrentSince > 0) markStale([m.frame], awaiter.id);
  }
}
