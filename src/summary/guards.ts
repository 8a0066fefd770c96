import type { Condition } from '../model/flow.ts';
import { locationKey } from '../model/location.ts';

/** A condition on the way to a step. */
export interface Guard {
  condition: Condition;
  /** The step is inside this arm, or it follows one that returns or throws. */
  how: 'inside' | 'return' | 'throw';
}

/** By `guardKey`, outermost first. */
export type Guards = ReadonlyMap<string, Guard>;

export const NO_GUARDS: Guards = new Map();

export const guardKey = ({ at, text, holds }: Condition): string => `${locationKey(at)} ${holds} ${text}`;

export const withGuard = (guards: Guards, guard: Guard): Guards =>
  new Map(guards).set(guardKey(guard.condition), guard);

/** What holds on every one of several paths. */
export function sharedGuards([first = NO_GUARDS, ...others]: Guards[]): Guards {
  if (others.every((guards) => guards === first)) return first;
  return new Map([...first].filter(([key]) => others.every((guards) => guards.has(key))));
}

/** Whether the thing tested is true: `!done` that fails affirms `done`. */
export const affirms = ({ text, holds }: Condition): boolean =>
  holds !== (/^!(?!!)/.test(text) || /^[^&|]*!==?[^&|]*$/.test(text));
