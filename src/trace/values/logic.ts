import { mapAtoms } from './join.ts';
import { constant, filter, NEVER, only, range, unknown } from './make.ts';
import type { Atom, Value } from './value.ts';

/** Undefined where it can go either way. */
export type Truth = boolean | undefined;

function agreed(atoms: readonly Atom[], test: (atom: Atom) => Truth): Truth {
  let truth: Truth;
  for (const atom of atoms) {
    const next = test(atom);
    if (next === undefined || (truth !== undefined && truth !== next)) return undefined;
    truth = next;
  }
  return truth;
}

function atomTruth(atom: Atom): Truth {
  if (atom.kind === 'constant') return Boolean(atom.value);
  if (atom.kind === 'range') return atom.min > 0 || undefined;
  return atom.kind === 'unknown' ? atom.truth : true;
}
export const truthOf = (value: Value): Truth => agreed(value.atoms, atomTruth);

export function atomIsNullish(atom: Atom): Truth {
  if (atom.kind === 'constant') return atom.value === undefined || atom.value === null;
  return atom.kind === 'unknown' && !atom.defined && !atom.truth ? undefined : false;
}
export const isNullish = (value: Value): Truth => agreed(value.atoms, atomIsNullish);

/** The part of a value that has this truthiness. */
export const whereTruth = (value: Value, truth: boolean): Value =>
  mapAtoms(value, (atom) => {
    const known = atomTruth(atom);
    if (known !== undefined) return known === truth ? only(atom) : NEVER;
    if (atom.kind === 'range') return truth ? range(1, atom.max) : constant(0);
    if (atom.kind !== 'unknown') return only(atom);
    return truth ? unknown({ ...atom, truth, defined: true }) : unknown({ truth, defined: atom.defined });
  });

export const whereDefined = (value: Value): Value =>
  mapAtoms(value, (atom) => {
    const nullish = atomIsNullish(atom);
    if (nullish === undefined && atom.kind === 'unknown') return unknown({ ...atom, defined: true });
    return nullish ? NEVER : only(atom);
  });

function textMayBe(text: string, other: unknown): Truth {
  if (typeof other !== 'string' || other === '') return false;
  const [prefix = ''] = text.split(/[{…]/, 1);
  return other.startsWith(prefix) ? undefined : false;
}

function equalsConstant(atom: Atom, value: unknown, loose: boolean): Truth {
  const nullish = value === undefined || value === null;
  if (nullish && (loose || atom.kind !== 'constant')) {
    return atomIsNullish(atom);
  }
  if (atom.kind === 'constant')
    return (
      atom.value === value ||
      (loose && typeof atom.value !== typeof value && atomIsNullish(atom) === false ? undefined : false)
    );
  if (loose) return undefined;
  if (atom.kind === 'text') return textMayBe(atom.text, value);
  if (atom.kind === 'range')
    return typeof value === 'number' && value >= atom.min && value <= atom.max ? undefined : false;
  if (atom.kind === 'unknown') return atom.error || atom.truth === !value ? false : undefined;
  return atom.kind === 'api' ? undefined : false;
}

const isPrimitive = ({ kind }: Atom): boolean => kind === 'text' || kind === 'range';

function atomsEqual(a: Atom, b: Atom, loose = false): Truth {
  if (b.kind === 'constant') return equalsConstant(a, b.value, loose);
  if (a.kind === 'constant') return equalsConstant(b, a.value, loose);
  if (a.kind === 'unknown' || b.kind === 'unknown') {
    const [known, other] = a.kind === 'unknown' ? [b, a] : [a, b];
    // An error from outside is never one of the extension's sentinels.
    return other.kind === 'unknown' && other.error && known.kind !== 'unknown' ? false : undefined;
  }
  if (a.kind === 'api' && b.kind === 'api') return a.path === b.path;
  if (a.kind !== b.kind) return false;
  // One object of the tracer can stand for many at run time, and many for one, if one place made them.
  if (a.kind === 'object' && b.kind === 'object')
    return a === b && (a.definition || a.tag === 'Symbol') ? true : a.site === b.site ? undefined : false;
  return isPrimitive(a) || a.kind === 'function' || a.kind === 'promise' || a.kind === 'native' || a.key === b.key
    ? undefined
    : false;
}

export const equal = (a: Value, b: Value, loose = false): Truth =>
  agreed(a.atoms, (left) => agreed(b.atoms, (right) => atomsEqual(left, right, loose)));

/** The part of a value that does, or does not, equal another. */
export function whereEqual(value: Value, other: Value, holds: boolean, loose: boolean): Value {
  const possible = filter(value, (atom) => equal(only(atom), other, loose) !== !holds);
  const [sole] = other.atoms;
  if (sole?.kind !== 'constant' || other.atoms.length > 1) return possible;
  if (holds)
    return mapAtoms(possible, (atom) =>
      atom.kind === 'constant' || (loose && !atomIsNullish(sole)) ? only(atom) : other,
    );
  if (atomIsNullish(sole) && (loose || sole.value === undefined)) {
    return mapAtoms(possible, (atom) => (atom.kind === 'unknown' && loose ? whereDefined(only(atom)) : only(atom)));
  }
  return mapAtoms(possible, (atom) =>
    atom.kind === 'range' && atom.min === sole.value ? range(atom.min + 1, atom.max) : only(atom),
  );
}

export function boundsOf(value: Value): [number, number] {
  let [low, high] = [Infinity, -Infinity];
  for (const atom of value.atoms) {
    const known = atom.kind === 'constant' && typeof atom.value === 'number' ? atom.value : undefined;
    low = Math.min(low, known ?? (atom.kind === 'range' ? atom.min : -Infinity));
    high = Math.max(high, known ?? (atom.kind === 'range' ? atom.max : Infinity));
  }
  return [low, high];
}

export function lessThan(a: Value, b: Value, orEqual: boolean): Truth {
  const [[aLow, aHigh], [bLow, bHigh]] = [boundsOf(a), boundsOf(b)];
  if (aHigh < bLow || (orEqual && aHigh === bLow)) return true;
  return aLow > bHigh || (!orEqual && aLow === bHigh) ? false : undefined;
}

/** The part of a whole number that lies within bounds. */
export const whereWithin = (value: Value, min: number, max: number): Value =>
  mapAtoms(value, (atom) => {
    if (atom.kind !== 'range') return only(atom);
    const [low, high] = [Math.max(min, atom.min), Math.min(max, atom.max)];
    return low <= high ? range(low, high) : NEVER;
  });

export function typeOfAtom(atom: Atom): string | undefined {
  if (atom.kind === 'constant') return typeof atom.value;
  if (atom.kind === 'text') return 'string';
  if (atom.kind === 'range') return 'number';
  if (atom.kind === 'unknown' || atom.kind === 'api') return undefined;
  if (atom.kind === 'object' && atom.tag === 'Symbol') return 'symbol';
  const isFunction = atom.kind === 'function' || atom.kind === 'native' || (atom.kind === 'object' && atom.definition);
  return isFunction ? 'function' : 'object';
}

export const not = (truth: Truth): Truth => (truth === undefined ? undefined : !truth);
export const holdsForAll = (value: Value, test: (atom: Atom) => Truth): Truth => agreed(value.atoms, test);

export const isBoolean = ({ atoms: [first, other] }: Value): boolean =>
  !other && first?.kind === 'constant' && typeof first.value === 'boolean';
