import { ts } from 'ts-morph';
import { typesOf } from '../../index/types.ts';
import { addSettler, makeDeferred } from '../async/deferred.ts';
import { awaitIterable } from '../async/iteration.ts';
import { isWayOut } from '../async/person.ts';
import { accountForLost, settlementOf } from '../async/settlement.ts';
import { callBack } from '../async/tasks.ts';
import { isClearedBefore } from '../async/timers.ts';
import { runByHost } from '../calls/call-by-host.ts';
import { deliver } from '../calls/deliver.ts';
import { anyNumberOf, collection, contentsOf } from '../machine/collections.ts';
import { raise } from '../machine/errors.ts';
import { record } from '../machine/heap.ts';
import type { Call, Machine } from '../machine/machine.ts';
import { foreignError, perhapsPromised, unsettled } from '../machine/steps.ts';
import { isCancelled } from '../machine/token.ts';
import { join, joinSettlements, makePromise, mapAtoms, NOTHING_PENDING } from '../values/join.ts';
import { atomsOf, constant, isLost, NEVER, only, tick, UNDEFINED } from '../values/make.ts';
import type { Contents, Deferred, Pending, Settlement, Value } from '../values/value.ts';
import { arg, argumentNode, handlers } from './table.ts';

function firstArgument(m: Machine, call: Call): Value {
  const written = argumentNode(call, 0);
  return written && call.name !== 'then' ? accountForLost(m, arg(call, 0), written) : arg(call, 0);
}

function settlingFunctions(deferred: Deferred): Record<'resolve' | 'reject', Value> {
  const make = (name: string, settlement: (m: Machine, call: Call) => Settlement): Value =>
    only({
      kind: 'native',
      key: `n${tick()}`,
      name,
      holds: only(deferred.cell),
      settles: deferred,
      run(m, call) {
        addSettler(m, deferred, call.node, settlement(m, call));
        return UNDEFINED;
      },
    });
  return {
    resolve: make('resolve', (m, call) =>
      settlementOf(
        m,
        ts.isCallExpression(call.node) && !call.trigger ? firstArgument(m, call) : arg(call, 0),
        call.node,
      ),
    ),
    reject: make('reject', (m, call) => ({ ...NOTHING_PENDING, error: raise(m, arg(call, 0), call.node) })),
  };
}

function construct(m: Machine, call: Call): Value {
  const deferred = makeDeferred(m, call.node);
  const { resolve, reject } = settlingFunctions(deferred);
  const { error } = callBack(
    m,
    arg(call, 0),
    { node: call.node, self: UNDEFINED, args: [resolve, reject] },
    { waits: [], pace: 'ready' },
    true,
  );
  return makePromise({ error, sources: [deferred] });
}

/** The members of a list of promises. If the tracer lost track of some, they can wait for anything. */
function membersOf(m: Machine, call: Call): Contents {
  const contents = contentsOf(m, arg(call, 0), call.node);
  const written = argumentNode(call, 0);
  if (!written || m.run.phase !== 'call') return contents;
  const isWrittenOut =
    ts.isArrayLiteralExpression(written) &&
    written.elements.length === contents.entries.length &&
    !written.elements.some(ts.isSpreadElement);
  const entries = contents.entries.map((entry, index) => {
    if (isWrittenOut) return { ...entry, value: accountForLost(m, entry.value, written.elements[index] as ts.Node) };
    const isUnknown =
      atomsOf(entry.value, 'unknown').some((atom) => isLost(atom) && !atom.fallible) &&
      atomsOf(entry.value, 'promise').length === 0;
    if (!isUnknown || !typesOf(m.world.sourceOf(written)).holdsPromises(written)) return entry;
    return {
      ...entry,
      value: perhapsPromised(unsettled(m, written), entry.value),
    };
  });
  return { ...contents, entries };
}

function all(m: Machine, call: Call, describe?: (settlement: Settlement) => Value): Value {
  const { entries, open } = membersOf(m, call);
  const settlements = entries.map(({ value }) => settlementOf(m, value, call.node));
  const whole = settlements.reduce(joinSettlements, NOTHING_PENDING);
  const results = settlements.map((settlement, index) => ({
    value: describe?.(settlement) ?? settlement.value,
    sure: entries[index]?.sure === true,
  }));
  const alwaysFails =
    whole.error.atoms.length > 0 && results.some(({ value, sure }) => sure && value.atoms.length === 0);
  const list = collection(m, call.node, { entries: results.filter(({ value }) => value.atoms.length > 0), open });
  return makePromise({ ...whole, value: alwaysFails ? NEVER : list, error: describe ? NEVER : whole.error });
}

function describeSettled(m: Machine, { node }: Call, { value, error: known }: Settlement): Value {
  const error = known.atoms.length === 0 && m.frame.mayThrowIfCaught ? foreignError(m) : known;
  return join(
    value.atoms.length > 0 ? record(m, node, { status: constant('fulfilled'), value }) : NEVER,
    error.atoms.length > 0 ? record(m, node, { status: constant('rejected'), reason: error }) : NEVER,
  );
}

