import type { ts } from 'ts-morph';
import { hasOneCaller } from '../../index/callers.ts';
import { quote } from '../../index/names.ts';
import { contains, enclosingFunction, outermostFunction } from '../../index/syntax.ts';
import { eventWaits, noteCause, ownEventOf } from '../evidence/event-waits.ts';
import { isEarlierWork, withoutEarlierWork } from '../machine/choices.ts';
import { countWork } from '../machine/count-work.ts';
import { type Action, type Frame, rootOf } from '../machine/frame.ts';
import { allocate, bornAt, changed, grew, isLongLived, observe } from '../machine/heap.ts';
import { isExact } from '../machine/limits.ts';
import type { Machine } from '../machine/machine.ts';
import { act, waitFor } from '../machine/steps.ts';
import { isCancelled } from '../machine/token.ts';
import { addsBehaviour } from '../values/behaviour.ts';
import { join, joinSettlements, joinWaits, NOTHING_PENDING, slower } from '../values/join.ts';
import { LOST, NEVER, tick, withOrigin } from '../values/make.ts';
import type { Deferred, Pending, Settlement, Settler } from '../values/value.ts';
import { awaitedSince, followsSurely } from './await-history.ts';
import { findSettlers } from './find-settlers.ts';
import { asLatched, needsOthersFlag, waitsBehindTest, waitsOfLatches } from './latches.ts';
import { waitingFunction, waitsWithLeadUp, withoutLeadUp } from './lead-up.ts';
import { isArmedSince, stepForPerson } from './person.ts';
import { waitsOfPoll } from './polling.ts';
import { isClearedDuring } from './timers.ts';
import { bundled } from './waits.ts';

const SETTLERS = '[settlers]';

export const makeDeferred = (m: Machine, site: ts.Node): Deferred => ({
  kind: 'deferred',
  cell: allocate(m, site),
  settlers: [],
});

/** How a promise is settled depends on what its settler has waited for, which the memo does not tell apart. */
function forgetCallsOfResolver(m: Machine): void {
  const last = waitingFunction(m);
  for (let frame = m.frame; frame.parent && frame !== last; frame = frame.parent)
    frame.staleFor = Math.min(frame.staleFor, frame.id);
}

/** A promise from before the call waits for the function that settles it, not for all of the call that led to that. */
function startOfSettler(m: Machine, madeAt: number): number {
  const root = rootOf(m.frame);
  let frame = waitingFunction(m);
  // A function with one caller is part of that caller.
  while (isExact(m) && frame.parent?.closure && hasOneCaller(m.world.sourceOf(frame.node), frame.node))
    frame = frame.parent;
  return frame.id > madeAt && (madeAt < root.id || frame.isAsync) ? frame.id : 0;
}

/** Records one way in which a promise is settled, with all that had to happen first. */
export function addSettler(m: Machine, deferred: Deferred, site: ts.Node, given: Settlement): void {
  const { cell, settlers } = deferred;
  forgetCallsOfResolver(m);
  const root = rootOf(m.frame);
  const madeAt = bornAt(m, cell);
  const history = awaitedSince(m, madeAt);
  const since = isLongLived(m, cell) && !m.run.isSearch ? startOfSettler(m, madeAt) : 0;
  // A search for what settles one promise comes across others, which the same work may settle with no person too.
  const isInPassing = m.run.isSearch === true && !deferred.probed && isLongLived(m, cell);
  const event = history.find((moment) => moment.byPerson)?.byPerson;
  const byPerson = isInPassing ? undefined : event;
  const moment = history.toSorted((a, b) => a.tick - b.tick).at(-1);
  const paces = [given, ...history].map(({ pace }) => pace);
  const latched = waitsOfLatches(m, site, cell.id);
  const pace = paces.includes('cancel') ? 'cancel' : latched.length > 0 ? 'work' : paces.reduce(slower);
  const sure =
    pace === 'ready'
      ? (m.guard?.id ?? 0) < madeAt
      : followsSurely(m, madeAt) && !(pace === 'timer' && needsOthersFlag(m, site, cell.id));
  const waits =
    byPerson?.isAnswer && deferred.probed
      ? []
      : history
          .filter((one) => one.tick > since)
          .map((one) => (madeAt < root.id ? waitsWithLeadUp(m, [one]) : one.waits))
          .reduce(joinWaits, joinWaits(given.waits, latched));
  const onClose = history.find((moment) => moment.onClose)?.onClose;
  const timed = given.timed || (given.value.atoms.length > 0 && history.some((moment) => moment.timed));
  const perhapsByPerson = event !== byPerson || history.some((moment) => moment.perhapsByPerson);
  const settler: Settler = {
    ...given,
    waits: bundled(m, waits, site),
    adopted: given.waits,
    pace,
    timed,
    site,
    tick: tick(),
    sure,
    moment,
    timers: history.flatMap(({ timer }) => timer ?? []),
    poll: m.poll?.isByTimer && m.poll.run === m.run ? m.poll : undefined,
    behindTest: waitsBehindTest(m),
    onClose,
    byPerson,
    perhapsByPerson,
    isArmed: isArmedSince(m, cell.id),
  };
  noteCause(deferred, settler, history);
  const canRepeat = isLongLived(m, cell) || cell.id < m.repeatingAt;
  const index = canRepeat
    ? settlers.findIndex(
        (other) =>
          other.site === site && other.pace === pace && other.byPerson?.effect.target === byPerson?.effect.target,
      )
    : -1;
  const twin = settlers[index];
  if (twin) settlers[index] = merged(twin, settler);
  else settlers.push(settler);
  if (
    twin &&
    !addsBehaviour(twin.value, (settlers[index] as Settler).value) &&
    (settlers[index] as Settler).waits.length === twin.waits.length
  )
    return;
  grew(m, cell);
  changed(m, cell, SETTLERS);
}

