// Calls of a package whose source is not read, and for which there is no model.

import { ts } from 'ts-morph';
import { cached } from '../../index/cached.ts';
import { indexOf } from '../../index/code-index.ts';
import { bare, isCallNode, isLetGo, lastName, userOf } from '../../index/syntax.ts';
import { isConsumedAtOnce } from '../async/await.ts';
import { isChannel, waitsOfReader } from '../async/channels.ts';
import { settlementOf } from '../async/settlement.ts';
import { schedule } from '../async/tasks.ts';
import { noteSkipped } from '../calls/skipped.ts';
import type { Frame } from '../machine/frame.ts';
import { noteHandedOver } from '../machine/handed-over.ts';
import { isLongLived } from '../machine/heap.ts';
import type { Call, Machine } from '../machine/machine.ts';
import { fork, mayThrow } from '../machine/paths.ts';
import { foreignError } from '../machine/steps.ts';
import { findMethod } from '../objects/class-members.ts';
import { writeAnyMember } from '../objects/members.ts';
import { propertiesOf } from '../objects/properties.ts';
import { canEndAWait } from '../values/behaviour.ts';
import { join, joinAll, joinSettlements, makePromise, NOTHING_PENDING } from '../values/join.ts';
import { atomsOf, filter, NEVER, only, unknown, unknownAtom } from '../values/make.ts';
import type { Atom, Obj, Pending, Settlement, Unknown, Value } from '../values/value.ts';
import { doubtsOf, waitsForOthers } from './doubts.ts';
import { isLeftBehind } from './hand-overs.ts';
import { hasMethods, holdingsIn, inventoryOf, isLink, type Kept, keep, newHolding, ownAmong } from './holding.ts';
import { waitsForLaterSignals } from './later-signals.ts';
import { hasMethod, instancesAmong } from './methods.ts';
import { moduleHolding } from './modules.ts';
import { noteOffer } from './offers.ts';
import {
  endsAWait,
  inventoryBehind,
  isRunning,
  listen,
  noteNews,
  promiseOfKept,
  resultsOf,
  runKept,
  signal,
  start,
} from './run-kept.ts';
import { shareRecords } from './shared-records.ts';
import { waitsOfProperty } from './standing.ts';

/**
 * The objects that keep what a call hands over, beside its receiver: those of the same package among its arguments, and
 * those of any package where the call is a plug-in's, which leaves no result.
 */
function keepersOf(m: Machine, { package: from = '', holding }: Unknown, call: Call): Obj[] {
  const isPlugIn = !holding && isLeftBehind(call.node);
  const objects = call.args.flatMap((value) => atomsOf(value, 'unknown')).filter(({ stage }) => stage !== 'settled');
  const own = holdingsIn({ atoms: objects.filter((atom) => atom.package === from) });
  if (!isPlugIn) return own;
  return [...holdingsIn({ atoms: objects }), ...(own.length === 0 ? [moduleHolding(m, from)] : [])];
}

/** A function of a module whose result is dropped may fill the record that it is given first, as `merge(a, b)` does. */
function fillFirst(m: Machine, made: Unknown, { node, args }: Call): void {
  const [target, other] = ts.isCallExpression(node) && isLetGo(node) ? node.arguments : [];
  if (!target || !other || lastName(target) === undefined) return;
  for (const object of atomsOf(args[0], 'object').filter((one) => !one.tag && !hasMethods(one)))
    writeAnyMember(m, object, unknown({ package: made.package, holding: made.holding, stage: 'settled' }));
}

/** A function of a module that is given a number may be a sleep, which makes the loop around it a poll. */
function notePause(m: Machine, { args: [first], isNew }: Call): void {
  if (isNew || !first?.atoms.some((atom) => atom.kind === 'constant' && typeof atom.value === 'number')) return;
  for (let { poll } = m; poll?.run === m.run; poll = poll.outer) poll.hasSlept ||= poll.looking === 0;
}

