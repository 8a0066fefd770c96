// What an object of an unread package does with what it holds, as far as a caller can be waiting for that.

import { ts } from 'ts-morph';
import { cached } from '../../index/cached.ts';
import { awaitedSince } from '../async/await-history.ts';
import { addSettler, makeDeferred, settlementOfDeferred } from '../async/deferred.ts';
import { endPollOfTest, startPollOfTest } from '../async/polling.ts';
import { settlementOf } from '../async/settlement.ts';
import { canHoldUp } from '../async/stand-in.ts';
import { callBack } from '../async/tasks.ts';
import { elementOf } from '../machine/collections.ts';
import { countWork } from '../machine/count-work.ts';
import { type Frame, runningTools } from '../machine/frame.ts';
import type { Machine, Run } from '../machine/machine.ts';
import { perhaps } from '../machine/paths.ts';
import { markStale } from '../machine/stale.ts';
import { unresolved, waitFor } from '../machine/steps.ts';
import { canEndAWait } from '../values/behaviour.ts';
import { join, joinAll, joinSettlements, makePromise, NOTHING_PENDING } from '../values/join.ts';
import { atomsOf, ESCAPED, filter, idOf, NEVER, only, tick, UNDEFINED, unknown } from '../values/make.ts';
import { ofAtom } from '../values/signature.ts';
import type { Deferred, Obj, Pending, Settlement, Unknown, Value } from '../values/value.ts';
import { hasMethods, type Inventory, inventoryOf, isGetter, isLink, type Kept } from './holding.ts';
import { ownBeginnings, tellWatchers } from './later-signals.ts';
import { instancesAmong, isModelled, methodsOf } from './methods.ts';
import { moduleHolding } from './modules.ts';
import { callKept, callShared, holdsUp, isSupposedIn, isSurelyQuiet, standingResult, trialRun } from './shared-runs.ts';

/** A function that hands the package something new each time would else run again without end. */
const MAX_RUNS = 3;

interface Start {
  at: number;
  settlement: Settlement;
  /** How much the tool call had handed over by then. */
  news: number;
  runs: number;
}

/** What packages have set going in one tool call. */
const underWay = cached((_: Run) => ({
  starts: new Map<string, Start>(),
  /**
   * For each holding, the calls on it that came after a wait, such as one that resolves it from a prompt's `then`. They
   * are kept apart by when their code began to run on its own.
   */
  signals: new Map<Obj, Map<number, Deferred>>(),
  /** How many times each holding has been handed an object or a resolver, which it may pass to its functions. */
  news: new Map<Obj, number>(),
  /** Each wait that has led to a signal, with the holding. Only a new one is passed on. */
  heard: new Set<string>(),
  /** The holdings on whose object a call has been made. */
  called: new Set<Obj>(),
  /** The functions that can settle a promise, by each holding that they can hear of. */
  listeners: new Map<Obj, Map<string, { kept: Kept; subject: Unknown }>>(),
}));

/** Each read of a method can give a new closure, so a method goes by its code. */
const keyOf = ({ callee, self }: Kept): string =>
  `${self?.instanceOf && callee.kind === 'function' && ts.isMethodDeclaration(callee.node) ? idOf(callee.node) : callee.key} ${self?.key}`;
export const endsAWait = ({ callee }: Kept): boolean => canEndAWait(only(callee));

export const inventoryBehind = (m: Machine, subject: Unknown): Inventory =>
  inventoryOf(m, [subject, moduleHolding(m, subject.package ?? '')]);

export function noteNews(m: Machine, holding: Obj): void {
  const { news } = underWay(m.run);
  news.set(holding, (news.get(holding) ?? 0) + 1);
}

function newsFor(m: Machine, subject: Unknown): number {
  const { news } = underWay(m.run);
  return news.size === 0 ? 0 : inventoryBehind(m, subject).holdings.reduce((sum, one) => sum + (news.get(one) ?? 0), 0);
}