/** One place that settles a promise again. A step that it waits for once more takes the place of the earlier one. */
function merged(earlier: Settler, later: Settler): Settler {
  const waits = new Map([...earlier.waits, ...later.waits].map((pending) => [pending.on.node, pending]));
  return {
    ...later,
    value: join(earlier.value, later.value),
    error: join(earlier.error, later.error),
    waits: [...waits.values()],
  };
}

const isWork = ({ pace }: Settler): boolean => pace !== 'cancel';

/** The promise's own line where the current function made it, else the place that waits. */
function placeOf(m: Machine, { cell }: Deferred, waiter: ts.Node): ts.Node {
  const around = outermostFunction(waiter) ?? m.frame.node;
  return enclosingFunction(cell.site) && contains(around, cell.site) ? cell.site : waiter;
}

function ownWaits(m: Machine, deferred: Deferred, settlers: Settler[], waiter: ts.Node): Pending[] {
  const place = placeOf(m, deferred, waiter);
  const step = stepForPerson(settlers, place);
  return [...(step ? waitFor(act(m, place, step)) : []), ...eventWaits(m, deferred, settlers, place)];
}

/** A timer that sets itself again settles a promise only once it sees what it looks for. */
const isPolling = ({ timers = [] }: Settler): boolean => timers.some(({ repeats }) => repeats);

const isTimer = (settler: Settler): boolean =>
  (settler.pace === 'timer' && settler.sure && !isPolling(settler)) || settler.onClose?.expires === true;

function polledWaits(m: Machine, deferred: Deferred, settlers: Settler[], waiter: ts.Node): Pending[] {
  const polls = new Map(settlers.filter(isPolling).map(({ poll, site }) => [poll, enclosingFunction(site) ?? site]));
  return [...polls].flatMap(([poll, tests]) =>
    poll && m.run.phase === 'call' ? waitsOfPoll(m, poll, tests, placeOf(m, deferred, waiter)) : [],
  );
}

/** The settlers that can come first. */
function contenders(m: Machine, { settlers, cell }: Deferred): Settler[] {
  const final = isLongLived(m, cell) ? -1 : settlers.findIndex(({ pace, sure }) => pace === 'ready' && sure);
  const possible = (final < 0 ? settlers : settlers.slice(0, final + 1)).map((one) => asLatched(one, settlers));
  return isCancelled(m) && !possible.every(isWork) ? possible.map(lostToCancellation) : possible;
}

const lostToCancellation = (settler: Settler): Settler =>
  isWork(settler) ? { ...settler, value: NEVER, error: NEVER } : settler;

/** Whether all that is known to settle a promise is a cancellation, while other code holds its resolver. */
function isUnsettled(deferred: Deferred): boolean {
  const { settlers, escaped } = deferred;
  if (!escaped) return settlers.length === 0;
  return !settlers.some((settler) => isWork(settler) && (settler.tick > escaped.at || settler.sure));
}

/** A timer's callback that alone settles a promise is no event that may fail to come: it is a later step. */
function asOnlyDelayed({ owner }: Action, { cell }: Deferred): void {
  for (let frame: Frame | undefined = owner; frame && frame.id > cell.id; frame = frame.parent) {
    if (frame.entry?.trigger === 'setTimeout' || frame.entry?.trigger === 'setImmediate')
      frame.entry.trigger = undefined;
  }
}

