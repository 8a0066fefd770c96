import { awaitedSince } from '../async/await-history.ts';
import { settlementOf } from '../async/settlement.ts';
import { schedule } from '../async/tasks.ts';
import type { Timer } from '../machine/frame.ts';
import { allocate, markStale } from '../machine/heap.ts';
import type { Call, Machine } from '../machine/machine.ts';
import { makePromise, slower } from '../values/join.ts';
import { atomsOf, only, tick, UNDEFINED } from '../values/make.ts';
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

function sleep(m: Machine, call: Call): Value {
  const given = settlementOf(m, arg(call, 1), call.node);
  return makePromise({ ...given, pace: slower(given.pace, 'timer') });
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
  ...handlers({ 'setTimeout setImmediate scheduler.wait': sleep }, 'node:timers.promises.'),
]);
