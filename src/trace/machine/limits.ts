import type { ts } from 'ts-morph';
import { quote, shorten } from '../../index/names.ts';
import { unknown } from '../values/make.ts';
import type { Value } from '../values/value.ts';
import { FOR_GOOD, markStale } from './heap.ts';
import type { Machine } from './machine.ts';
import { act, perhapsPromised } from './steps.ts';

/** Work is bounded by steps, never by time, so that the map is the same on every machine. */
export const BUDGET = {
  state: 700_000,
  route: 360_000,
  /** The part of a route after which calls with different data are no longer told apart, and then no calls at all. */
  exact: 300_000,
  coarse: 330_000,
  /** One function's summary, without those of its callees, and all summaries together. */
  summary: 25_000,
  summaries: 700_000,
  activation: 600_000,
  /** A registration that activation did not reach, or a function that a package keeps. */
  search: 100_000,
  /** A worker's loop, or a standing listener, that may settle a promise. */
  worker: 40_000,
  listener: 20_000,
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
export function cut(m: Machine, node: ts.Node, isForLackOfSteps = false): Value {
  if (isForLackOfSteps) markStale([m.frame], FOR_GOOD);
  // One mark says it for the whole function.
  const action =
    m.frame.actions.find(({ unresolved, replaced }) => unresolved?.reason === 'cut' && !replaced) ??
    act(m, node, { wait: 'blocks', unresolved: { reason: 'cut', subject: shorten(quote(node), 60) } });
  return perhapsPromised(action, unknown({ lost: true, fallible: true }));
}

/** The steps of the current route. Once a state has used up its own budget, its tools share that of a few routes. */
const shareSpent = ({ steps, run: { start }, world }: Machine): number =>
  (steps - start) * (start > BUDGET.state ? Math.min(8, Math.max(1, world.tools.size / 3)) : 1);

/** Whether the route has grown so large that it is traced only roughly, and marked as cut. */
export const isRough = (m: Machine): boolean => !m.isNeutral && m.run.phase === 'call' && shareSpent(m) > BUDGET.coarse;

/** Whether calls that differ only in their data are no longer told apart. */
export const isCoarse = (m: Machine): boolean => m.isNeutral || shareSpent(m) > m.summaries.limit;

const DEPTH_WHEN_SPENT = 16;
const STEPS_PER_LEVEL = 12_000;

/** Past its budget a route is cut at less and less depth, so that one large call does not hide its neighbours. */
function isTooDeep(m: Machine): boolean {
  const over = shareSpent(m) - BUDGET.route;
  return over > 0 && m.frame.depth >= DEPTH_WHEN_SPENT - over / STEPS_PER_LEVEL;
}

export const isSpent = (m: Machine): boolean =>
  m.run.phase === 'call' && !m.isNeutral && !m.run.isSearch ? isTooDeep(m) : m.steps > m.run.limit;
