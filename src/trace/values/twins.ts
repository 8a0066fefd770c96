// The objects that one place makes call after call. A union keeps few of them, and what the fields of the rest hold.
import { createHash } from 'node:crypto';
import { append } from '../../index/cached.ts';
import { behaviourOf } from './behaviour.ts';
import { ESCAPED, FOREIGN_ERROR, idOf, NEVER } from './make.ts';
import { visitAtoms } from './signature.ts';
import type { Atom, Obj, Value } from './value.ts';

export const MAX_TWINS = 3;

/** Names an atom without its identity. */
function kindOf(atom: Atom): string {
  if (atom.kind === 'object') return `o${idOf(atom.site)}`;
  if (atom.kind === 'function') return `f${idOf(atom.node)}`;
  if (atom.kind === 'promise') return `p${atom.waits.map(({ on }) => idOf(on.node))}`;
  return atom.kind === 'native' ? atom.name : atom.kind === 'unknown' && atom.package ? atom.package : atom.key;
}

const partsOf = (object: Obj): string[] =>
  [...object.fields].flatMap(([name, { atoms }]) => atoms.map((atom) => `${name}:${kindOf(atom)}`));

/** Names all that a value holds, at any depth, without the identity of any of it. */
export function partsUnder(value: Value): Set<string> {
  const parts = new Set<string>();
  const add = (atom: Atom): void => {
    for (const part of atom.kind === 'object' ? partsOf(atom) : [kindOf(atom)]) parts.add(part);
  };
  visitAtoms(value, add, Infinity);
  return parts;
}

/** Whether all that one value holds has its like in another. */
export function isCoveredBy(one: Value, other: Value): boolean {
  const known = partsUnder(other);
  return [...partsUnder(one)].every((part) => known.has(part));
}

/** Whether each field of one object holds only the like of what the same field of another does. */
function addsNothingTo(other: Obj, { fields }: Obj): boolean {
  for (const [name, value] of fields) {
    const known = other.fields.get(name) ?? NEVER;
    const isKnown = (atom: Atom): boolean => known.atoms.some((one) => one === atom || kindOf(one) === kindOf(atom));
    if (known !== value && !value.atoms.every(isKnown)) return false;
  }
  return true;
}

/** The latest of some objects, with what the fields of the others hold. */
function standingFor(twins: Obj[]): readonly Atom[] {
  const latest = twins.at(-1) as Obj;
  const whole = twins.findLast(
    (one) => one.id === latest.id && twins.every((other) => other === one || addsNothingTo(one, other)),
  );
  if (whole) return [whole];
  // An error keeps its own message, which is shown.
  if (latest.tag === 'Error' && !latest.instanceOf) return [latest, ...FOREIGN_ERROR.atoms];
  const fieldOf = (name: string): Value => {
    const values = [...new Set(twins.map(({ fields }) => fields.get(name) ?? NEVER))];
    if (values.length === 1) return values[0] as Value;
    return { atoms: [...new Map(values.flatMap(({ atoms }) => atoms).map((atom) => [kindOf(atom), atom])).values()] };
  };
  const names = new Set(twins.flatMap(({ fields }) => [...fields.keys()]));
  const fields = new Map([...names].map((name) => [name, fieldOf(name)]));
  // As a copy it sees no later write to the others, so it takes in every write of the source, like what is long-lived.
  const key = `#${latest.id}+${createHash('sha1')
    .update(twins.map((twin) => twin.key).join())
    .digest('base64')}`;
  return [{ ...latest, key, fields, lasting: ESCAPED, readers: undefined, completed: undefined }];
}

/** Of the instances and errors of one place that can do the same, the latest are kept, and one stands for the rest. */
export function withoutTwins(atoms: Atom[]): Atom[] {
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
    for (const twins of alike.values()) {
      if (twins.length <= MAX_TWINS) continue;
      const older = twins.sort((a, b) => a.id - b.id).slice(0, -MAX_TWINS);
      const last = older.at(-1);
      kept = kept.flatMap((atom) => (atom === last ? standingFor(older) : older.includes(atom as Obj) ? [] : atom));
    }
  }
  return kept === atoms ? kept : [...new Map(kept.map((atom) => [atom.key, atom])).values()];
}
