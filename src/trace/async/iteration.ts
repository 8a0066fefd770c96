// A generator stands for the list of what it yields, and an async one for the promise of that list.

import type { ts } from 'ts-morph';
import { yieldsForever } from '../../index/polls.ts';
import { anyNumberOf, collection, contentsOf, elementOf, iteratorMethodOf } from '../machine/collections.ts';
import { mayThrowIfCaught } from '../machine/errors.ts';
import { record } from '../machine/heap.ts';
import type { Handler, Machine } from '../machine/machine.ts';
import { repeat } from '../machine/repeat.ts';
import { promiseOf, unsettled } from '../machine/steps.ts';
import { join, makePromise, mapAtoms } from '../values/join.ts';
import { atomsOf, isCallable, LOST, NEVER, only, SOME_DATA, UNDEFINED } from '../values/make.ts';
import type { Atom, Obj, Value } from '../values/value.ts';
import { awaitValue } from './await.ts';
import { isChannel, readChannel } from './channels.ts';
import { settlementOf } from './settlement.ts';

const ASYNC_ITERATOR = '[Symbol.asyncIterator]';

/** The field that marks a list as standing for values that never stop coming. */
export const ENDLESS = '[endless]';

export const isEndless = (value: Value): boolean =>
  atomsOf(value, 'object').some(({ fields, site }) => fields.has(ENDLESS) || yieldsForever(site));

/** Takes the values of an iterator whose `next` is written out, and closes it. */
function drain(m: Machine, iterator: Obj, node: ts.Node): Value {
  const step = (name: string): Value =>
    awaitValue(m, m.callMethod(name, { node, self: only(iterator), args: [] }), node);
  let values = m.read(step('next'), 'value', node);
  repeat(m, node, () => {
    values = join(values, m.read(step('next'), 'value', node));
  });
  if (m.frame.state && m.read(only(iterator), 'return', node).atoms.some(isCallable)) step('return');
  return collection(m, node, anyNumberOf(values));
}

function open(m: Machine, atom: Atom, node: ts.Node): Value {
  if (atom.kind === 'unknown' && atom.lost && !atom.fallible && m.run.phase === 'call')
    return promiseOf(unsettled(m, node), LOST);
  // Data that is read piece by piece, as a file's stream is, can fail on the way.
  if (atom.kind === 'unknown') mayThrowIfCaught(m);
  if (atom.kind !== 'object') return only(atom);
  if (isChannel(atom)) return readChannel(m, atom, node);
  if (atom.actions && atom.tag) return m.callMethod(ASYNC_ITERATOR, { node, self: only(atom), args: [] });
  const method = iteratorMethodOf(m, atom, ASYNC_ITERATOR, node);
  if (!method) return only(atom);
  return mapAtoms(m.call(method, { node, self: only(atom), args: [] }), (part) => {
    if (part.kind !== 'object' || isChannel(part)) return open(m, part, node);
    return part.contents ? only(part) : drain(m, part, node);
  });
}

/** Waits for all that an async iterable has to do, and gives what can then be iterated over without waiting. */
export const awaitIterable = (m: Machine, source: Value, node: ts.Node): Value =>
  awaitValue(
    m,
    mapAtoms(source, (atom) => open(m, atom, node)),
    node,
  );

const advance: Handler = (m, { self, node }) => {
  const settlement = settlementOf(m, self, node);
  const value = join(elementOf(contentsOf(m, settlement.value, node)), UNDEFINED);
  const step = settlement.value.atoms.length > 0 ? record(m, node, { done: SOME_DATA, value }) : NEVER;
  return makePromise({ ...settlement, value: step });
};

/** Any one step of an async generator can be the one that waits. */
export const GENERATOR_METHODS = new Map<string, Handler>([
  ['next', advance],
  ['return', advance],
  ['throw', advance],
  [ASYNC_ITERATOR, (_, { self }) => ({ atoms: atomsOf(self, 'promise') })],
]);
