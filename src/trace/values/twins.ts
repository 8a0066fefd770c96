// The objects that one place makes call after call. A union keeps few of them, and what the fields of the rest hold.
import { append } from '../../index/cached.ts';
import { behaviourOf } from './behaviour.ts';
import { ESCAPED, FOREIGN_ERROR, idOf } from './make.ts';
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

/** The latest of some objects, with what the fields of the others hold. */
function standingFor(twins: Obj[]): readonly Atom[] {
  const latest = twins.at(-1) as Obj;
  const known = new Set(partsOf(latest));
  const added = [...new Set(twins.flatMap(partsOf))].filter((part) => !known.has(part));
  if (added.length === 0) return [latest];
  // An error keeps its own message, which is shown.
  if (latest.tag === 'Error' && !latest.instanceOf) return [latest, ...FOREIGN_ERROR.atoms];
  const fieldOf = (name: string): Value => {
    const atoms = twins.flatMap(({ fields }) => fields.get(name)?.atoms ?? []);
    return { atoms: [...new Map(atoms.map((atom) => [kindOf(atom), atom])).values()] };
  };
  const names = new Set(twins.flatMap(({ fields }) => [...fields.keys()]));
  const fields = new Map([...names].map((name) => [name, fieldOf(name)]));
  // As a copy it sees no later write to the others, so it takes in every write of the source, like what is long-lived.
  const key = `${latest.key}+${added.length}`;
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