/** What the call gives. It shares the holding of the object that it came from. */
function handOver(m: Machine, callee: Unknown, call: Call, own: Atom[], functions: Value): Unknown {
  const { isNew } = call;
  // The memo can give the result to another tool call, so what a long-lived object is lent goes with the result too.
  const isApart = isNew || (own.length > 0 && callee.holding !== undefined && isLongLived(m, callee.holding));
  const holding = (!isApart && callee.holding) || newHolding(m, call.node);
  keep(m, holding, isApart && callee.holding ? [callee, ...own] : own);
  if (isApart && !isNew && callee.holding) keep(m, callee.holding, own);
  const unlinked = own.filter((atom) => !isLink(atom) && !canEndAWait(only(atom)));
  for (const keeper of unlinked.length > 0 ? keepersOf(m, callee, call) : []) keep(m, keeper, unlinked);
  shareRecords(m, call, () => [holding, ...keepersOf(m, callee, call)]);
  return unknownAtom({
    package: callee.package,
    holding,
    stage: isNew && !call.args[0]?.atoms.some(({ kind }) => kind === 'function') ? 'built' : 'pending',
    wraps: functions.atoms.length > 0 ? functions : callee.wraps,
    fallible: !isNew,
    defined: isNew,
    truth: isNew || undefined,
  });
}

/** The package is taken to call at once what it is given. A resolver is also called after all else that it waits for. */
function startHanded(m: Machine, made: Unknown, functions: Kept[], call: Call, doubts: Pending[]): Settlement[] {
  const startAll = (all: Kept[], waits: Pending[]): Settlement[] =>
    all.filter((kept) => !isRunning(m, kept)).map((kept) => start(m, made, kept, call.node, waits));
  const resolvers = functions.filter(endsAWait);
  // A listener stays with the object, and runs where something waits for that. This only spares running it twice.
  const isListener = /^on[A-Z]/.test(call.name ?? '') && !isConsumedAtOnce(call.node);
  const started = startAll(isListener ? [] : functions, doubts);
  // What a listener signals is often subscribed to only after this call, so it runs when the caller next waits.
  for (const { callee } of isListener ? resolvers : []) {
    const given = unknown({ package: made.package, stage: 'settled' });
    schedule(
      m,
      call.node,
      only(callee),
      () => [given, given, given],
      () => ({ name: call.name, waits: doubts, pace: 'work' }),
    );
  }
  if (resolvers.length === 0) return started;
  for (const kept of resolvers) listen(m, made, kept);
  if (isListener) return started;
  const waits = [...runKept(m, made, call.node).waits, ...waitsForOthers(m, made, call.node)];
  const isOwn = (wait: Pending): boolean => functions.length === 1 && started[0]?.waits.includes(wait) === true;
  if (!waits.every(isOwn)) startAll(resolvers, waits);
  return started;
}

/** Calling what a package made of a function, such as a debounced or an instrumented one, calls that function. */
function callWrapped(m: Machine, callee: Unknown, made: Unknown, call: Call): Settlement[] {
  const args = joinAll(call.args);
  return inventoryBehind(m, callee)
    .functions.filter((kept) => callee.wraps?.atoms.includes(kept.callee) && !isRunning(m, kept))
    .map((kept) => start(m, made, kept, call.node, [], args));
}

/** A package that is given one of the extension's modules has all that it exports. */
const exportsAmong = (m: Machine, { args, node }: Call): Value[] =>
  args
    .flatMap((value) => atomsOf(value, 'namespace'))
    .flatMap((space) => [...propertiesOf(m, only(space), node).known.values()].map(({ value }) => value));

function callUnread(m: Machine, callee: Unknown, call: Call): Value {
  const isForeignData = (atom: Atom): boolean =>
    atom.kind === 'unknown' && atom.stage === 'settled' && atom.package !== callee.package;
  const own = ownAmong([...call.args, call.more ?? NEVER, ...exportsAmong(m, call)]).filter(
    (atom) => !isForeignData(atom),
  );
  const handed = inventoryOf(m, own, false);
  const linked = atomsOf({ atoms: own.filter(isLink) }, 'unknown').map(({ wraps }) => wraps ?? NEVER);
  const made = handOver(
    m,
    callee,
    call,
    own,
    joinAll([{ atoms: handed.functions.map((kept) => kept.callee) }, ...linked]),
  );
  if (!callee.holding) {
    fillFirst(m, made, call);
    notePause(m, call);
  }
  noteHandedOver(m, call);
  noteSkipped(m, call.node);
  mayThrow(m, foreignError(m));
  const parts = call.name === undefined && !call.isNew && callee.wraps ? callWrapped(m, callee, made, call) : [];
  const returned = joinAll(parts.map(({ value }) => value));
  if (m.run.phase !== 'call') {
    if (own.length > 0) noteOffer(m, made, call);
    return joinAll([only(made), returned, promiseOfKept(parts.reduce(joinSettlements, NOTHING_PENDING), returned)]);
  }
  const doubts = doubtsOf(m, made, call, !callee.holding);
  for (const holding of holdingsIn(joinAll([only(callee), ...call.args]))) signal(m, holding, call.node);
  if (made.holding && (handed.objects.length > 0 || handed.functions.some(({ callee }) => callee.kind === 'native')))
    noteNews(m, made.holding);
  parts.push(...startHanded(m, made, handed.functions, call, doubts), { ...NOTHING_PENDING, waits: doubts });
  // A package may read a stream of this call's to its end.
  for (const stream of call.args
    .flatMap((value) => atomsOf(value, 'object'))
    .filter((one) => isChannel(one) && !isLongLived(m, one)))
    parts.push({ ...NOTHING_PENDING, waits: waitsOfReader(m, stream, call.node) });
  if (handed.promises.length > 0) parts.push(settlementOf(m, { atoms: handed.promises }, call.node));
  const { value, error, waits } = parts.reduce(joinSettlements, NOTHING_PENDING);
  if (call.isNew && made.stage === 'built') return only(made);
  const given = join(
    filter(value, ({ kind }) => kind !== 'constant'),
    unknown({ ...made, stage: 'settled', fallible: false }),
  );
  const isPlain = waits.length + error.atoms.length + value.atoms.length === 0;
  return isPlain ? only(made) : join(only(made), makePromise({ value: given, error, waits, pace: 'work' }));
}

