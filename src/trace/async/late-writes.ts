// Code that goes on by itself after a wait hands its result over through the heap. Whoever watches the place that it
// writes to waits for the same.

import { ts } from 'ts-morph';
import { cached } from '../../index/cached.ts';
import { pollShapeOf } from '../../index/polls.ts';
import { isFunctionNode } from '../../index/syntax.ts';
import { countWork } from '../machine/count-work.ts';
import type { Action, Frame } from '../machine/frame.ts';
import type { Machine, Poll } from '../machine/machine.ts';
import { act, waitFor } from '../machine/steps.ts';
import { joinWaits, NOTHING_PENDING } from '../values/join.ts';
import { truthOf } from '../values/logic.ts';
import { tick } from '../values/make.ts';
import type { Deferred, Obj, Pending, Value } from '../values/value.ts';
import { awaitedSince } from './await-history.ts';
import { noteFlagWrite } from './flag-writes.ts';
import { keepPollApart, waitsWithLeadUp, withoutLeadUp } from './lead-up.ts';
import { canHoldUp } from './stand-in.ts';

interface Feed {
  waits: Pending[];
  steps: Set<Action>;
  watchers: Deferred[];
}

/** All that a timer's callback reads is looked at; in a loop or a function, only what its tests read. */
export const startPoll = (m: Machine, node: ts.Node, isByTimer: boolean): Poll => ({
  node,
  outer: m.poll,
  run: m.run,
  deciders: isByTimer ? new Set() : pollShapeOf(node).deciders,
  isByTimer,
  depth: m.frame.depth,
  looking: isByTimer ? 1 : 0,
  places: new Map(),
  reads: new Set(),
  readsSetting: false,
  seesButton: false,
  helpers: new Map(),
  endless: new Set(),
  clockReads: 0,
  timed: new Set(),
  start: tick(),
  hasSlept: false,
});

/** A test looks at state itself, or through a few small helpers. What lies deeper is work of its own. */
const MAX_LOOK = 4;

/** A function that is one expression adds no depth. */
const isGetterLike = cached((node: ts.Node): boolean => {
  const body = isFunctionNode(node) ? node.body : undefined;
  return !!body && (!ts.isBlock(body) || (body.statements.length === 1 && body.statements.every(ts.isReturnStatement)));
});

function isLooking(frame: Frame, { depth }: Poll): boolean {
  let inner = frame;
  while (inner.parent && inner.depth > depth + MAX_LOOK && isGetterLike(inner.node)) inner = inner.parent;
  return inner.depth <= depth + MAX_LOOK;
}

/** The poll whose test is being evaluated, if there is one. */
export const lookingPoll = ({ poll, run, frame }: Machine): Poll | undefined =>
  poll?.looking && poll.run === run && isLooking(frame, poll) ? poll : undefined;

/** A place whose change throws ends a loop from anywhere in its body, with no test. */
export function watchForThrow({ poll, run, frame }: Machine, object: Obj, name: string): void {
  if (poll?.run === run && frame.depth <= poll.depth + MAX_LOOK)
    poll.places.set(object, (poll.places.get(object) ?? new Set<string>()).add(name));
}

/** Kept for one tool call, which its run stands for. */
const feeds = new WeakMap<object, Map<Obj, Map<string, Feed>>>();

function feedOf({ run }: Machine, object: Obj, name: string): Feed {
  const objects = feeds.get(run) ?? new Map<Obj, Map<string, Feed>>();
  const fields = objects.get(object) ?? new Map<string, Feed>();
  const feed = fields.get(name) ?? { waits: [], steps: new Set(), watchers: [] };
  feeds.set(run, objects.set(object, fields.set(name, feed)));
  return feed;
}

/** Records that a place is written only once these steps are over. */
export function feedWith(m: Machine, object: Obj, name: string, given: Pending[]): void {
  if (given.length === 0 || m.run.phase !== 'call') return;
  countWork(m, given.length);
  const feed = feedOf(m, object, name);
  const waits = given.filter(({ on }) => (on.effect || canHoldUp(on)) && feed.steps.size < feed.steps.add(on).size);
  if (waits.length === 0) return;
  feed.waits.push(...waits);
  for (const { settlers, cell } of feed.watchers)
    settlers.push({ ...NOTHING_PENDING, waits, pace: 'work', site: cell.site, tick: tick(), sure: false });
}

const madeAt = ({ id, lasting }: Obj): number => (lasting === undefined ? id : 0);

/** Whether the current code runs apart from the code that made an object. */
export const isLate = (m: Machine, object: Obj): boolean => m.run.phase === 'call' && madeAt(object) < m.suspendedAt;

/** What such code has waited for. */
export const lateWaits = (m: Machine, object: Obj): Pending[] =>
  isLate(m, object) ? waitsWithLeadUp(m, awaitedSince(m, madeAt(object))) : [];

function isPolled({ poll: inner, run }: Machine, object: Obj, name: string): boolean {
  for (let poll = inner; poll?.run === run; poll = poll.outer) if (poll.places.get(object)?.has(name)) return true;
  return false;
}

/** `value` is given for a field or a variable, which can be a flag. */
export function noteLateWrite(m: Machine, object: Obj, name: string, value?: Value): void {
  if (!isLate(m, object) && !isPolled(m, object, name)) return;
  const history = isLate(m, object) ? awaitedSince(m, madeAt(object)) : [];
  if (value) noteFlagWrite(m, object, name, history, truthOf(value));
  feedWith(m, object, name, waitsWithLeadUp(m, history));
}

/** What a watcher of some places waits for. One step stands for the writes that are traced later, if there are any. */
export function waitsForWrites(m: Machine, places: Poll['places'], cell: Obj, node: ts.Node): Pending[] {
  const later: Deferred = { kind: 'deferred', cell, settlers: [] };
  let waits: Pending[] = [];
  for (const [object, names] of places) {
    for (const name of names) {
      const feed = feedOf(m, object, name);
      feed.watchers.push(later);
      keepPollApart(m, feed.waits);
      waits = joinWaits(waits, withoutLeadUp(m, [...feed.waits]));
    }
  }
  return [...waits, ...waitFor(act(m, node, { unless: later }))];
}

/** What the writes to some places, as far as they have been traced, wait for. */
export const knownWaitsForWrites = (m: Machine, places: Poll['places']): Pending[] =>
  [...places].flatMap(([object, names]) =>
    [...names].flatMap((name) => withoutLeadUp(m, feeds.get(m.run)?.get(object)?.get(name)?.waits ?? [])),
  );

/** For each loop, the steps from before it that it waits for a while in each round. */
export const racedIn = cached((_: Poll): Pending[] => []);
