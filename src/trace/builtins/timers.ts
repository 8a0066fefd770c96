import { awaitedSince } from '../async/await-history.ts';
import { ENDLESS } from '../async/iteration.ts';
import { watchForThrow } from '../async/late-writes.ts';
import { settlementOf } from '../async/settlement.ts';
import { schedule } from '../async/tasks.ts';
import { anyNumberOf } from '../machine/collections.ts';
import type { Timer } from '../machine/frame.ts';
import { allocate } from '../machine/heap.ts';
import type { Call, Machine } from '../machine/machine.ts';
import { markStale } from '../machine/stale.ts';
import { foreignError } from '../machine/steps.ts';
import { join, makePromise, slower } from '../values/join.ts';
import { atomsOf, NEVER, only, TRUE, tick, UNDEFINED } from '../values/make.ts';
import type { Value } from '../values/value.ts';
import { arg, handlers } from './table.ts';

function startTimer(m: Machine, call: Call, name: string, firstArgument: number): Value {
  const timer: Timer = { node: call.node, repeats: name === 'setInterval', stops: [] };
  for (const moment of awaitedSince(m, 0)) {
    if (moment.timer?.node === call.node) moment.timer.repeats = timer.repeats = true;
  }
  const handle = allocate(m, call.node, { tag: 'Timeout', timers: [timer] });
  // An interval polls, and a timer that may have been stopped may never fire: neither bounds a wait.
  const trigger = () => ({
    name,
    timer,
    waits: [],
    pace: name === 'setInterval' || handle.expires ? ('work' as const) : ('timer' as const),
  });
  schedule(m, call.node, arg(call, 0), () => call.args.slice(firstArgument), trigger);
  return only(handle);
}

function stopTimer(m: Machine, call: Call): Value {
  for (const handle of atomsOf(arg(call, 0), 'object')) {
    const history = awaitedSince(m, handle.id).sort((a, b) => a.tick - b.tick);
    if (history.every(({ waits, pace }) => waits.length === 0 && pace === 'ready')) handle.expires = true;
    if (handle.lasting !== undefined) continue;
    markStale([m.frame], handle.id);
    for (const { stops } of handle.timers ?? []) stops.push({ tick: tick(), history });
  }
  return UNDEFINED;
}

/** What a timer's promise fails with, if its options have a signal. */
function abortError(m: Machine, { node, args }: Call): Value {
  const options = atomsOf(args.at(-1), 'object').filter(({ fields }) => fields.has('signal'));
  const signals = options.flatMap((record) => atomsOf(m.read(only(record), 'signal', node), 'object'));
  for (const signal of signals) watchForThrow(m, signal, 'aborted');
  return signals.length > 0 ? foreignError(m) : NEVER;
}

function ticks(m: Machine, call: Call): Value {
  const parts = { tag: 'Array', contents: anyNumberOf(arg(call, 1)), fields: new Map([[ENDLESS, TRUE]]) };
  return makePromise({ value: only(allocate(m, call.node, parts)), error: abortError(m, call), pace: 'timer' });
}

function sleep(m: Machine, call: Call): Value {
  const given = settlementOf(m, arg(call, 1), call.node);
  return makePromise({ ...given, error: join(given.error, abortError(m, call)), pace: slower(given.pace, 'timer') });
}

const TIMERS = {
  setTimeout: (m: Machine, call: Call): Value => startTimer(m, call, 'setTimeout', 2),
  setInterval: (m: Machine, call: Call): Value => startTimer(m, call, 'setInterval', 2),
  'setImmediate queueMicrotask process.nextTick': (m: Machine, call: Call): Value =>
    startTimer(m, call, 'setImmediate', 1),
  'clearTimeout clearInterval clearImmediate': stopTimer,
};

export const TIMER_FUNCTIONS = new Map([
  ...handlers(TIMERS),
  ...handlers(TIMERS, 'node:timers.'),
  ...handlers({ 'setTimeout setImmediate scheduler.wait': sleep, setInterval: ticks }, 'node:timers.promises.'),
]);
