// Where the use of a missing value throws a TypeError. Most values that can be missing here cannot be at run time.

import { ts } from 'ts-morph';
import { typesOf } from '../../index/types.ts';
import { mayThrowIfCaught } from '../machine/errors.ts';
import type { Frame } from '../machine/frame.ts';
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

const isUntyped = (m: Machine, expression: ts.Node): boolean =>
  typesOf(m.world.sourceOf(expression)).shape(expression) === 'untyped';

/**
 * Notes a use of what the tracer has found may be missing, and no type may have ruled out. The checker is asked only inside a
 * `try`, and about open data only while nothing else leads to its handler.
 */
export function noteUseOf(m: Machine, value: Value, expression: ts.Node): void {
  const { frame, run } = m;
  noteUse(m, value);
  const isMissing = value.atoms.some(atomIsNullish);
  if (run.phase !== 'call' || !(isMissing || value.atoms.some(isOpenData))) return;
  if (frame.handlers > 0) {
    if ((isMissing || !frame.catching?.state) && isUntyped(m, expression)) mayThrowIfCaught(m);
  } else if (!frame.mayThrowIfCaught && frame.thrown.atoms.length === 0 && !m.supposed.active)
    frame.openReads = (frame.openReads ?? new Set<ts.Node>()).add(expression);
}

/** A read also throws where the code only asserts that a value is there. */
export function noteIfMissing(m: Machine, receiver: Value, access: ts.AccessExpression): void {
  if (isNullish(receiver) === false || ts.isOptionalChain(access)) return;
  if (ts.isNonNullExpression(access.expression)) mayThrowIfCaught(m);
  else noteUseOf(m, receiver, access.expression);
}

const answers = new WeakMap<Frame, boolean>();

function canThrow(m: Machine, frame: Frame): boolean {
  if (!answers.has(frame)) {
    // A recursive call adds nothing.
    answers.set(frame, false);
    answers.set(
      frame,
      [...(frame.openReads ?? [])].some((read) => isUntyped(m, read)) || hasUncheckedRead(m, frame.callees),
    );
  }
  return answers.get(frame) === true;
}

/** Whether such a use can throw in some finished calls, for a handler that nothing else leads to. A listener's error never does. */
export const hasUncheckedRead = (m: Machine, callees: Frame[]): boolean =>
  !m.supposed.active && callees.some((callee) => !callee.isListener && canThrow(m, callee));
