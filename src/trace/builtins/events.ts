import { append } from '../../index/cached.ts';
import { awaitedSince } from '../async/await-history.ts';
import { isLate, lateWaits, watchForThrow } from '../async/late-writes.ts';
import { callBack, schedule } from '../async/tasks.ts';
import { touchesKeeper } from '../async/touches.ts';
import { addEntry, anyNumberOf, collection, EMPTY, elementOf, listOf, readContents } from '../machine/collections.ts';
import { CONTENTS, isLongLived, observe } from '../machine/heap.ts';
import type { Call, Machine } from '../machine/machine.ts';
import { mayThrow } from '../machine/paths.ts';
import { markStale } from '../machine/stale.ts';
import { canEndAWait } from '../values/behaviour.ts';
import { callbacksIn } from '../values/callbacks.ts';
import { equal } from '../values/logic.ts';
import { atomsOf, NEVER, native, only, SOME_DATA, soleString, TRUTHY_DATA, UNDEFINED } from '../values/make.ts';
import type { Obj, Value } from '../values/value.ts';
import { addLaterListeners } from './later-listeners.ts';
import { notifyStanding } from './standing-listeners.ts';
import { type Firing, noteStartUpFiring, startUpFirings } from './start-up-events.ts';
import { arg, handlers } from './table.ts';

/** The callback of a VS Code event, with its `this` if one is given. */
export const listenerOf = (m: Machine, call: Call): Value =>
  call.args[1]?.atoms.some(({ kind }) => kind === 'object')
    ? m.callMethod('bind', { node: call.node, self: arg(call, 0), args: [arg(call, 1)] })
    : arg(call, 0);

/** Events that code fires after a wait of its own, by tool call. A listener that is traced later can be there first. */
const lateFirings = new WeakMap<object, Map<Obj, Firing[]>>();

function noteIfLate(m: Machine, emitter: Obj, key: Value, args: Value[]): void {
  if (!isLate(m, emitter)) return;
  const firings = lateFirings.get(m.run) ?? new Map<Obj, Firing[]>();
  lateFirings.set(m.run, firings);
  append(firings, emitter, { key, args, waits: lateWaits(m, emitter) });
  if (emitter.lasting === undefined) markStale([m.frame], emitter.id);
}

const maySettle = (m: Machine, listener: Value): boolean =>
  canEndAWait(listener) || (m.run.phase === 'call' && !m.isLarge && touchesKeeper(m, listener));

function listen(m: Machine, call: Call, key: Value, value: Value): void {
  for (const emitter of atomsOf(call.self, 'object')) {
    for (const firing of [...(lateFirings.get(m.run)?.get(emitter) ?? []), ...startUpFirings(m, emitter)]) {
      const trigger = () => ({ name: soleString(key) ?? 'an event', waits: firing.waits, pace: 'work' as const });
      if (equal(firing.key, key) !== false && maySettle(m, value))
        schedule(m, call.node, value, () => firing.args, trigger);
    }
    // What a call subscribes to for later is not part of it, unless the call can be waiting for that event.
    if (!isLongLived(m, emitter) || m.run.phase !== 'call' || maySettle(m, value))
      addEntry(m, emitter, { key, value, sure: false }, false);
  }
}

/** Listeners run at once, and `fire` does not wait for them. */
function fire(m: Machine, { self, node }: Call, key: Value, args: Value[]): Value {
  const call = { node, self: UNDEFINED, args, trigger: soleString(key) ?? 'an event' };
  // An event with a function such as `waitUntil` lets its listeners hold up the code that fires it.
  const takesWork = callbacksIn(args).atoms.some(({ kind }) => kind === 'function' || kind === 'native');
  for (const emitter of atomsOf(self, 'object')) {
    const isShared = isLongLived(m, emitter);
    if (isShared && m.run.phase !== 'call') continue;
    if (m.run.phase === 'activation')
      noteStartUpFiring(m, emitter, { node, key, args, waits: awaitedSince(m, 0).flatMap(({ waits }) => waits) });
    if (isShared && takesWork) addLaterListeners(m, emitter, args, node);
    noteIfLate(m, emitter, key, args);
    observe(m, emitter, CONTENTS);
    const entries = (emitter.contents?.entries ?? []).filter((entry) => !entry.key || equal(entry.key, key) !== false);
    for (const listener of entries.flatMap(({ value }) => value.atoms)) {
      const isStanding = isShared && !takesWork && !maySettle(m, only(listener)) && notifyStanding(m, listener, call);
      if (!isStanding) callBack(m, only(listener), call, { waits: [], pace: 'ready' });
    }
  }
  return UNDEFINED;
}

export const EMITTER_METHODS = handlers({
  event(m, call) {
    listen(m, call, UNDEFINED, listenerOf(m, call));
    return TRUTHY_DATA;
  },
  fire: (m, call) => fire(m, call, UNDEFINED, call.args),
  dispatchEvent: (m, call) => fire(m, call, m.read(arg(call, 0), 'type', call.node), call.args),
  throwIfAborted(m, { self, node }) {
    for (const signal of atomsOf(self, 'object')) watchForThrow(m, signal, 'aborted');
    mayThrow(m, m.supposed.active ? NEVER : m.read(self, 'reason', node));
    return UNDEFINED;
  },
  'on once addListener prependListener addEventListener'(m, call) {
    listen(m, call, arg(call, 0), arg(call, 1));
    return call.self;
  },
  emit(m, call) {
    fire(m, call, arg(call, 0), call.args.slice(1));
    return SOME_DATA;
  },
  'listeners rawListeners'(m, call) {
    const entries = atomsOf(call.self, 'object')
      .flatMap((emitter) => readContents(m, emitter).entries)
      .filter(({ key }) => !key || equal(key, arg(call, 0)) !== false);
    return collection(m, call.node, anyNumberOf(elementOf({ entries, open: true })));
  },
});

export const EMITTER_FUNCTIONS = handlers({
  'vscode.EventEmitter node:events node:events.EventEmitter': (m, call) =>
    collection(m, call.node, EMPTY, 'EventEmitter'),
  'node:events.on'(m, call) {
    const events = m.callApi('node:stream.PassThrough', { node: call.node, self: UNDEFINED, args: [] });
    const write = (inner: Machine, { node, args }: Call): Value =>
      inner.callMethod('write', { node, self: events, args: [listOf(inner, node, args)] });
    const listener = native('listener', write, events);
    m.callMethod('on', { node: call.node, self: arg(call, 0), args: [arg(call, 1), listener] });
    return events;
  },
  'node:events.once'(m, call) {
    const { node } = call;
    const parts = m.callApi('Promise.withResolvers', { node, self: UNDEFINED, args: [] });
    const settle = (inner: Machine, { args }: Call): Value =>
      inner.call(inner.read(parts, 'resolve', node), { node, self: UNDEFINED, args: [listOf(inner, node, args)] });
    m.callMethod('once', { node, self: arg(call, 0), args: [arg(call, 1), native('listener', settle, parts)] });
    return m.read(parts, 'promise', node);
  },
});
