import { ts } from 'ts-morph';
import { lastName } from '../../index/syntax.ts';
import { isChannel } from '../async/channels.ts';
import { sizeOf } from '../builtins/arrays.ts';
import { readExitCode } from '../builtins/processes.ts';
import { CHANNEL_ENDS, CHANNEL_METHODS, methodOfChannel } from '../builtins/streams.ts';
import { isStringMethod } from '../builtins/strings.ts';
import type { Call, Handler, Machine } from '../machine/machine.ts';
import { onPromises } from '../values/keys.ts';
import { constant, DATA, LOST, only, range, SOME_DATA, TRUTHY_DATA, unknown } from '../values/make.ts';
import type { Atom, Obj, Value } from '../values/value.ts';
import { method } from './methods.ts';
import { readApi } from './namespaces.ts';
import { METHODS } from './tables.ts';

/** `[].forEach.call(list, …)` works on the list that it is given. */
const isBorrowed = (receiver: Atom, { node }: Call): boolean =>
  receiver.kind === 'object' &&
  receiver.tag === 'Array' &&
  ts.isCallExpression(node) &&
  ['call', 'apply'].includes(lastName(node.expression) ?? '');

const bound = (receiver: Atom, name: string, handler: Handler): Value =>
  only({
    kind: 'native',
    key: `${receiver.key}.${name}`,
    name,
    holds: only(receiver),
    run: (m, call) => handler(m, { ...call, name, self: isBorrowed(receiver, call) ? call.self : only(receiver) }),
  });

function readTagged(m: Machine, object: Obj, name: string, node: ts.Node): Value | undefined {
  const { tag = '' } = object;
  if (isChannel(object) && CHANNEL_ENDS.includes(name)) return only(object);
  if (isChannel(object) && CHANNEL_METHODS.includes(name)) return bound(object, name, methodOfChannel(name));
  const handler = METHODS[tag]?.get(name) ?? m.host.methodOf(object, name);
  if (handler) return bound(object, name, handler);
  const ofHost = m.host.readProperty(m, object, name, node);
  if (ofHost || object.live) return ofHost;
  if (object.contents && (name === 'length' || name === 'size')) return sizeOf(m, object);
  if (tag === 'Process' && (name === 'exitCode' || name === 'status')) return readExitCode(object);
  if (tag === 'Array' && !object.instanceOf && name in Array.prototype) return TRUTHY_DATA;
  return tag === 'Array' || tag === 'Error' || object.instanceOf ? undefined : DATA;
}

export function provided(m: Machine, receiver: Atom, name: string, node: ts.Node): Value | undefined {
  if (receiver.kind === 'api') return readApi(m, receiver.path, name, node);
  if (receiver.kind === 'object') return readTagged(m, receiver, name, node);
  if (receiver.kind === 'unknown') {
    const known = m.host.methodOf(receiver, name);
    return known ? bound(receiver, name, known) : m.host.readProperty(m, receiver, name, node);
  }
  if (receiver.kind === 'text' && name === 'length') return range(1, Infinity);
  if (receiver.kind === 'constant' && name === 'length')
    return constant(typeof receiver.value === 'string' ? receiver.value.length : undefined);
  if (receiver.kind === 'function' && (name === 'name' || name === 'length')) return SOME_DATA;
  if (receiver.kind === 'promise' && m.world.patches.has(onPromises(name))) return LOST;
  const handler =
    receiver.kind === 'promise' || receiver.kind === 'function' || receiver.kind === 'native'
      ? method(m, receiver, name)
      : undefined;
  return handler
    ? bound(receiver, name, handler)
    : isStringMethod(name) && receiver.kind !== 'function'
      ? unknown({ truth: true, defined: true })
      : undefined;
}
