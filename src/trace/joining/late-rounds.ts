import { letEscape } from '../machine/heap.ts';
import { join } from '../values/join.ts';
import { DATA, filter, isLost, LOST } from '../values/make.ts';
import type { Atom, Value } from '../values/value.ts';
import { holdsLive, isLive } from './live.ts';

/** For so many rounds, an object that holds functions or promises is still followed by its value. */
const PATIENCE = 3;

/** What a variable is taken to be once its loop has to end: the data that the rounds since `start` vary is unknown. */
export function withoutData(value: Value, start: number, round: number): Value {
  const isData = (atom: Atom): boolean => {
    if (atom.kind === 'object') return atom.id > start && !isLive(atom) && (round >= PATIENCE || !holdsLive(atom));
    if (atom.kind === 'unknown') return !atom.package && !atom.extension && !atom.wraps;
    return atom.kind === 'constant' || atom.kind === 'text' || atom.kind === 'range';
  };
  const data = filter(value, isData);
  if (data.atoms.length === 0) return value;
  letEscape(data);
  const mayBeOwn = data.atoms.some((atom) => atom.kind === 'object' || isLost(atom));
  return join(
    filter(value, (atom) => !isData(atom)),
    mayBeOwn ? LOST : DATA,
  );
}
