import { DATA, LOST, NEVER, only, SOME_DATA, tick, unknownAtom } from './make.ts';
import type { Atom, Outlook, Pace, Pending, Pledge, Value } from './value.ts';

const MAX_PRIMITIVES = 48;
const MAX_RECORDS = 24;

export const NOTHING_PENDING: Outlook = { value: NEVER, error: NEVER, waits: [], pace: 'ready', timed: false };

export function pledgeAtom(parts: Partial<Pledge>): Pledge {
  return { ...NOTHING_PENDING, sources: [], ...parts, kind: 'promise', key: `p${tick()}` };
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
    const sources = [...new Set([...earlier.sources, ...atom.sources])];
    atoms[at] = pledgeAtom({ ...joinOutlooks(earlier, atom), sources });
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

/** Keeps unions small. Functions and instances are never given up: they decide what is called. */
function widen(atoms: Atom[]): Atom[] {
  let kept = atoms.some(isAnything) ? atoms.filter((atom) => !addsNothing(atom)) : atoms;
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