/** What the package passes to a function: a value of its own, or one that it was given. */
const passedBy = ({ package: from, holding }: Unknown): Value => unknown({ package: from, holding, stage: 'settled' });

/** A package that runs a generator can wait for each promise that it yields, and for each value of a package. */
function yieldedBy(m: Machine, { callee }: Kept, result: Value): Value {
  if (callee.kind !== 'function' || !callee.node.asteriskToken) return NEVER;
  const yielded = atomsOf(result, 'object').flatMap(({ contents }) => (contents ? elementOf(contents).atoms : []));
  return { atoms: [...inventoryOf(m, result.atoms, false).promises, ...yielded.filter(isLink)] };
}

/** The package calls a function, at once or after `waits`, and any number of times. */
export function start(
  m: Machine,
  subject: Unknown,
  kept: Kept,
  node: ts.Node,
  waits: Pending[],
  args = NEVER,
): Settlement {
  const { starts } = underWay(m.run);
  const begun = {
    at: tick(),
    settlement: NOTHING_PENDING,
    news: newsFor(m, subject),
    runs: (starts.get(keyOf(kept))?.runs ?? 0) + 1,
  };
  starts.set(keyOf(kept), begun);
  const { repeatingAt } = m;
  m.repeatingAt = tick();
  const more = join(args, passedBy(subject));
  const call = { node, self: kept.self ? only(kept.self) : more, args: [], more };
  const poll = isGetter(kept.callee) ? undefined : startPollOfTest(m, kept.callee);
  const { value, error } = callKept(m, node, () => callBack(m, only(kept.callee), call, { waits, pace: 'work' }));
  const polled = poll ? endPollOfTest(m, poll, node) : [];
  m.repeatingAt = repeatingAt;
  const settlement = settlementOf(m, join(value, yieldedBy(m, kept, value)), node);
  begun.settlement = { ...settlement, waits: [...settlement.waits, ...polled], error: join(settlement.error, error) };
  return begun.settlement;
}

export const isRunning = (m: Machine, kept: Kept): boolean =>
  underWay(m.run).starts.get(keyOf(kept))?.settlement === NOTHING_PENDING;

function ifCalled(m: Machine, subject: Unknown, node: ts.Node, run: () => Settlement): Settlement {
  let settlement = NOTHING_PENDING;
  perhaps(m, { node, text: `\`${subject.package}\` calls what it was given`, presumed: true }, () => {
    settlement = run();
    return UNDEFINED;
  });
  return settlement;
}

/** A handler can tell the extension's own errors from all others. In a scenario, the package succeeds. */
function ownErrorsOf(m: Machine, { result }: Frame): Value {
  const errors = m.supposed.active ? NEVER : joinAll(atomsOf(result, 'promise').map(({ error }) => error));
  return filter(errors, (atom) => atom.kind === 'object' && atom.instanceOf !== undefined);
}

/** A function that this call has not handed over is part of it only if it can show something, or end a wait. */
function resume(m: Machine, subject: Unknown, kept: Kept, node: ts.Node, news: number): Settlement {
  const earlier = underWay(m.run).starts.get(keyOf(kept));
  const takesObjects = kept.callee.kind === 'function' && kept.callee.node.parameters.length > 0;
  const hasNews = takesObjects && news > (earlier?.news ?? 0);
  if (earlier && (!hasNews || earlier.runs >= MAX_RUNS || isRunning(m, kept))) {
    if (earlier.settlement.waits.length > 0) markStale([m.frame], earlier.at);
    return earlier.settlement;
  }
  const isOwnWork = subject.wraps?.atoms.includes(kept.callee);
  if (!isOwnWork && m.run.phase !== 'call') return NOTHING_PENDING;
  // A function that answers through what it is passed shows that only with its real arguments.
  // So does a model's object that this call has made, which can wait for a prompt that is open already.
  const isFresh = kept.self !== undefined && !kept.isStanding && isModelled(kept.self);
  const run = isOwnWork || hasNews || isFresh ? undefined : trialRun(m, kept, node);
  if (run && isSurelyQuiet(m, run)) return { ...NOTHING_PENDING, error: ownErrorsOf(m, run) };
  // One that shows a prompt and does not wait for it may answer later, through what the package passes to it.
  return ifCalled(m, subject, node, () =>
    run && kept.isStanding && (run.running || holdsUp(run)) && !endsAWait(kept) && !isSupposedIn(m, run)
      ? settlementOf(m, callShared(m, run, node), node)
      : start(m, subject, kept, node, []),
  );
}

