import type { ts } from 'ts-morph';
import { carriedBy, connect, feed, isChannel, readChannel, waitsOfReader } from '../async/channels.ts';
import { awaitIterable } from '../async/iteration.ts';
import { settlementOf } from '../async/settlement.ts';
import { callBack, schedule } from '../async/tasks.ts';
import { runByHost } from '../calls/call-by-host.ts';
import { deliver } from '../calls/deliver.ts';
import { contentsOf, elementOf, iteratorMethodOf } from '../machine/collections.ts';
import { allocate } from '../machine/heap.ts';
import type { Call, Handler, Machine } from '../machine/machine.ts';
import { foreignError } from '../machine/steps.ts';
import { callbacksIn } from '../values/callbacks.ts';
import { join, joinAll, makePromise } from '../values/join.ts';
import { atomsOf, DATA, filter, isCallable, NEVER, native, only, soleString, UNDEFINED } from '../values/make.ts';
import type { Atom, Obj, Value } from '../values/value.ts';
import { arg, handlers } from './table.ts';

const channelsIn = (value: Value): Obj[] => atomsOf(value, 'object').filter(isChannel);

/** The methods through which Node drives a subclass of a stream. */
const HOOKS = ['_construct', '_read', '_write', '_writev', '_transform', '_flush', '_final', '_destroy'];

/** What a stream gives its own callbacks: a chunk, a controller, a source, or the function that says "done". */
const handleOf = (channel: Obj): Value =>
  joinAll([
    only(channel),
    carriedBy(channel),
    native('done', (m, { args }) => {
      feed(m, channel, joinAll(args));
      return UNDEFINED;
    }),
  ]);

function takeSource(m: Machine, channel: Obj, source: Value, node: ts.Node): void {
  const isIterable = (atom: Atom): boolean =>
    atom.kind === 'promise' ||
    (atom.kind === 'object' &&
      !isChannel(atom) &&
      iteratorMethodOf(m, atom, '[Symbol.asyncIterator]', node) !== undefined);
  for (const other of channelsIn(source)) connect(channel, other);
  const slow = filter(source, isIterable);
  const call = { node, self: UNDEFINED, args: [] };
  const run = (): Value => awaitIterable(m, slow, node);
  const { value, waits } = settlementOf(
    m,
    slow.atoms.length > 0 ? deliver(m, runByHost(m, node, false, run), call) : NEVER,
    node,
  );
  const plain = filter(source, (atom) => atom.kind === 'object' && !isChannel(atom) && !isIterable(atom));
  const lists = filter(join(plain, value), (atom) => atom.kind === 'object' && atom.contents !== undefined);
  feed(m, channel, join(plain, elementOf(contentsOf(m, lists, node))), waits);
}

function runHooks(m: Machine, channel: Obj, hooks: Value, node: ts.Node): void {
  for (const hook of m.run.phase === 'call' ? hooks.atoms : []) {
    const call = { node, self: only(channel), args: [], more: handleOf(channel) };
    takeSource(m, channel, callBack(m, only(hook), call, { waits: [], pace: 'work' }).value, node);
  }
}

/** Everything that is handed to a stream feeds it: other streams, iterables, data and functions. */
function takeArguments(m: Machine, channel: Obj, { args, more, node }: Call): void {
  const given = [...args, more ?? NEVER];
  const listed = given.flatMap((value) => atomsOf(value, 'object')).filter(({ tag }) => tag === 'Array');
  const all = [...given, ...listed.map((list) => elementOf(contentsOf(m, only(list), node)))];
  for (const value of all) takeSource(m, channel, value, node);
  runHooks(m, channel, callbacksIn(all), node);
}

function makeChannel(m: Machine, call: Call): Obj {
  const channel = allocate(m, call.node, { tag: 'Channel' });
  takeArguments(m, channel, call);
  return channel;
}

/** A subclass's hooks can run from the first use of a stream on. */
const started = new WeakSet<Obj>();
function start(m: Machine, channel: Obj, node: ts.Node): void {
  if (!channel.instanceOf || m.run.phase !== 'call' || started.has(channel)) return;
  started.add(channel);
  const hooks = joinAll(HOOKS.map((name) => m.read(only(channel), name, node)));
  runHooks(
    m,
    channel,
    filter(hooks, ({ kind }) => kind === 'function'),
    node,
  );
}

