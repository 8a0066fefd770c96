// `if (result === CANCELLED)` tests for a cancel where a listener of a token resolves a promise with that very object.
// The tracer knows this of the call's own token, but not of a token that the extension implements and links to it.

import { ts } from 'ts-morph';
import { quote } from '../../index/names.ts';
import { enclosingFunction, lastName } from '../../index/syntax.ts';
import type { Machine } from '../machine/machine.ts';
import { note } from '../machine/steps.ts';
import type { Atom, Settler, Value } from '../values/value.ts';

const sentinels = new WeakSet<Atom>();

function isInTokenListener(site: ts.Node): boolean {
  const call = enclosingFunction(site)?.parent;
  return call !== undefined && ts.isCallExpression(call) && lastName(call.expression) === 'onCancellationRequested';
}

/** Only an object or a symbol is a sentinel: `undefined`, `false` or a word can as well come from a failure. */
export function markSentinel({ site, value }: Settler): void {
  if (isInTokenListener(site)) for (const atom of value.atoms) if (atom.kind === 'object') sentinels.add(atom);
}

export function noteSentinel(m: Machine, operand: ts.Node, { atoms }: Value): void {
  if (atoms.length === 1 && atoms.every((atom) => sentinels.has(atom)))
    note(m, operand, 'means-cancelled', quote(operand));
}
