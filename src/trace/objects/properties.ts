import type { ts } from 'ts-morph';
import { elementOf, partOf, readContents } from '../machine/collections.ts';
import { CONTENTS, observe, readField } from '../machine/heap.ts';
import type { Machine } from '../machine/machine.ts';
import { note } from '../machine/steps.ts';
import { join } from '../values/join.ts';
import { atomIsNullish } from '../values/logic.ts';
import { DATA, NEVER, only, UNDEFINED, withOrigin } from '../values/make.ts';
import type { Atom, Obj, Value } from '../values/value.ts';
import { exportNames } from './modules.ts';

/** The properties that can be listed, as spreading and `Object.entries` see them. */
export interface Properties {
  known: Map<string, { value: Value; sure: boolean }>;
  /** What any further property can be. */
  others: Value;
}

export const isListed = (name: string): boolean => !name.startsWith('[') && !name.startsWith('#');

function ofAtom(m: Machine, atom: Atom, node: ts.Node): { names: string[]; others: Value } {
  if (atom.kind === 'namespace') return { names: exportNames(m, atom.blocks), others: NEVER };
  if (atom.kind === 'input')
    return { names: [...atom.properties.keys()], others: atom.others === UNDEFINED ? NEVER : atom.others };
  if (atom.kind === 'unknown') return { names: [], others: atom.truth === false ? NEVER : partOf(atom) };
  if (atom.kind !== 'object') return { names: [], others: atom.kind === 'api' ? DATA : NEVER };
  readField(m, atom, CONTENTS);
  observe(m, atom, CONTENTS);
  const inner = atom.spread ? propertiesOf(m, atom.spread, node).others : NEVER;
  const entries = atom.contents ? elementOf(readContents(m, atom)) : NEVER;
  return { names: [...atom.fields.keys()].filter(isListed), others: join(join(atom.rest ?? NEVER, inner), entries) };
}

export function propertiesOf(m: Machine, value: Value, node: ts.Node): Properties {
  const known: Properties['known'] = new Map();
  const counts = new Map<string, number>();
  let others = NEVER;
  const atoms = value.atoms.filter((atom) => atom.kind !== 'promise');
  for (const atom of atoms) {
    if (atomIsNullish(atom)) continue;
    if (atom.kind === 'input') note(m, node, 'reads-input', '*');
    const own = ofAtom(m, atom, node);
    others = join(others, own.others);
    for (const name of own.names) {
      const held = atom.kind === 'input' ? (atom.properties.get(name) as Value) : m.read(only(atom), name, node);
      // A property that was deleted, or is set on some paths only, reads as undefined.
      const mayBeAbsent = held.atoms.some((part) =>
        atom.kind === 'input' ? atomIsNullish(part) !== false : part.key === 'undefined',
      );
      counts.set(name, (counts.get(name) ?? 0) + (mayBeAbsent ? 0 : 1));
      known.set(name, {
        value: join(known.get(name)?.value ?? NEVER, withOrigin(held, value.origin)),
        sure: counts.get(name) === atoms.length,
      });
    }
  }
  return { known, others: withOrigin(others, value.origin) };
}

/** Copies properties into an object that is still being built. */
export function spreadInto(m: Machine, target: Obj, value: Value, node: ts.Node): void {
  if (value.atoms.length === 1 && value.atoms[0]?.kind === 'api') {
    target.spread = join(target.spread ?? NEVER, value);
    return;
  }
  const { known, others } = propertiesOf(m, value, node);
  if (others.atoms.length > 0) {
    for (const [name, old] of target.fields) target.fields.set(name, join(old, others));
    target.rest = join(target.rest ?? NEVER, others);
  }
  for (const [name, { value: held, sure }] of known) {
    target.fields.set(name, sure ? held : join(held, target.fields.get(name) ?? join(UNDEFINED, target.rest ?? NEVER)));
  }
}
