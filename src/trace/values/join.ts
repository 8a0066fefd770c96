import { NEVER, only, tick, withOrigin } from './make.ts';
import { bothOrigins } from './origin.ts';
import type { AbstractPromise, Atom, Pace, Pending, Settlement, Value } from './value.ts';
import { widen } from './widen.ts';

const NONE: never[] = [];

export const NOTHING_PENDING: Settlement = { value: NEVER, error: NEVER, waits: [], pace: 'ready', timed: false };

function promiseAtom(parts: Partial<AbstractPromise>): AbstractPromise {
  const { value = NEVER, error = NEVER, waits = NONE, pace = 'ready', timed = false, sources = NONE } = parts;
  return { kind: 'promise', key: `p${tick()}`, value, error, waits, pace, timed, timers: parts.timers, sources };
}
export const makePromise = (parts: Partial<AbstractPromise>): Value => only(promiseAtom(parts));

export function joinWaits(a: Pending[], b: Pending[]): Pending[] {
  if (a.length === 0) return b;
  const isIn = (one: Pending): boolean =>
    a.some(({ on, bounded, abandoned }) => on === one.on && bounded === one.bounded && abandoned === one.abandoned);
  const added = b.filter((one) => !isIn(one));
  return added.length === 0 ? a : [...a, ...added];
}

const PACES: Pace[] = ['ready', 'timer', 'cancel', 'work'];
export const slower = (a: Pace, b: Pace): Pace => (PACES.indexOf(a) > PACES.indexOf(b) ? a : b);

export const joinSettlements = (a: Settlement, b: Settlement): Settlement => ({
  value: join(a.value, b.value),
  error: join(a.error, b.error),
  waits: joinWaits(a.waits, b.waits),
  pace: slower(a.pace, b.pace),
  timed: a.timed || b.timed,
  timers: a.timers && b.timers ? [...new Set([...a.timers, ...b.timers])] : (a.timers ?? b.timers),
});

function add(atoms: Atom[], atom: Atom): void {
  const at = atom.kind === 'promise' ? atoms.findIndex(({ kind }) => kind === 'promise') : -1;
  const earlier = atoms[at];
  if (earlier?.kind === 'promise' && atom.kind === 'promise') {
    const both: Partial<AbstractPromise> = joinSettlements(earlier, atom);
    both.sources = atom.sources.length === 0 ? earlier.sources : [...new Set([...earlier.sources, ...atom.sources])];
    atoms[at] = promiseAtom(both);
  } else atoms.push(atom);
}

export function join(a: Value, b: Value): Value {
  if (a === b || b.atoms.length === 0) return a;
  if (a.atoms.length === 0) return b;
  let atoms: Atom[] | undefined;
  for (const atom of b.atoms) {
    if (a.atoms.some(({ key }) => key === atom.key)) continue;
    atoms ??= [...a.atoms];
    add(atoms, atom);
  }
  const origin = bothOrigins(a.origin, b.origin);
  if (!atoms) return origin === a.origin ? a : { atoms: a.atoms, origin };
  return { atoms: widen(atoms), origin };
}

export function joinAll(values: Value[]): Value {
  if (values.length <= 2) return values.reduce(join, NEVER);
  const atoms: Atom[] = [];
  const keys = new Set<string>();
  for (const value of values) {
    for (const atom of value.atoms) if (keys.size < keys.add(atom.key).size) add(atoms, atom);
  }
  return { atoms: widen(atoms), origin: values.map(({ origin }) => origin).reduce(bothOrigins) };
}

/** Joins what each alternative of a value gives. The result depends on whatever the value depends on. */
export function mapAtoms(value: Value, each: (atom: Atom) => Value): Value {
  const parts = value.atoms.map(each);
  const isSame = parts.every(
    ({ atoms, origin }, index) => atoms.length === 1 && atoms[0] === value.atoms[index] && !origin,
  );
  return isSame ? value : withOrigin(joinAll(parts), value.origin);
}

/** A value with each promise replaced by what it gives. */
export const outcomeOf = (result: Value): Value =>
  mapAtoms(result, (atom) => (atom.kind === 'promise' ? atom.value : only(atom)));
