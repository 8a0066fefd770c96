// A helper can begin to wait for a package's object before the code that signals it has been traced.
import type { ts } from 'ts-morph';
import { append, cached } from '../../index/cached.ts';
import { isCallNode, lastName, sizeOf } from '../../index/syntax.ts';
import { isConsumedAtOnce } from '../async/await.ts';
import type { Frame } from '../machine/frame.ts';
import { allocate } from '../machine/heap.ts';
import type { Machine, Run } from '../machine/machine.ts';
import { markStale } from '../machine/stale.ts';
import { act, waitFor } from '../machine/steps.ts';
import type { Deferred, Obj, Pending, Settler, Unknown } from '../values/value.ts';
import { signalsTo } from './hand-overs.ts';
import { inventoryOf } from './holding.ts';
import { stepHoldsUp } from './shared-runs.ts';

/** In nodes of syntax. A function of this size is cheap to trace again for each caller. */
const SMALL_HELPER = 80;

interface Watcher {
  later: Deferred;
  frame: Frame;
  /** When the waiting code began to run on its own. */
  since: number;
}

const watchers = cached((_: Run) => new Map<Obj, Watcher[]>());

/** Whether code that is traced later runs during this wait: that of a caller who goes on, or a callback that is due. */
function othersGoOn(m: Machine, waiter: ts.Node, madeAt: number): boolean {
  if (!isConsumedAtOnce(waiter) || Math.max(m.frame.concurrentSince, m.suspendedAt) > madeAt) return true;
  for (let { frame } = m; frame.parent && frame.id > madeAt; frame = frame.parent)
    if (frame.parent.tasks.length > 0) return true;
  return false;
}

/** The memo does not tell a caller who waits at once from one who goes on. */
function forgetSmallHelpers(m: Machine, madeAt: number): void {
  const isSmall = ({ id, node }: Frame): boolean => id > madeAt && sizeOf(node) <= SMALL_HELPER;
  for (let { frame } = m; frame.parent && isSmall(frame); frame = frame.parent) markStale([frame], frame.id);
}

/** Most calls on a long-lived object are requests, and the source has no other call that could answer them. */
function mayBeSignalled(holding: Obj, waiter: ts.Node): boolean {
  if (holding.lasting === undefined || !isCallNode(waiter) || !waiter.arguments?.length) return true;
  return signalsTo(holding).some(({ expression }) => lastName(expression) !== lastName(waiter.expression));
}

/** One step stands for the signals that are traced later. It is dropped if there are none. */
export function waitsForLaterSignals(m: Machine, subject: Unknown, waiter: ts.Node): Pending[] {
  if (m.run.phase !== 'call') return [];
  const watched = inventoryOf(m, [subject]).holdings.filter((holding) => {
    if (!mayBeSignalled(holding, waiter)) return false;
    const madeAt = holding.lasting === undefined ? holding.id : 0;
    forgetSmallHelpers(m, madeAt);
    // No other code has a name for what this very call gives.
    return holding.site !== waiter && othersGoOn(m, waiter, madeAt);
  });
  if (watched.length === 0) return [];
  const later: Deferred = { kind: 'deferred', cell: allocate(m, waiter), settlers: [] };
  const watcher = { later, frame: m.frame, since: Math.max(m.suspendedAt, m.frame.concurrentSince) };
  for (const holding of watched) append(watchers(m.run), holding, watcher);
  return waitFor(act(m, waiter, { unless: later }));
}

/** When the current code, and each function that led to it, began to run on its own. */
export function ownBeginnings(m: Machine): Set<number> {
  const own = new Set([m.suspendedAt]);
  for (let frame: Frame | undefined = m.frame; frame; frame = frame.parent) own.add(frame.concurrentSince);
  return own;
}

/** Passes a signal on to those who wait already, as far as a person can hold it up. */
export function tellWatchers(m: Machine, holding: Obj, settler: Settler): void {
  // Code that has waited for the object itself calls it only once that wait is over.
  const own = ownBeginnings(m);
  const others = (watchers(m.run).get(holding) ?? []).filter(({ since }) => since === 0 || !own.has(since));
  if (others.length === 0) return;
  const waits = settler.waits.filter(({ on }) => stepHoldsUp(on));
  if (waits.length === 0 && !settler.byPerson && !settler.perhapsByPerson) return;
  for (const { later, frame } of others) {
    later.settlers.push({ ...settler, waits });
    // The wait is now this tool call's alone.
    markStale([frame, m.frame], 0);
  }
}
