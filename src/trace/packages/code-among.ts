import type { ts } from 'ts-morph';
import { collection } from '../machine/collections.ts';
import type { Machine } from '../machine/machine.ts';
import { only } from '../values/make.ts';
import type { Atom, Value } from '../values/value.ts';
import { inventoryOf } from './holding.ts';

/** A flat list of the classes and functions among some values, also inside their records and lists. */
export function codeAmong(m: Machine, atoms: readonly Atom[], node: ts.Node): Value {
  const { functions, objects } = inventoryOf(m, atoms, false);
  const code = [...objects.filter(({ definition }) => definition), ...functions.map(({ callee }) => callee)];
  return collection(m, node, { entries: code.map((part) => ({ value: only(part), sure: false })), open: false });
}
