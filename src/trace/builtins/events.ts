import { changesArguments } from '../../index/aliases.ts';
import { append } from '../../index/cached.ts';
import { awaitedSince } from '../async/await-history.ts';
import { isLate, lateWaits, watchForThrow } from '../async/late-writes.ts';
import { callBack, schedule } from '../async/tasks.ts';
import { runByHost } from '../calls/call-by-host.ts';
import { deliver } from '../calls/deliver.ts';
import { addEntry, anyNumberOf, collection, EMPTY, elementOf, listOf, readContents } from '../machine/collections.ts';
import { CONTENTS, FOR_GOOD, isLongLived, markStale, observe } from '../machine/heap.ts';
import type { Call, Machine } from '../machine/machine.ts';
import { mayThrow } from '../machine/paths.ts';
import { keep, recall } from '../machine/recall.ts';
import { canEndAWait } from '../values/behaviour.ts';
import { callbacksIn } from '../values/callbacks.ts';
import { equal } from '../values/logic.ts';
import { atomsOf, LOST, NEVER, native, only, SOME_DATA, soleString, TRUTHY_DATA, UNDEFINED } from '../values/make.ts';
import type { Atom, Obj, Value } from '../values/value.ts';
import { addLaterListeners } from './later-listeners.ts';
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

function listen(m: Machine, call: Call, key: Value, value: Value): void {
  for (const emitter of atomsOf(call.self, 'object')) {
    for (const firing of [...(lateFirings.get(m.run)?.get(emitter) ?? []), ...startUpFirings(m, emitter)]) {
      const trigger = () => ({ name: soleString(key) ?? 'an event', waits: firing.waits, pace: 'work' as const });
      if (equal(firing.key, key) !== false && canEndAWait(value))
        schedule(m, call.node, value, () => firing.args, trigger);
    }
    // What a call subscribes to for later is not part of it, unless the call can be waiting for that event.
    if (!isLongLived(m, emitter) || m.run.phase !== 'call' || canEndAWait(value))
      addEntry(m, emitter, { key, value, sure: false }, false);
  }
}

/** A listener that was added before the call is traced once, for any event, and what it fires is not followed. */
function notifyStanding(m: Machine, listener: Atom, call: Call): void {
  if (m.listening > 0 || m.isNeutral) return;
  const key = `listener ${listener.key}`;
  let frame = recall(m, key);
  if (!frame || frame.staleFor === FOR_GOOD) {
    m.listening++;
    const node = listener.kind === 'function' ? listener.node : call.node;
    frame = runByHost(m, call.node, false, () =>
      m.call(only(listener), { node, self: UNDEFINED, args: [], more: LOST }),
    );
    m.listening--;
    keep(m, key, frame);
  }
  deliver(m, frame, call);
}

/** A listener can answer by changing a record or a list that the call has made. */
const answersInPlace = (m: Machine, listener: Atom, args: Value[]): boolean =>
  listener.kind === 'function' &&
  m.listening === 0 &&
  args.some((value) => atomsOf(value, 'object').some(({ lasting }) => lasting === undefined)) &&
  changesArguments(m.world.sourceOf(listener.node), listener.node);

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
      if (isShared && !takesWork && !canEndAWait(only(listener)) && !answersInPlace(m, listener, args))
        notifyStanding(m, listener, call);
      else callBack(m, only(listener), call, { waits: [], pace: 'ready' });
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
