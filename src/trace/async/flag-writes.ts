// What each write of a tool call had to wait for, and whether it leaves its place truthy.

import { append, cached } from '../../index/cached.ts';
import type { Moment } from '../machine/frame.ts';
import type { Machine, Run } from '../machine/machine.ts';
import type { Truth } from '../values/logic.ts';
import type { Obj } from '../values/value.ts';

export interface FlagWrite {
  /** It follows an event that a person can cause, a step such as a prompt, a cancellation, or none of these. */
  cause: 'person' | 'step' | 'cancellation' | 'program';
  truth: Truth;
}

const byName = cached((_: Run) => new Map<string, Map<Obj, FlagWrite[]>>());

function causeOf(history: Moment[]): FlagWrite['cause'] {
  if (history.some(({ byPerson, perhapsByPerson }) => byPerson || perhapsByPerson)) return 'person';
  if (history.some(({ waits }) => waits.length > 0)) return 'step';
  return history.some(({ pace }) => pace === 'cancel') ? 'cancellation' : 'program';
}

export function noteFlagWrite(m: Machine, object: Obj, name: string, history: Moment[], truth: Truth): void {
  const [cause, objects] = [causeOf(history), byName(m.run).get(name) ?? new Map<Obj, FlagWrite[]>()];
  byName(m.run).set(name, objects);
  if (!objects.get(object)?.some((write) => write.cause === cause && write.truth === truth))
    append(objects, object, { cause, truth });
}

/** The writes to the fields of one name, for each object. */
export const flagWritesTo = (m: Machine, name: string): Map<Obj, FlagWrite[]> => byName(m.run).get(name) ?? new Map();
