import type { ts } from 'ts-morph';
import { quote } from '../../index/names.ts';
import { contains, enclosingFunction, outermostFunction } from '../../index/syntax.ts';
import { allocate, changed, grainFor, grew, isLongLived, observe } from '../machine/heap.ts';
import { isolated } from '../machine/isolate.ts';
import { BUDGET } from '../machine/limits.ts';
import type { Machine } from '../machine/machine.ts';
import { act, waitFor } from '../machine/steps.ts';
import { isCancelled } from '../machine/token.ts';
import { joinOutlooks, joinWaits, NOTHING_PENDING, slower } from '../values/join.ts';
import { idOf, LOST, NEVER, tick, withOrigin } from '../values/make.ts';
import { ofValue } from '../values/signature.ts';
import type { Deferred, Outlook, Pending, Settler } from '../values/value.ts';
import { followsSurely, pastSince } from './past.ts';
import { runTask } from './tasks.ts';

const SETTLERS = '[settlers]';

export const makeDeferred = (m: Machine, site: ts.Node): Deferred => ({
  kind: 'deferred',
  cell: allocate(m, site),
  settlers: [],
});

/** Records one way in which a promise is settled, with all that had to happen first. */
export function addSettler(m: Machine, deferred: Deferred, site: ts.Node, given: Outlook): void {
  const { cell, settlers } = deferred;
  const past = pastSince(m, cell.id);
  const byPerson = past.find((moment) => moment.byPerson)?.byPerson;
  const paces = [given, ...past].map(({ pace }) => pace);
  const pace = paces.includes('cancel') ? 'cancel' : paces.reduce(slower);
  const sure = pace === 'ready' ? (m.guard?.id ?? 0) < cell.id : followsSurely(m, cell.id);
  const waits =
    byPerson && deferred.probed ? [] : past.reduce((all, moment) => joinWaits(all, moment.waits), given.waits);
  const onClose = past.find((moment) => moment.onClose)?.onClose;
  const settler: Settler = { ...given, waits, pace, site, tick: tick(), sure, onClose, byPerson };
  const grain = grainFor(m, cell);
  const looks = (one: Settler): string =>
    [
      idOf(one.site),
      one.pace,
      one.byPerson,
      ofValue(one.value, grain),
      ofValue(one.error, grain),
      ...one.waits.map(({ on }) => idOf(on.node)),
    ].join();
  const own = looks(settler);
  const twin =
    isLongLived(m, cell) || cell.id < m.repeatingAt ? settlers.findIndex((other) => looks(other) === own) : -1;
  if (twin >= 0) settlers[twin] = settler;
  else {
    settlers.push(settler);
    grew(m, cell);
    changed(m, cell, SETTLERS);
  }
}

const isWork = ({ pace }: Settler): boolean => pace !== 'cancel';

/** A resolver that was stored can be called by any listener for a person's actions. Tries them all. */
function probeListeners(m: Machine, deferred: Deferred): void {
  const { escapedAt, settlers, cell } = deferred;
  const isAnswered = settlers.some(({ byPerson }) => byPerson);
  if (escapedAt === undefined || deferred.probed || isAnswered || m.mode.phase !== 'call') return;
  deferred.probed = true;
  for (const task of m.world.dormant) {
    isolated(m, cell.site, 'call', BUDGET.search, () => {
      m.mode.memo = new Map();
      const trigger = task.trigger();
      if (trigger) runTask(m, { ...task, past: [], guard: undefined }, trigger);
    });
  }
}

/** The promise's own line where the current function made it, else the place that waits. */
function placeOf(m: Machine, { cell }: Deferred, waiter: ts.Node): ts.Node {
  const around = outermostFunction(waiter) ?? m.frame.node;
  return enclosingFunction(cell.site) && contains(around, cell.site) ? cell.site : waiter;
}

export function personWaits(m: Machine, deferred: Deferred, settlers: Settler[], waiter: ts.Node): Pending[] {
  const target = settlers.find(({ byPerson }) => byPerson)?.byPerson;
  if (!target) return [];
  const widget = /webview/i.test(target) ? 'webview' : 'quick pick';
  return waitFor(act(m, placeOf(m, deferred, waiter), { effect: { effect: 'ui', target, widget } }));
}

const isTimer = ({ pace, sure, onClose }: Settler): boolean => (pace === 'timer' && sure) || onClose?.expires === true;

/** The settlers that can come first. */
function contenders(m: Machine, { settlers, cell }: Deferred): Settler[] {
  const final = isLongLived(m, cell) ? -1 : settlers.findIndex(({ pace, sure }) => pace === 'ready' && sure);
  const possible = final < 0 ? settlers : settlers.slice(0, final + 1);
  return isCancelled(m) && !possible.every(isWork) ? possible.map(lostToCancellation) : possible;
}

const lostToCancellation = (settler: Settler): Settler =>
  isWork(settler) ? { ...settler, value: NEVER, error: NEVER } : settler;

/** Whether all that is known to settle a promise is a cancellation, while other code holds its resolver. */
function isUnsettled(deferred: Deferred): boolean {
  const { settlers, escapedAt } = deferred;
  if (escapedAt === undefined) return settlers.length === 0;
  return !settlers.some((settler) => isWork(settler) && (settler.tick > escapedAt || settler.sure));
}

/** How a promise that is settled by hand can end, or undefined if nothing known settles it. */
export function outlookOfDeferred(m: Machine, deferred: Deferred, waiter: ts.Node): Outlook | undefined {
  probeListeners(m, deferred);
  observe(m, deferred.cell, SETTLERS);
  if (isUnsettled(deferred)) return undefined;
  const settlers = contenders(m, deferred);
  const work = settlers.filter(isWork);
  const timers = work.filter(isTimer);
  const all = settlers.reduce<Outlook>(joinOutlooks, NOTHING_PENDING);
  const own = work.reduce((waits, settler) => joinWaits(waits, settler.waits), personWaits(m, deferred, work, waiter));
  const [bounded, abandoned] = [timers.length > 0, work.length < settlers.length];
  const timesOutQuietly = timers.some(({ value }) => value.atoms.length > 0) && timers.length < work.length;
  return {
    value: withOrigin(all.value, work.some(({ byPerson }) => byPerson) ? { about: 'answer' } : undefined),
    error: all.error,
    waits: own.map((wait) => ({
      on: wait.on,
      bounded: wait.bounded || bounded,
      abandoned: wait.abandoned || abandoned,
    })),
    // A timer that may not be set promises nothing.
    pace: bounded ? 'timer' : work.some(({ pace }) => pace === 'timer' || pace === 'work') ? 'work' : all.pace,
    timed: all.timed || timesOutQuietly,
  };
}

/** Stands for a promise that nothing traced so far settles. */
export function unsettledOutlook(m: Machine, deferred: Deferred, waiter: ts.Node): Outlook {
  const node = placeOf(m, deferred, waiter);
  const action = act(m, node, { unresolved: { reason: 'unsettled-promise', subject: quote(node) }, unless: deferred });
  const known = deferred.settlers.reduce<Outlook>(joinOutlooks, NOTHING_PENDING);
  return joinOutlooks(known, { ...NOTHING_PENDING, value: LOST, waits: waitFor(action), pace: 'work' });
}

/** What a promise turned out to wait for once everything was traced, or undefined if nothing settles it. */
export const lateSettlers = (deferred: Deferred): Settler[] | undefined =>
  isUnsettled(deferred) || !deferred.settlers.some(isWork) ? undefined : deferred.settlers.filter(isWork);