const settledLike = (deferred: Deferred): Deferred | undefined =>
  isUnsettled(deferred)
    ? deferred.peers?.findLast((peer) => !isUnsettled(peer) && peer.settlers.some(isWork))
    : deferred;

/** How a promise that is settled by hand can end, or undefined if nothing known settles it. */
export function settlementOfDeferred(m: Machine, awaited: Deferred, waiter: ts.Node): Settlement | undefined {
  if (
    !awaited.peers?.some((peer) => peer.escaped?.into === awaited.escaped?.into && peer.probed && !isUnsettled(peer)) ||
    awaited.settlers.length > 0
  )
    findSettlers(m, awaited);
  observe(m, awaited.cell, SETTLERS);
  const deferred = settledLike(awaited);
  if (!deferred) return undefined;
  const settlers = contenders(m, deferred);
  const work = settlers.filter(isWork);
  if (work.length === 1) for (const { on } of work[0]?.waits ?? []) asOnlyDelayed(on, deferred);
  const timers = work.filter(isTimer);
  const all = settlers.reduce<Settlement>(joinSettlements, NOTHING_PENDING);
  const direct = ownWaits(m, deferred, work.length > 0 ? work : settlers, waiter);
  const own = work.reduce(
    (waits, settler) => joinWaits(waits, withoutLeadUp(m, settler.waits)),
    [...direct, ...polledWaits(m, deferred, work, waiter)],
  );
  countWork(m, settlers.length + own.length);
  const endings = settlers.map(({ moment }) => moment);
  const adopted = new Set(timers.length > 0 ? work.flatMap((one) => one.adopted ?? []).map(({ on }) => on) : []);
  const limits = (wait: Pending): boolean =>
    !adopted.has(wait.on) &&
    timers.some((settler) => !settler.timers?.some((timer) => isClearedDuring(timer, wait, endings)));
  // Where it is not known who settles the promise, neither is it known with what.
  const value = direct.some(({ on }) => on.unresolved) ? join(all.value, LOST) : all.value;
  const [bounded, abandoned] = [
    timers.length > 0 && own.every((wait) => wait.bounded || limits(wait)),
    work.length < settlers.length,
  ];
  const timesOutQuietly = timers.some(({ value }) => value.atoms.length > 0) && timers.length < work.length;
  return {
    value: withOrigin(value, work.some(({ byPerson }) => byPerson?.isAnswer) ? { about: 'answer' } : undefined),
    error: all.error,
    waits: withoutEarlierWork(m, awaited, own).map((wait) => ({
      on: wait.on,
      bounded: wait.bounded || limits(wait),
      abandoned: wait.abandoned || abandoned,
    })),
    // A timer that may not be set promises nothing.
    pace: bounded
      ? 'timer'
      : work.length === 0
        ? all.pace
        : work.every(({ pace }) => pace === 'ready')
          ? 'ready'
          : 'work',
    timed: all.timed || timesOutQuietly,
    timers: bounded ? timers.flatMap((settler) => settler.timers ?? []) : undefined,
  };
}

/** Stands for a promise that nothing traced so far settles. */
export function unsettledSettlement(m: Machine, deferred: Deferred, waiter: ts.Node): Settlement {
  // A worker that waits for work holds nobody up.
  if ((deferred.escaped?.into && m.idleAmong?.has(deferred.escaped.into)) || isEarlierWork(m, deferred))
    return { ...NOTHING_PENDING, value: LOST, pace: 'work' };
  // A function that waits for one promise again marks it in one place.
  const earlier = m.frame.actions.find(
    ({ unless, wait, node }) => unless === deferred && (wait === 'blocks' || contains(waiter, node)),
  );
  const node = earlier?.node ?? placeOf(m, deferred, waiter);
  const action = act(m, node, {
    unresolved: { reason: 'unsettled-promise', subject: quote(node) },
    unless: deferred,
    event: ownEventOf(deferred),
  });
  const known = deferred.settlers.reduce<Settlement>(joinSettlements, NOTHING_PENDING);
  return joinSettlements(known, { ...NOTHING_PENDING, value: LOST, waits: waitFor(action), pace: 'work' });
}

/** What a promise turned out to wait for once everything was traced, or undefined if nothing settles it. */
export function lateSettlers(deferred: Deferred): Settler[] | undefined {
  const settlers = settledLike(deferred)?.settlers.filter(isWork);
  return settlers?.length ? settlers : undefined;
}