function listenTo(m: Machine, channel: Obj, listener: Value, name: string | undefined, node: ts.Node): void {
  const args = (): Value[] => [name === 'error' ? join(foreignError(m), DATA) : carriedBy(channel)];
  schedule(m, node, listener, args, () => ({ name, waits: waitsOfReader(m, channel, node), pace: 'work' }));
}

const onEach =
  (use: (m: Machine, channel: Obj, call: Call) => Value): Handler =>
  (m, call) =>
    joinAll(
      channelsIn(call.self).map((channel) => {
        start(m, channel, call.node);
        return use(m, channel, call);
      }),
    );

const whenOver = (m: Machine, channel: Obj, node: ts.Node, value: Value): Value =>
  makePromise({ value, error: foreignError(m), waits: waitsOfReader(m, channel, node), pace: 'work' });

const listen = onEach((m, channel, call) => {
  listenTo(m, channel, arg(call, 1), soleString(arg(call, 0)), call.node);
  return only(channel);
});

const READERS = handlers({
  'on once addListener prependListener addEventListener': listen,
  'off removeListener removeAllListeners removeEventListener': (_, { self }) => self,
  '[Symbol.asyncIterator] values iterator': (_, { self }) => self,
  toArray: onEach((m, channel, { node }) => readChannel(m, channel, node)),
  'read next text json arrayBuffer pipeTo forEach find some every reduce': onEach((m, channel, call) => {
    takeArguments(m, channel, call);
    return join(DATA, whenOver(m, channel, call.node, carriedBy(channel)));
  }),
});

/** Any other method writes to a stream, or gives one that is connected with it. */
const write = onEach((m, channel, call) => {
  takeArguments(m, channel, call);
  return join(only(channel), DATA);
});

/** The properties that give one end of a channel, and the methods that a subclass or a callback can take from it. */
export const CHANNEL_ENDS = ['readable', 'writable', 'body', 'port1', 'port2'];
export const CHANNEL_METHODS = [
  ...READERS.keys(),
  'push',
  'write',
  'end',
  'pipe',
  'destroy',
  'emit',
  'enqueue',
  'close',
];

export const methodOfChannel = (name: string): Handler => READERS.get(name) ?? write;

/** `pipeline` and its like connect their arguments. A function that comes last is told when all is over. */
function connectAll(m: Machine, call: Call, isPromised: boolean): Value {
  const last = call.args.at(-1) ?? NEVER;
  const callback = !isPromised && last.atoms.length > 0 && last.atoms.every(isCallable);
  for (const channel of call.args.flatMap(channelsIn)) start(m, channel, call.node);
  const channel = makeChannel(m, callback ? { ...call, args: call.args.slice(0, -1) } : call);
  if (callback) listenTo(m, channel, last, 'error', call.node);
  return isPromised ? whenOver(m, channel, call.node, DATA) : only(channel);
}

const create: Handler = (m, call) => only(makeChannel(m, call));
const CLASSES =
  'Readable Writable Duplex Transform PassThrough Readable.from Duplex.from Readable.fromWeb Readable.toWeb compose';
const WEB_CLASSES = 'ReadableStream ReadableStream.from WritableStream TransformStream';
/** The other end may answer only once it has been written to. */
const CONNECTIONS =
  'node:net.connect node:net.createConnection node:net.Socket node:tls.connect node:worker_threads.Worker';

export const STREAM_FUNCTIONS = new Map([
  ...handlers({ [`${WEB_CLASSES} MessageChannel Response node:readline.createInterface`]: create }),
  ...handlers({ [CONNECTIONS]: create }),
  ...handlers({ [WEB_CLASSES]: create }, 'node:stream.web.'),
  ...handlers(
    {
      [CLASSES]: create,
      'pipeline finished': (m, call) => connectAll(m, call, false),
      'promises.pipeline promises.finished consumers.text consumers.json consumers.buffer consumers.arrayBuffer': (
        m,
        call,
      ) => connectAll(m, call, true),
    },
    'node:stream.',
  ),
]);
