import type { ts } from 'ts-morph';
import { quote } from '../../index/names.ts';
import { unknown } from '../values/make.ts';
import type { Value } from '../values/value.ts';
import { FOR_GOOD, markStale } from './heap.ts';
import type { Machine } from './machine.ts';
import { act, perhapsPromised } from './steps.ts';

/** Work is bounded by steps, never by time, so that the map is the same on every machine. */
export const BUDGET = {
  route: 3_000_000,
  activation: 600_000,
  /** A registration that activation did not reach, or the listeners that may settle a promise. */
  search: 100_000,
  /** A module's variable, or an instance of a class. */
  declaration: 20_000,
  /** A value that code outside the route stores. */
  write: 400,
};
/** Syntax inside syntax, across calls. It keeps the tracer within Node's own stack. */
export const MAX_NESTING = 1200;
/** The nesting that going through the host, or into another run, counts as. It takes that much more of the stack. */
export const DETOUR = 6;
export const MAX_CALL_HEIGHT = 400;

/** Marks the place where tracing gave up. It counts as waited for, as nothing is known of what was left out. */
export function cut(m: Machine, node: ts.Node, isSpent = false): Value {
  if (isSpent) markStale([m.frame], FOR_GOOD);
  const action = act(m, node, { wait: 'blocks', unresolved: { reason: 'cut', subject: quote(node) } });
  return perhapsPromised(action, unknown({ lost: true, fallible: true }));
}
