import { holdsCode } from './behaviour.ts';
import { DATA, FOREIGN_ERROR, idOf, LOST, SOME_OBJECT, soleString, TRUTHY_DATA } from './make.ts';
import { MAX_TWINS, withoutTwins } from './twins.ts';
import type { Atom, Value } from './value.ts';

const MAX_PRIMITIVES = 48;
const MAX_RECORDS = 24;
const MAX_ERRORS = 40;

const ANYTHING = [DATA, LOST].flatMap(({ atoms }) => atoms.map(({ key }) => key));

const isPrimitive = ({ kind }: Atom): boolean => kind === 'constant' || kind === 'text' || kind === 'range';
const isAnything = ({ kind, key }: Atom): boolean => kind === 'unknown' && ANYTHING.includes(key);
/** Wording is worth keeping beside an unknown value, since it is shown. */
const addsNothing = (atom: Atom): boolean =>
  atom.kind === 'range' || (atom.kind === 'constant' && typeof atom.value !== 'string');
const isRecord = (atom: Atom): boolean =>
  atom.kind === 'object' && !atom.instanceOf && !atom.definition && (!atom.tag || atom.tag === 'Array');
const isPlainError = (atom: Atom): boolean =>
  atom.kind === 'object' && atom.tag === 'Error' && !atom.instanceOf && soleString(atom.fields.get('name')) === 'Error';

/** Of the values that one call of a package gives again and again, and that hold nothing, the latest stands for all. */
function withoutEmptyHoldings(atoms: Atom[]): Atom[] {
  const likeness = (atom: Atom): string | undefined =>
    atom.kind === 'unknown' && atom.holding?.contents?.entries.length === 0
      ? atom.key.replace(atom.holding.key, `@${idOf(atom.holding.site)}`)
      : undefined;
  if (!atoms.some(likeness)) return atoms;
  return [...new Map(atoms.map((atom) => [likeness(atom) ?? atom, atom])).values()];
}

function replaced(atoms: Atom[], gone: Atom[], { atoms: by }: Value): Atom[] {
  const keys = new Set([...gone, ...by].map(({ key }) => key));
  return [...atoms.filter(({ key }) => !keys.has(key)), ...by];
}

const isNoted = (atom: Atom): boolean => atom.kind === 'unknown' && atom.ofHost !== undefined;

/** The host's note on a value rules nothing out beside a value that has none, and would only tell calls apart. */
function withoutIdleNotes(atoms: Atom[]): Atom[] {
  const isIdle =
    atoms.some(isNoted) && atoms.some((atom) => atom.kind === 'unknown' && atom.truth !== false && !isNoted(atom));
  return isIdle ? replaced(atoms, atoms.filter(isNoted), TRUTHY_DATA) : atoms;
}

/** Keeps unions small. Functions, and objects that hold any, are never given up: they decide what is called. */
export function widen(atoms: Atom[]): Atom[] {
  let kept = atoms.some(isAnything) ? atoms.filter((atom) => !addsNothing(atom)) : atoms;
  kept = withoutIdleNotes(kept);
  if (kept.length > MAX_TWINS) kept = withoutEmptyHoldings(withoutTwins(kept));
  if (kept.length <= MAX_RECORDS) return kept;
  const [primitives, records, errors] = [isPrimitive, isRecord, isPlainError].map((test) => kept.filter(test)) as [
    Atom[],
    Atom[],
    Atom[],
  ];
  if (primitives.length > MAX_PRIMITIVES) kept = replaced(kept, primitives, DATA);
  if (errors.length > MAX_ERRORS) kept = replaced(kept, errors.slice(0, -MAX_ERRORS / 2), FOREIGN_ERROR);
  if (records.length <= MAX_RECORDS) return kept;
  const data = records.filter((record) => !holdsCode(record));
  return data.length > MAX_TWINS
    ? replaced(
        kept,
        data,
        data.every((record) => record.kind === 'object' && (record.lasting ?? 0) > 0) ? TRUTHY_DATA : SOME_OBJECT,
      )
    : kept;
}