/** A method that the extension itself calls is less likely the package's to call, so a wait in it is not claimed. */
function callMethods(m: Machine, subject: Unknown, objects: Obj[], node: ts.Node, areResults: boolean): Settlement {
  let all = NOTHING_PENDING;
  let isInDoubt = false;
  for (const method of instancesAmong(m, objects).flatMap((object) => methodsOf(m, object, node))) {
    if (method.isForPackage) all = joinSettlements(all, resume(m, subject, method, node, 0));
    else if (!areResults && !isInDoubt && !endsAWait(method)) {
      const run = trialRun(m, method, node);
      isInDoubt = run !== undefined && holdsUp(run);
    }
  }
  if (!isInDoubt) return all;
  const waits = waitFor(unresolved(m, node, 'ui-package', subject.package ?? ''));
  return joinSettlements(all, { ...NOTHING_PENDING, waits });
}

/** Code does not wait for its own earlier calls, nor for those of the code that set it going: they are over. */
function signalsFromOthers(m: Machine, holding: Obj, node: ts.Node): Settlement[] {
  const signals = underWay(m.run).signals.get(holding);
  if (!signals) return [];
  const own = ownBeginnings(m);
  return [...signals].flatMap(([since, signal]) => {
    if (!own.has(since)) return settlementOfDeferred(m, signal, node) ?? [];
    // Another caller of this function can be waiting for it.
    markStale([m.frame], since);
    return [];
  });
}

/** All that the object can be waiting for: its functions, its promises, and the calls that others make on it. */
export function runKept(m: Machine, subject: Unknown, node: ts.Node, except: Obj[] = []): Settlement {
  const { functions, objects, promises, holdings } = inventoryBehind(m, subject);
  const news = newsFor(m, subject);
  const { starts } = underWay(m.run);
  const started = starts.size;
  const resumeAll = (all: Kept[]): Settlement[] =>
    all.filter(({ self }) => !self || !except.includes(self)).map((kept) => resume(m, subject, kept, node, news));
  const parts = resumeAll(functions);
  // A plug-in hands further functions to the object that it is passed.
  if (starts.size > started + 1) {
    const known = new Set(functions.map(keyOf));
    parts.push(...resumeAll(inventoryBehind(m, subject).functions.filter((kept) => !known.has(keyOf(kept)))));
  }
  if (m.run.phase === 'call') {
    const results = atomsOf(joinAll(parts.map(({ value }) => value)), 'object').filter(({ tag }) => !tag);
    const isLeft = (object: Obj): boolean =>
      !except.some(({ site, instanceOf }) => site === object.site || instanceOf === object);
    parts.push(callMethods(m, subject, objects.filter(hasMethods).filter(isLeft), node, false));
    parts.push(callMethods(m, subject, results.filter(isLeft), node, true));
    for (const callee of atomsOf(joinAll(parts.map(({ value }) => value)), 'function'))
      if (!starts.has(keyOf({ callee })) && !functions.some((kept) => isSameCode(kept, callee.node)))
        parts.push(resume(m, subject, { callee }, node, 0));
  }
  if (promises.length > 0) parts.push(settlementOf(m, { atoms: promises }, node));
  parts.push(...holdings.flatMap((holding) => signalsFromOthers(m, holding, node)));
  countWork(m, parts.length);
  const { waits, error } = parts.reduce(joinSettlements, NOTHING_PENDING);
  return { ...NOTHING_PENDING, waits, error, pace: 'work' };
}

