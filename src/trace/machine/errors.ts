import type { ts } from 'ts-morph';
import { atomsOf, constant } from '../values/make.ts';
import type { Value } from '../values/value.ts';
import { record } from './heap.ts';
import type { Machine } from './machine.ts';
import { ownPlace } from './own-place.ts';
import { leave, mayThrow } from './paths.ts';
import { emit, foreignError } from './steps.ts';

export const makeError = (m: Machine, site: ts.Node, name: string, message: Value): Value =>
  record(m, site, { name: constant(name), message }, 'Error');

/** VS Code knows a cancellation by this name and message, not by its class. */
export const CANCELED = 'Canceled';
export const makeCancellation = (m: Machine, site: ts.Node): Value => makeError(m, site, CANCELED, constant(CANCELED));

/** Notes where an error is first thrown or rejected with. */
export function raise(m: Machine, error: Value, node: ts.Node): Value {
  for (const subject of atomsOf(error, 'object')) {
    if (subject.tag !== 'Error' || subject.raisedAt) continue;
    subject.raisedAt = ownPlace(m, node);
    if (m.run.phase === 'call') emit(m, { kind: 'outcome', subject });
  }
  return error;
}

export function throwValue(m: Machine, error: Value, node: ts.Node): void {
  mayThrow(m, raise(m, error, node));
  leave(m, node, 'throw');
}

/**
 * Almost any call of a built-in can throw, and a flow that said so would say little else. So such an error exists
 * only for a handler that catches it, here or in a caller.
 */
export function mayThrowIfCaught(m: Machine): void {
  if (m.frame.handlers > 0) mayThrow(m, foreignError(m));
  else m.frame.mayThrowIfCaught = true;
}
