import { append } from '../../index/cached.ts';
import { behaviourOf } from './behaviour.ts';
import { DATA, ESCAPED, LOST, NEVER, only, SOME_DATA, tick, unknownAtom } from './make.ts';
import type { Atom, Obj, Outlook, Pace, Pending, Pledge, Value } from './value.ts';

const MAX_PRIMITIVES = 48;
const MAX_RECORDS = 24;

const NONE: never[] = [];

export const NOTHING_PENDING: Outlook = { value: NEVER, error: NEVER, waits: [], pace: 'ready', timed: false };

export function pledgeAtom(parts: Partial<Pledge>): Pledge {
  const { value = NEVER, error = NEVER, waits = NONE, pace = 'ready', timed = false, sources = NONE } = parts;
  return { kind: 'promise', key: `p${tick()}`, value, error, waits, pace, timed, sources };
}
export const pledge = (parts: Partial<Pledge>): Value => only(pledgeAtom(parts));

export function joinWaits(a: Pending[], b: Pending[]): Pending[] {
  if (a.length === 0) return b;
  const isIn = (one: Pending): boolean =>
    a.some(({ on, bounded, abandoned }) => on === one.on && bounded === one.bounded && abandoned === one.abandoned);
  const added = b.filter((one) => !isIn(one));
  return added.length === 0 ? a : [...a, ...added];
}

const PACES: Pace[] = ['ready', 'timer', 'cancel', 'work'];
export const slower = (a: Pace, b: Pace): Pace => (PACES.indexOf(a) > PACES.indexOf(b) ? a : b);

export const joinOutlooks = (a: Outlook, b: Outlook): Outlook => ({
  value: join(a.value, b.value),
  error: join(a.error, b.error),
  waits: joinWaits(a.waits, b.waits),
  pace: slower(a.pace, b.pace),
  timed: a.timed || b.timed,
});

function add(atoms: Atom[], atom: Atom): void {
  const at = atom.kind === 'promise' ? atoms.findIndex(({ kind }) => kind === 'promise') : -1;
  const earlier = atoms[at];
  if (earlier?.kind === 'promise' && atom.kind === 'promise') {
    const both: Partial<Pledge> = joinOutlooks(earlier, atom);
    both.sources = atom.sources.length === 0 ? earlier.sources : [...new Set([...earlier.sources, ...atom.sources])];
    atoms[at] = pledgeAtom(both);
  } else atoms.push(atom);
}

const isPrimitive = ({ kind }: Atom): boolean => kind === 'constant' || kind === 'text' || kind === 'range';
const isAnything = ({ key }: Atom): boolean => key === DATA.atoms[0]?.key || key === LOST.atoms[0]?.key;
/** Wording is worth keeping beside an unknown value, since it is shown. */
const addsNothing = (atom: Atom): boolean =>
  atom.kind === 'range' || (atom.kind === 'constant' && typeof atom.value !== 'string');
const isRecord = (atom: Atom): boolean =>
  atom.kind === 'object' &&
  !atom.instanceOf &&
  !atom.definition &&
  atom.lasting === undefined &&
  (!atom.tag || atom.tag === 'Array');

const MAX_TWINS = 3;

/** Of the instances and errors that one place makes call after call, and that can do the same, the latest stand for all. */
function withoutTwins(atoms: Atom[]): Atom[] {
  let bySite: Map<unknown, Obj[]> | undefined;
  for (const atom of atoms) {
    if (atom.kind !== 'object' || !(atom.instanceOf || atom.tag === 'Error') || (atom.lasting ?? ESCAPED) !== ESCAPED)
      continue;
    bySite ??= new Map();
    append(bySite, atom.site, atom);
  }
  let kept = atoms;
  for (const group of bySite?.values() ?? []) {
    if (group.length <= MAX_TWINS) continue;
    const alike = new Map<string, Obj[]>();
    for (const object of group) append(alike, behaviourOf(object), object);
    const dropped: Atom[] = [...alike.values()].flatMap((twins) =>
      twins.sort((a, b) => a.id - b.id).slice(0, -MAX_TWINS),
    );
    kept = kept.filter((atom) => !dropped.includes(atom));
  }
  return kept;
}

/** Keeps unions small. Functions and instances are never given up: they decide what is called. */
function widen(atoms: Atom[]): Atom[] {
  let kept = atoms.some(isAnything) ? atoms.filter((atom) => !addsNothing(atom)) : atoms;
  if (kept.length > MAX_TWINS) kept = withoutTwins(kept);
  if (kept.length <= MAX_RECORDS) return kept;
  const replace = (test: (atom: Atom) => boolean, by: Atom): Atom[] => [
    ...kept.filter((atom) => !test(atom) && atom.key !== by.key),
    by,
  ];
  if (kept.filter(isPrimitive).length > MAX_PRIMITIVES) kept = replace(isPrimitive, DATA.atoms[0] as Atom);
  if (kept.filter(isRecord).length > MAX_RECORDS)
    kept = replace(isRecord, unknownAtom({ lost: true, truth: true, defined: true }));
  return kept;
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
  const origin = a.origin ?? b.origin;
  if (!atoms) return origin === a.origin ? a : { atoms: a.atoms, origin };
  return { atoms: widen(atoms), origin };
}

export const joinAll = (values: Value[]): Value => values.reduce(join, NEVER);

/** Joins what each alternative of a value gives. The result depends on whatever the value depends on. */
export function mapAtoms(value: Value, each: (atom: Atom) => Value): Value {
  let result = NEVER;
  for (const atom of value.atoms) result = join(result, each(atom));
  return value.origin && !result.origin ? { atoms: result.atoms, origin: value.origin } : result;
}

/** Forgets which primitives a value is. */
export const blur = (value: Value): Value =>
  mapAtoms(value, (atom) =>
    !isPrimitive(atom) ? only(atom) : atom.key === 'undefined' ? DATA : join(SOME_DATA, DATA),
  );
