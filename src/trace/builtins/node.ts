import { schedule } from '../async/tasks.ts';
import { callOutside } from '../calls/outside.ts';
import { observeCall } from '../evidence/observe.ts';
import { mayThrowIfCaught } from '../machine/errors.ts';
import type { Trigger } from '../machine/frame.ts';
import { record } from '../machine/heap.ts';
import type { Call, Handler, Machine } from '../machine/machine.ts';
import { mayThrow } from '../machine/paths.ts';
import { act, foreignError, promiseOf, unsettled, waitFor } from '../machine/steps.ts';
import { requireFunction } from '../syntax/references.ts';
import { callbacksIn } from '../values/callbacks.ts';
import { join, makePromise, mapAtoms } from '../values/join.ts';
import { truthOf, whereTruth } from '../values/logic.ts';
import {
  api,
  atomsOf,
  constant,
  DATA,
  filter,
  isCallable,
  LOST,
  NEVER,
  native,
  only,
  SOME_DATA,
  soleString,
  TRUTHY_DATA,
  UNDEFINED,
} from '../values/make.ts';
import type { Atom, Value } from '../values/value.ts';
import { wordings } from '../values/wording.ts';
import { joinedText } from './arrays.ts';
import { execPromised } from './processes.ts';
import { arg, argumentNode, handlers } from './table.ts';

const CHANGES_FILES =
  /^(write(File|Json|JSON)|appendFile|output(File|Json)|mkdirp?|mkdirs|mkdtemp|ensure(Dir|File)|createFile|emptyDir|rm(dir)?|remove|unlink|rename|move|copy(File)?|cp|symlink|chmod|truncate|createWriteStream)(Sync)?$/;

export const changeFile = (m: Machine, call: Call, target: string): ReturnType<typeof act> =>
  act(m, call.node, {
    effect: { effect: 'file', target, label: wordings(arg(call, 0))[0] },
    subjects: [argumentNode(call, 0) ?? call.node],
  });

/** A function of Node's that is not in a table: it works on files or on data, and calls back once. */
export function callNode(m: Machine, path: string, call: Call): Value {
  const name = call.name ?? '';
  const isFs = path.startsWith('node:fs');
  if (!/^node:(path|os|util|perf_hooks|fs)\b/.test(path)) mayThrowIfCaught(m);
  if (
    /^node:(path|os|url|util|querystring|crypto|assert|buffer|perf_hooks)\b/.test(path) &&
    callbacksIn(call.args).atoms.length === 0
  )
    return SOME_DATA;
  if (!isFs) return callOutside(m, call, {});
  const action = CHANGES_FILES.test(name) ? changeFile(m, call, `fs.${name}`) : undefined;
  const callback = callbacksIn(call.args.slice(-1));
  if (/Sync$|^create.*Stream$|^watch/.test(name)) {
    if (action) action.wait = 'blocks';
    if (name !== 'existsSync') mayThrow(m, foreignError(m));
    return SOME_DATA;
  }
  const waits = action ? waitFor(action) : [];
  if (callback.atoms.length === 0)
    return action
      ? promiseOf(action, DATA, foreignError(m))
      : makePromise({ value: DATA, error: /xists$/.test(name) ? NEVER : foreignError(m), pace: 'work' });
  schedule(
    m,
    call.node,
    callback,
    () => [join(constant(null), foreignError(m)), DATA],
    () => ({ name, waits, pace: 'work' }),
  );
  return UNDEFINED;
}

/** Calls a function that takes a callback last, and gives the promise of what it is called back with. */
function callPromisified(m: Machine, target: Value, call: Call): Value {
  const { node } = call;
  const parts = m.callApi('Promise.withResolvers', { node, self: UNDEFINED, args: [] });
  const settle = (inner: Machine, name: string, value: Value): Value =>
    inner.call(inner.read(parts, name, node), { node, self: UNDEFINED, args: [value], trigger: name });
  const callback = native(
    'callback',
    (inner, answer) => {
      const failed = truthOf(arg(answer, 0));
      if (failed !== false) settle(inner, 'reject', whereTruth(arg(answer, 0), true));
      return failed ? UNDEFINED : settle(inner, 'resolve', arg(answer, 1));
    },
    parts,
  );
  m.call(target, { ...call, args: [...call.args, callback] });
  return m.read(parts, 'promise', node);
}

