import type { Frame, Moment, Trigger } from '../machine/frame.ts';
import type { Machine } from '../machine/machine.ts';
import { tick } from '../values/make.ts';

export function remember(m: Machine, trigger: Trigger): void {
  const { state } = m.frame;
  if (state) state.history = [...state.history, { ...trigger, tick: tick() }];
}

/** What the current code has had to wait for since a tick, in this function and in its callers. */
export function awaitedSince(m: Machine, since: number): Moment[] {
  const moments = new Set<Moment>();
  for (let frame: Frame | undefined = m.frame; frame; frame = frame.id > since ? frame.parent : undefined) {
    for (const moment of frame.state?.history ?? []) if (moment.tick > since) moments.add(moment);
  }
  return [...moments];
}

/** Whether the current code follows from its timer on every path since a tick. Flags such as `done` do not count. */
export function followsSurely(m: Machine, since: number): boolean {
  let isInCallback = true;
  for (let guard = m.guard; guard && guard.id > since; guard = guard.parent) {
    if (guard.kind === 'branch' || (guard.kind === 'flag' && !isInCallback)) return false;
    if (guard.kind === 'task') isInCallback = false;
  }
  return true;
}
