import type { ts } from 'ts-morph';
import { cached } from '../../index/cached.ts';
import { shorten } from '../../index/names.ts';
import { bothOrigins } from './origin.ts';
import type { Atom, Constant, Native, Origin, Primitive, Unknown, UnknownTraits, Value } from './value.ts';

const MAX_TEXT = 600;

/** The run of an object that a tool call made and then stored. */
export const ESCAPED = -1;

/** The tag of the object that stands for what a package has been handed. */
export const HOLDING = 'Holding';

let lastId = 0;
/** A clock: whatever is made later gets a greater number. The numbers never reach the output. */
export const tick = (): number => ++lastId;
export const idOf = cached((_: ts.Node): number => tick());

export const only = (atom: Atom): Value => ({ atoms: [atom] });

export const constant = (value: Primitive): Value =>
  only({ kind: 'constant', key: typeof value === 'string' ? `"${value}` : String(value), value });

export const text = (known: string): Value => {
  const short = shorten(known, MAX_TEXT);
  return only({ kind: 'text', key: `\`${short}`, text: short });
};

export const range = (min: number, max: number): Value =>
  min === max ? constant(min) : only({ kind: 'range', key: `${min}..${max}`, min, max });

export const api = (path: string): Value => only({ kind: 'api', key: `@${path}`, path });

export function unknownAtom(traits: UnknownTraits): Unknown {
  const { lost, truth, defined, error, fallible, assumed, wraps } = traits;
  const flags =
    (lost ? 1 : 0) +
    (defined ? 2 : 0) +
    (error ? 4 : 0) +
    (fallible ? 8 : 0) +
    (assumed ? 16 : 0) +
    (traits.builtIn ? 32 : 0) +
    (traits.filled ? 64 : 0);
  const wrapped = wraps ? wraps.atoms.map(({ key }) => key).join() : '';
  const key = `?${flags}${truth ?? ''}${traits.package ?? ''}${traits.extension ?? ''}${traits.ofHost ?? ''}${traits.holding?.key ?? ''}${traits.stage ?? ''}${wrapped}`;
  const { builtIn, filled, extension } = traits;
  return {
    kind: 'unknown',
    key,
    lost,
    truth,
    defined,
    error,
    fallible,
    assumed,
    wraps,
    builtIn,
    filled,
    extension,
    ofHost: traits.ofHost,
    package: traits.package,
    holding: traits.holding,
    stage: traits.stage,
  };
}
export const unknown = (traits: UnknownTraits): Value => only(unknownAtom(traits));

export const native = (name: string, run: Native['run'], holds?: Value): Value =>
  only({ kind: 'native', key: `n${tick()}`, name, run, holds });

export function withOrigin(value: Value, added: Origin | undefined): Value {
  const origin = bothOrigins(value.origin, added);
  return origin === value.origin ? value : { atoms: value.atoms, origin };
}

/** No value at all: the path does not get here, or the list is empty. */
export const NEVER: Value = { atoms: [] };
export const UNDEFINED = constant(undefined);
export const TRUE = constant(true);
export const FALSE = constant(false);
/** Unknown, and not the extension's own code. */
export const DATA = unknown({});
export const SOME_DATA = unknown({ defined: true });
export const TRUTHY_DATA = unknown({ defined: true, truth: true });
export const LOST = unknown({ lost: true });
export const SOME_OBJECT = unknown({ lost: true, truth: true, defined: true });
export const FOREIGN_ERROR = unknown({ defined: true, truth: true, error: true });

export const fromTruth = (truth: boolean | undefined): Value =>
  truth === undefined ? SOME_DATA : truth ? TRUE : FALSE;

/** The one constant that a value is, if it is one. */
export function soleConstant(value: Value | undefined): Constant | undefined {
  const [atom] = value?.atoms ?? [];
  return atom?.kind === 'constant' && value?.atoms.length === 1 ? atom : undefined;
}

export function soleString(value: Value | undefined): string | undefined {
  const known = soleConstant(value)?.value;
  return typeof known === 'string' ? known : undefined;
}

export const stringsIn = (value: Value | undefined): string[] =>
  (value?.atoms ?? []).flatMap((atom) =>
    atom.kind === 'constant' && typeof atom.value === 'string' ? [atom.value] : [],
  );

export const atomsOf = <Kind extends Atom['kind']>(
  value: Value | undefined,
  kind: Kind,
): Extract<Atom, { kind: Kind }>[] =>
  (value?.atoms ?? []).filter((atom): atom is Extract<Atom, { kind: Kind }> => atom.kind === kind);

export const isLost = (atom: Atom): boolean => atom.kind === 'unknown' && atom.lost === true;

export const isCallable = (atom: Atom): boolean =>
  atom.kind === 'function' || atom.kind === 'native' || (atom.kind === 'unknown' && atom.wraps !== undefined);

export function filter(value: Value, keep: (atom: Atom) => boolean): Value {
  return value.atoms.every(keep) ? value : { atoms: value.atoms.filter(keep), origin: value.origin };
}

/** It can run code, or be waited for. */
export const isWork = (atom: Atom): boolean => isCallable(atom) || atom.kind === 'promise';
