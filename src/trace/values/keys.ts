import { ownName } from '../../index/names.ts';
import { enclosingFunction } from '../../index/syntax.ts';
import type { Atom, Value } from './value.ts';

function nameOf(atom: Atom): string | undefined {
  if (atom.kind === 'constant') return String(atom.value);
  if (atom.kind === 'api') return `[${atom.path}]`;
  // A place in a function makes a new symbol each time.
  const isOneSymbol = atom.kind === 'object' && atom.tag === 'Symbol' && !enclosingFunction(atom.site);
  return isOneSymbol ? `Symbol(${ownName(atom.site) ?? ''} at ${atom.site.pos})` : undefined;
}

/** The names that a key can be, if all are known. */
export function namesOf(key: Value): string[] | undefined {
  const names = key.atoms.flatMap((atom) => nameOf(atom) ?? []);
  return names.length === key.atoms.length ? names : undefined;
}

/** The field that holds the setter of a record's property. */
export const setterOf = (name: string): string => `[set ${name}]`;

/** Among the patches: some promise has been given this property. */
export const onPromises = (name: string): string => `[promise].${name}`;