/** The first to settle wins, so a timer bounds the others, and one that is ready detaches them. */
function race(m: Machine, call: Call): Value {
  const open: Deferred[] = [];
  const members = membersOf(m, call).entries.map(({ value, sure }) => {
    const before = open.length;
    const settlement = settlementOf(m, value, call.node, (source, isSettled) => !isSettled && open.push(source) > 0);
    const canWin = call.name !== 'any' || settlement.error.atoms.length === 0;
    return { ...settlement, isSilent: open.length > before, sure: sure && canWin && open.length === before };
  });
  const work = members.filter(({ pace, isSilent }) => pace !== 'cancel' && !isSilent);
  const whole = members.reduce<Settlement>(joinSettlements, NOTHING_PENDING);
  const ready = work.find(({ pace, sure }) => sure && pace === 'ready');
  if (ready) return makePromise({ value: whole.value, error: whole.error, waits: ready.waits });
  const cancels = members.filter(({ pace }) => pace === 'cancel');
  const timers = work.filter(({ pace, sure }) => sure && pace === 'timer');
  const abandoned = cancels.length > 0;
  const hasRival = work.some(({ pace, sure, waits }) => sure && pace === 'work' && !waits.some(isWayOut));
  const waits = members
    .flatMap((member) => (member.pace === 'cancel' ? [] : member.waits))
    .filter((wait) => !(hasRival && isWayOut(wait)));
  const limits = (wait: Pending): boolean =>
    wait.bounded || timers.some((member) => !member.timers?.some((timer) => isClearedBefore(timer, wait)));
  const bounded = timers.length > 0 && waits.every(limits);
  const { value, error } =
    abandoned && isCancelled(m) ? cancels.reduce<Settlement>(joinSettlements, NOTHING_PENDING) : whole;
  return makePromise({
    value,
    error,
    waits: waits.map((wait) => ({
      on: wait.on,
      bounded: limits(wait),
      abandoned: wait.abandoned || abandoned,
    })),
    pace: bounded ? 'timer' : work.length > 0 ? 'work' : whole.pace,
    timed:
      whole.timed ||
      (timers.length + cancels.length < members.length && timers.some((timer) => timer.value.atoms.length > 0)),
    // One that nothing known settles matters only if no other can end the race.
    sources: work.length > 0 ? [] : open,
  });
}

/** Marks the steps that are under way side by side, so that none reads as coming after another's prompt. */
function noteTogether(m: Machine, call: Call): Call {
  const members = atomsOf(arg(call, 0), 'object').flatMap(({ contents }) => contents?.entries ?? []);
  const steps = members
    .flatMap(({ value }) => atomsOf(value, 'promise'))
    .flatMap(({ waits: [first, other] }) =>
      first && !other && first.on.owner === m.frame && first.on.wait === 'detached' ? first.on : [],
    );
  for (const step of steps.length > 1 ? steps : []) step.together = call.node;
  return call;
}

export const PROMISE_FUNCTIONS = handlers({
  Promise: construct,
  'Promise.resolve'(m, call) {
    const value = firstArgument(m, call);
    const promises = atomsOf(value, 'promise');
    const plain = { ...value, atoms: value.atoms.filter(({ kind }) => kind !== 'promise') };
    return join({ atoms: promises }, plain.atoms.length > 0 ? makePromise(settlementOf(m, plain, call.node)) : NEVER);
  },
  'Promise.try'(m, call) {
    const self = makePromise({ value: UNDEFINED });
    return m.callMethod('then', {
      node: call.node,
      self,
      args: [m.callMethod('bind', { ...call, self: arg(call, 0), args: [UNDEFINED, ...call.args.slice(1)] })],
    });
  },
  'Array.fromAsync'(m, call) {
    const run = (): Value => awaitIterable(m, arg(call, 0), call.node);
    const source = settlementOf(m, deliver(m, runByHost(m, call.node, true, run), call), call.node);
    const list = m.callApi('Array.from', { ...call, args: [source.value, ...call.args.slice(1)] });
    return join(all(m, { ...call, args: [list] }), makePromise({ ...source, value: NEVER }));
  },
  'Promise.reject': (m, call) => makePromise({ error: raise(m, arg(call, 0), call.node) }),
  'Promise.all': (m, call) => all(m, noteTogether(m, call)),
  'Promise.allSettled': (m, call) =>
    all(m, noteTogether(m, call), (settlement) => describeSettled(m, call, settlement)),
  'Promise.race': race,
  'Promise.any': (m, call) =>
    mapAtoms(race(m, call), (atom) => {
      if (atom.kind !== 'promise' || atom.error.atoms.length === 0) return only(atom);
      const args = [collection(m, call.node, anyNumberOf(atom.error))];
      return makePromise({ ...atom, error: m.callApi('AggregateError', { ...call, args }) });
    }),
  'Promise.withResolvers'(m, { node }) {
    const deferred = makeDeferred(m, node);
    return record(m, node, { promise: makePromise({ sources: [deferred] }), ...settlingFunctions(deferred) });
  },
});
