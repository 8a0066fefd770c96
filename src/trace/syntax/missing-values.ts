// Where the use of a missing value throws a TypeError. Most values that can be missing here cannot be at run time.

import { ts } from 'ts-morph';
import { typesOf } from '../../index/types.ts';
import { mayThrowIfCaught } from '../machine/errors.ts';
import type { Machine } from '../machine/machine.ts';
import { atomIsNullish, isNullish } from '../values/logic.ts';
import type { Atom, Value } from '../values/value.ts';

/** Taking apart, iterating over or reading from a value throws if it is missing, or an input that can be left out. */
export function noteUse(m: Machine, value: Value): void {
  const missing = isNullish(value);
  if (value.atoms.length > 0 && (missing || (missing === undefined && value.origin?.about === 'input')))
    mayThrowIfCaught(m);
}

/** Data of which nothing is known. What comes from a package has no type only because the package is not installed. */
const isOpenData = (atom: Atom): boolean => atom.kind === 'unknown' && !atom.package && atomIsNullish(atom) !== false;

/**
 * The compiler has not ruled out what the tracer has found. The checker is asked only inside a `try`, and about open data
 * only while nothing else leads to its handler.
 */
const isUnchecked = (m: Machine, receiver: Value, access: ts.AccessExpression): boolean =>
  m.frame.handlers > 0 &&
  m.run.phase === 'call' &&
  (receiver.atoms.some(atomIsNullish) || (!m.frame.catching?.state && receiver.atoms.some(isOpenData))) &&
  typesOf(m.world.sourceOf(access)).shape(access.expression) === 'untyped';

/** A read also throws where the code only asserts that a value is there, or has no type for it. */
export function noteIfMissing(m: Machine, receiver: Value, access: ts.AccessExpression): void {
  if (isNullish(receiver) === false || ts.isOptionalChain(access)) return;
  if (ts.isNonNullExpression(access.expression) || isUnchecked(m, receiver, access)) mayThrowIfCaught(m);
  else noteUse(m, receiver);
}