/** The extension's own objects that can have come back out of a package, and that have this method. */
function handedBack(m: Machine, callee: Unknown, name: string, node: ts.Node): Obj[] {
  if (m.run.phase !== 'call' || callee.stage === 'built' || !indexOf(m.world.sourceOf(node)).holders.has(name))
    return [];
  const { objects, functions } = inventoryBehind(m, callee);
  const results = inventoryOf(m, resultsOf(m, functions, node).atoms).objects;
  const mayHave = (object: Obj): boolean => !object.definition || findMethod(object, name, 'get', false) !== undefined;
  const candidates = [...new Set([...objects, ...results])].filter(mayHave);
  return instancesAmong(m, candidates).filter((object) => hasMethod(object, name));
}

/** The calls that go to an object that was handed back. Its method can be the package's again, which ends the round. */
const handingBack = cached((_: Frame) => new Set<ts.Node>());

export function callPackage(m: Machine, callee: Unknown, call: Call): Value {
  const { node } = call;
  const name = call.name ?? (isCallNode(node) && !call.isNew ? lastName(node.expression) : undefined);
  const open = handingBack(m.frame);
  const owners = name !== undefined && callee.holding && !open.has(node) ? handedBack(m, callee, name, node) : [];
  if (name === undefined || owners.length === 0) return callUnread(m, callee, call);
  const test = { node, text: `\`${callee.package}\` hands back an object of the extension's` };
  const asPackage = (): Value => {
    const made = unknownAtom({ package: callee.package, holding: callee.holding, stage: 'settled', fallible: true });
    const own = ownAmong(call.args);
    if (own.length > 0) return callUnread(m, callee, call);
    const kept = runKept(m, made, node, owners);
    return join(only(made), promiseOfKept({ ...kept, waits: [...kept.waits, ...doubtsOf(m, made, call)] }, only(made)));
  };
  open.add(node);
  const result = fork(m, [
    { test: { ...test, holds: true }, run: () => m.callMethod(name, { ...call, self: { atoms: owners } }) },
    { test: { ...test, holds: false }, run: asPackage },
  ]);
  open.delete(node);
  return result;
}

/** A property of a package's object is a promise only if the code says so, or nothing else is known of it. */
function mayBePromise({ stage }: Unknown, waiter: ts.Node): boolean {
  return stage === 'pending' || (ts.isPropertyAccessExpression(bare(waiter)) && ts.isAwaitExpression(userOf(waiter)));
}

/** Whoever awaits a value of a package waits for all that it holds. */
export function awaitPackage(m: Machine, atom: Unknown, waiter: ts.Node): Value {
  if (!m.frame.state || !mayBePromise(atom, waiter)) return only(atom);
  const settled = unknownAtom({ ...atom, stage: 'settled' });
  const kept = runKept(m, atom, waiter);
  const isProperty = m.run.phase === 'call' && !atom.fallible && kept.waits.length === 0;
  const waits = isProperty ? waitsOfProperty(m, holdingsIn(only(atom)), waiter) : kept.waits;
  // A resolver that a package is given needs no such step, as each signal calls it again.
  const all = [...waits, ...waitsForOthers(m, atom, waiter), ...waitsForLaterSignals(m, atom, waiter)];
  return join(only(settled), promiseOfKept({ ...kept, waits: all }, NEVER));
}
