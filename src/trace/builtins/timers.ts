import { awaitedSince } from '../async/await-history.ts';
import { schedule } from '../async/tasks.ts';
import { allocate } from '../machine/heap.ts';
import type { Call, Machine } from '../machine/machine.ts';
import { makePromise } from '../values/join.ts';
import { atomsOf, only, UNDEFINED } from '../values/make.ts';
import type { Value } from '../values/value.ts';
import { arg, handlers } from './table.ts';

function startTimer(m: Machine, call: Call, name: string, firstArgument: number): Value {
  const handle = allocate(m, call.node, { tag: 'Timeout' });
  // An interval polls, and a timer that may have been stopped may never fire: neither bounds a wait.
  const trigger = () => ({
    name,
    waits: [],
    pace: name === 'setInterval' || handle.expires ? ('work' as const) : ('timer' as const),
  });
  schedule(m, call.node, arg(call, 0), () => call.args.slice(firstArgument), trigger);
  return only(handle);
}

/** Stopping a timer once what it guards is over changes nothing. Stopping it beforehand does. */
function stopTimer(m: Machine, call: Call): Value {
  for (const handle of atomsOf(arg(call, 0), 'object')) {
    if (awaitedSince(m, handle.id).every(({ waits, pace }) => waits.length === 0 && pace === 'ready'))
      handle.expires = true;
  }
  return UNDEFINED;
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
  ...handlers(
    { 'setTimeout setImmediate scheduler.wait': (_, call) => makePromise({ value: arg(call, 1), pace: 'timer' }) },
    'node:timers.promises.',
  ),
]);