const isSameCode = ({ callee }: Kept, node: ts.Node): boolean => callee.kind === 'function' && callee.node === node;

/** What the functions that it holds have given it, or would give. */
export function resultsOf(m: Machine, functions: Kept[], node: ts.Node): Value {
  const resultOf = (kept: Kept): Value => {
    const earlier = underWay(m.run).starts.get(keyOf(kept));
    if (earlier || endsAWait(kept)) return earlier?.settlement.value ?? NEVER;
    if (kept.isStanding) return standingResult(m, kept, node);
    return joinAll(atomsOf(trialRun(m, kept, node)?.result, 'promise').map(({ value }) => value));
  };
  return joinAll(functions.map(resultOf));
}

export function listen(m: Machine, subject: Unknown, kept: Kept): void {
  const { listeners } = underWay(m.run);
  const key = `${ofAtom(kept.callee, 0)} ${subject.holding && idOf(subject.holding.site)}`;
  for (const holding of inventoryOf(m, [subject]).holdings)
    listeners.set(
      holding,
      (listeners.get(holding) ?? new Map()).set(kept.callee.kind === 'native' ? kept.callee.key : key, {
        kept,
        subject,
      }),
    );
}

export const wasCalled = (m: Machine, holding: Obj): boolean => underWay(m.run).called.has(holding);

/** All the code of a search for what settles a promise follows one event, so none of it waits for that event. */
function startOfSearch({ run, frame }: Machine): number {
  let first = frame;
  while (run.isSearch && first.parent?.parent) first = first.parent;
  return run.isSearch ? first.id : 0;
}

/** A call on an object, by code that runs on its own after a wait, can be what others are waiting for. */
export function signal(m: Machine, holding: Obj, node: ts.Node): void {
  const since = holding.lasting === undefined ? holding.id : startOfSearch(m);
  underWay(m.run).called.add(holding);
  if (m.run.phase !== 'call' || m.suspendedAt <= since) return;
  const { signals, listeners, heard } = underWay(m.run);
  const causes = awaitedSince(m, since).flatMap(({ name, waits, byPerson, perhapsByPerson }) => [
    ...waits.filter(({ on }) => canHoldUp(on) || on.effect?.effect === 'process').map(({ on }) => idOf(on.node)),
    ...(byPerson || perhapsByPerson ? [name] : []),
  ]);
  const count = heard.size;
  for (const cause of causes) heard.add(`${holding.key} ${cause}`);
  if (heard.size === count) return;
  const known = signals.get(holding) ?? new Map<number, Deferred>();
  const deferred = known.get(m.suspendedAt) ?? makeDeferred(m, holding.site);
  deferred.cell.id = since;
  // Tools reuse the joined runs that are made apart from them, and must not inherit what led up to those.
  if (m.isLarge && runningTools(m.frame).length === 0) deferred.cell.lasting = ESCAPED;
  signals.set(holding, known.set(m.suspendedAt, deferred));
  const { repeatingAt } = m;
  // Calls from one place count as one.
  m.repeatingAt = tick();
  addSettler(m, deferred, node, { ...NOTHING_PENDING, pace: 'work' });
  m.repeatingAt = repeatingAt;
  for (const settler of deferred.settlers) if (settler.site === node) tellWatchers(m, holding, settler);
  for (const { kept, subject } of [...(listeners.get(holding)?.values() ?? [])])
    if (!isRunning(m, kept)) start(m, subject, kept, node, []);
}

export const promiseOfKept = (settlement: Settlement, value: Value): Value =>
  settlement.waits.length + settlement.error.atoms.length > 0 ? makePromise({ ...settlement, value }) : NEVER;
