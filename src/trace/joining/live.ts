// What has to be kept of a value, as no declared type leads back to it.
import { deferredsIn } from '../machine/heap.ts';
import { holdsAnything } from '../packages/holding.ts';
import { isBoolean } from '../values/logic.ts';
import { atomsOf, ESCAPED, filter, idOf, only, soleConstant } from '../values/make.ts';
import { DEPTH, isStateful, someAtom, visitAtoms } from '../values/signature.ts';
import type { Atom, Obj, Value } from '../values/value.ts';

export const isOfThisCall = ({ lasting }: Obj): boolean => (lasting ?? ESCAPED) === ESCAPED;

/** Code, work under way, or something that fires events. */
export function isLive(atom: Atom): boolean {
  if (atom.kind === 'object') return atom.definition !== undefined || (isOfThisCall(atom) && isStateful(atom));
  if (atom.kind === 'promise') return atom.waits.length + atom.sources.length > 0;
  if (atom.kind === 'unknown') return atom.wraps !== undefined || holdsAnything(atom);
  return atom.kind === 'function' || atom.kind === 'native';
}

/** `someAtom` does not enter an object that has escaped. */
export const holdsLive = (object: Obj): boolean => someAtom(only({ ...object, lasting: undefined }), isLive, DEPTH);

/** The variables and collections that a closure shares with its maker. What it writes to them has to get back. */
export const sharedIn = (held: Value | Obj): Obj[] =>
  ('atoms' in held ? atomsOf(held, 'object').filter(({ contents }) => contents) : [held]).filter(isOfThisCall);

function nameOf(atom: Atom, hasFunctions: boolean): string[] {
  if (atom.kind === 'promise')
    return [...atom.waits.map(({ on }) => `w${on.id}`), ...atom.sources.map(({ cell }) => cell.key)];
  // What can end a wait ends only that of its own caller.
  if (atom.kind === 'object' && isOfThisCall(atom) && isStateful(atom)) return [atom.key];
  if (atom.kind === 'native' && atom.settles && hasFunctions) return [atom.key];
  if (atom.kind === 'unknown') return atom.ofHost ? [atom.ofHost] : [];
  if (atom.kind === 'object') return atom.instanceOf || atom.definition ? [(atom.instanceOf ?? atom).key] : [];
  if (atom.kind === 'api') return [atom.path];
  if (!hasFunctions) return [];
  if (atom.kind !== 'function') return atom.kind === 'native' ? [atom.name] : [];
  return [`f${idOf(atom.node)}`, ...[...atom.captured.values()].flatMap(sharedIn).map(({ key }) => key)];
}

/** Names the code that a value can run and the variables that this shares, whatever data it has captured. */
export function codeOf(value: Value, hasFunctions = true): string {
  const names = new Set<string>();
  visitAtoms(value, (atom) => {
    for (const name of nameOf(atom, hasFunctions)) names.add(name);
  });
  return [...names].sort().join();
}

/** Names what a receiver keeps between calls. One of the set-up, or one that can end a wait, is like no other. */
export function stateOf(object: Obj): string {
  if (object.lasting === undefined) return '';
  const held: Value = { atoms: [...object.fields.values()].flatMap(({ atoms }) => atoms) };
  const canEndWaits = deferredsIn(held).length > 0 || atomsOf(held, 'object').some(isStateful);
  return canEndWaits || !isOfThisCall(object) ? object.key : codeOf(filter(held, ({ kind }) => kind !== 'promise'));
}

/** Names the flags that a value is, or has as its fields. */
export function flagsOf(value: Value): string {
  const sole = soleConstant(value);
  if (sole) return !sole.value || sole.value === true ? sole.key : '';
  const records = value.atoms.flatMap((atom) =>
    atom.kind === 'object' && !atom.tag && isOfThisCall(atom) ? atom : [],
  );
  const flags = records.map(({ fields }) =>
    [...fields].flatMap(([name, field]) => (isBoolean(field) ? `${name}:${field.atoms[0]?.key}` : [])).join(),
  );
  return [...new Set(flags)].sort().join('|');
}