function callCallbackified(m: Machine, target: Value, call: Call): Value {
  const callback = call.args.at(-1) ?? LOST;
  const onValue = m.callMethod('bind', { node: call.node, self: callback, args: [UNDEFINED, constant(null)] });
  const self = m.call(target, { ...call, args: call.args.slice(0, -1) });
  m.callMethod('then', { node: call.node, self, args: [onValue, callback] });
  return UNDEFINED;
}

function promisified(atom: Atom): Value {
  const path = atom.kind === 'api' ? atom.path : '';
  const name = path.split('.').at(-1);
  if (name === 'setTimeout' || name === 'setImmediate') return api('node:timers.promises.setTimeout');
  if (path.startsWith('node:child_process.'))
    return native(path, (m, call) => observeCall(m, path, { ...call, name }, execPromised));
  return path.startsWith('node:fs')
    ? only(atom)
    : native('promisified', (m, call) => callPromisified(m, only(atom), call), only(atom));
}

/** The events of a server that need no client. */
const OWN_EVENTS = ['listening', 'error', 'close'];

/** A request may come from a person's browser, as at the end of a sign-in, so a wait for one is not known. */
function createServer(m: Machine, call: Call): Value {
  const server = record(m, call.node, {}, 'Server');
  let hasHandler = callbacksIn(call.args).atoms.length > 0;
  const listen = (inner: Machine, { node, args }: Call, name: string): Value => {
    const listeners = filter(args.at(-1) ?? NEVER, isCallable).atoms;
    const needsClient = listeners.length > 0 && inner.run.phase === 'call' && !OWN_EVENTS.includes(name);
    const waits = needsClient ? waitFor(unsettled(inner, node)) : [];
    // A handler of requests may be what closes it.
    hasHandler ||= needsClient;
    const perhapsByPerson = name === 'close' && hasHandler;
    const trigger = (): Trigger => ({ name, waits, pace: 'work', perhapsByPerson });
    for (const listener of listeners)
      schedule(inner, node, only(listener), () => [SOME_DATA, SOME_DATA, SOME_DATA], trigger);
    return server;
  };
  const on: Handler = (inner, given) => listen(inner, given, soleString(arg(given, 0)) ?? 'an event');
  const start: Handler = (inner, given) => listen(inner, given, 'listening');
  for (const { fields } of atomsOf(server, 'object')) {
    for (const name of ['on', 'once', 'addListener', 'prependListener']) fields.set(name, native(name, on, server));
    for (const name of ['ref', 'unref', 'setTimeout'])
      fields.set(
        name,
        native(name, () => server, server),
      );
    fields.set('listen', native('listen', start, server));
  }
  return listen(m, call, 'request');
}

export const NODE_FUNCTIONS = handlers({
  'node:http.createServer node:https.createServer node:net.createServer node:tls.createServer': createServer,
  'node:http.Server node:https.Server node:net.Server node:tls.Server': createServer,
  'node:http2.createServer node:http2.createSecureServer': createServer,
  'node:util.promisify': (_, call) => mapAtoms(arg(call, 0), promisified),
  'node:util.callbackify': (_, call) =>
    native('callbackified', (m, given) => callCallbackified(m, arg(call, 0), given), arg(call, 0)),
  'node:path.join node:path.resolve'(_, { args }) {
    const joined = joinedText({ entries: args.map((value) => ({ value, sure: true })), open: false }, '/');
    return mapAtoms(joined, (atom) => (atom.kind === 'unknown' ? TRUTHY_DATA : only(atom)));
  },
  'node:module.createRequire': () => requireFunction,
});
