import { resourceLimits } from 'node:worker_threads';
import type { ts } from 'ts-morph';
import { quote, shorten } from '../../index/names.ts';
import { unknown } from '../values/make.ts';
import type { Value } from '../values/value.ts';
import type { Machine } from './machine.ts';
import { FOR_GOOD, markStale } from './stale.ts';
import { act, perhapsPromised } from './steps.ts';

/** Work is bounded by steps, never by time, so that the map is the same on every machine. */
export const BUDGET = {
  /** Exact tracing: one route without the work on first use, and all the routes of a state with it. */
  route: 450_000,
  state: 900_000,
  /** Tracing with calls joined: all the routes of a state, and past that each further one. */
  joinedState: 6_000_000,
  joinedRoute: 100_000,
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
/** Syntax inside syntax, across calls. It keeps the tracer within its thread's stack, which is 1 MB unless set. */
export const MAX_NESTING = 1200 * Math.min(resourceLimits.stackSizeMb ?? 1, 8);
/** The nesting that going through the host, or into another run, counts as. It takes that much more of the stack. */
export const DETOUR = 6;
export const MAX_CALL_HEIGHT = MAX_NESTING / 3;

/** Marks the place where tracing gave up. It counts as waited for, as nothing is known of what was left out. */
export function cut(m: Machine, node: ts.Node, isForLackOfSteps = false): Value {
  if (isForLackOfSteps) markStale([m.frame], FOR_GOOD);
  // One mark says it for the whole function.
  const action =
    m.frame.actions.find(
      ({ unresolved, replaced, postponed }) => unresolved?.reason === 'cut' && !replaced && !postponed,
    ) ?? act(m, node, { wait: 'blocks', unresolved: { reason: 'cut', subject: shorten(quote(node), 60) } });
  return perhapsPromised(action, unknown({ lost: true, fallible: true }));
}

/** A lower limit shrinks every size that joining goes by, so that small programs can test it. */
export const scaled = (m: Machine, size: number): number => (size * m.summaries.limit) / BUDGET.route;

export const isJoined = (m: Machine): boolean => m.effort.isJoined && m.run.phase === 'call';

/** A tool call of a state, with no call joined. */
export const isExact = (m: Machine): boolean => m.run.phase === 'call' && !m.isNeutral && !m.effort.isJoined;

/** An exact route is never spent: it turns to joining calls. */
export function isSpent(m: Machine): boolean {
  const { steps, run, effort } = m;
  if (run.isTrial) return steps > run.limit;
  if (isJoined(m)) return steps - effort.since > BUDGET.joinedState && steps - effort.start > BUDGET.joinedRoute;
  return (run.phase !== 'call' || m.isNeutral || run.isSearch === true) && steps > run.limit;
}
