import { anyNumberOf, collection, concatenated, contentsOf, elementOf, listOf } from '../machine/collections.ts';
import { makeError, mayThrowIfCaught } from '../machine/errors.ts';
import { noteHandedOver } from '../machine/handed-over.ts';
import { allocate, readField, record } from '../machine/heap.ts';
import type { Call, Machine } from '../machine/machine.ts';
import { methodNamesOf } from '../objects/class-members.ts';
import { holderOf, writeAnyMember, writeMember } from '../objects/members.ts';
import { propertiesOf } from '../objects/properties.ts';
import { readKeyed } from '../syntax/access.ts';
import { writeKeyed } from '../syntax/assignment.ts';
import { asArguments } from '../syntax/call-expression.ts';
import { join } from '../values/join.ts';
import { isNullish, truthOf } from '../values/logic.ts';
import {
  atomsOf,
  constant,
  fromTruth,
  LOST,
  NEVER,
  only,
  SOME_DATA,
  soleString,
  TRUE,
  TRUTHY_DATA,
  UNDEFINED,
  withOrigin,
} from '../values/make.ts';
import { ofValue, visitAtoms } from '../values/signature.ts';
import type { Atom, Value } from '../values/value.ts';
import { pairsOf } from './keyed-collections.ts';
import { makeProxy } from './proxy.ts';
import { arg, handlers } from './table.ts';

function listProperties(m: Machine, call: Call, part: (name: Value, value: Value) => Value): Value {
  const { known, others } = propertiesOf(m, arg(call, 0), call.node);
  const entries = [...known].map(([name, { value, sure }]) => ({ value: part(constant(name), value), sure }));
  return collection(
    m,
    call.node,
    concatenated([{ entries, open: false }, anyNumberOf(others.atoms.length > 0 ? part(SOME_DATA, others) : NEVER)]),
  );
}

/** Those of a prototype include its class's methods. */
function ownNames(m: Machine, call: Call): Value {
  const methods = atomsOf(arg(call, 0), 'object').flatMap((object) => {
    const { definition } = object.instanceOf ?? {};
    return definition?.prototype === object ? methodNamesOf(definition.node) : [];
  });
  const fields = contentsOf(
    m,
    listProperties(m, call, (name) => name),
    call.node,
  );
  const entries = methods.map((name) => ({ value: constant(name), sure: arg(call, 0).atoms.length === 1 }));
  return collection(m, call.node, concatenated([{ entries, open: false }, fields]));
}

function assignAll(m: Machine, call: Call): Value {
  const target = arg(call, 0);
  for (const source of [...call.args.slice(1), ...(call.more ? [call.more] : [])]) {
    // The members of an API cannot be listed.
    if (source.atoms.length === 1 && source.atoms[0]?.kind === 'api') {
      for (const object of atomsOf(target, 'object')) object.spread = join(object.spread ?? NEVER, source);
      continue;
    }
    const { known, others } = propertiesOf(m, source, call.node);
    for (const [name, { value, sure }] of known)
      writeMember(m, target, name, sure ? value : join(value, m.read(target, name, call.node)), call.node);
    for (const object of others.atoms.length > 0 ? target.atoms.flatMap((atom) => holderOf(m, atom) ?? []) : []) {
      for (const [name, old] of [...object.fields]) writeMember(m, only(object), name, join(old, others), call.node);
      writeAnyMember(m, object, others);
    }
  }
  return target;
}

function fromEntries(m: Machine, call: Call): Value {
  const object = allocate(m, call.node);
  for (const { key, value, sure } of pairsOf(m, call).entries) {
    const name = soleString(key);
    if (name === undefined) object.rest = join(object.rest ?? NEVER, value);
    else object.fields.set(name, sure ? value : join(value, UNDEFINED));
  }
  return only(object);
}

function anyGroup(m: Machine, { node, args: [items = UNDEFINED, ...args] }: Call): Value {
  const self = collection(m, node, contentsOf(m, items, node));
  m.callMethod('forEach', { node, self, args });
  return collection(m, node, anyNumberOf(elementOf(contentsOf(m, self, node))));
}

const spreadArguments = (m: Machine, call: Call, index: number): Pick<Call, 'args' | 'more'> =>
  asArguments(contentsOf(m, arg(call, index), call.node));

export const OBJECT_FUNCTIONS = handlers({
  'Object.keys': (m, call) => listProperties(m, call, (name) => name),
  'Object.getOwnPropertyNames Reflect.ownKeys': ownNames,
  'Object.getOwnPropertyDescriptor Reflect.getOwnPropertyDescriptor': (m, call) =>
    record(m, call.node, { value: readKeyed(m, arg(call, 0), arg(call, 1), call.node) }),
  'Reflect.set'(m, call) {
    writeKeyed(m, arg(call, 0), arg(call, 1), arg(call, 2), call.node);
    return SOME_DATA;
  },
  'Object.values': (m, call) => listProperties(m, call, (_, value) => value),
  'Object.entries': (m, call) => listProperties(m, call, (name, value) => listOf(m, call.node, [name, value])),
  'Object.assign': assignAll,
  'Object.fromEntries': fromEntries,
  'Object.freeze Object.seal Object.preventExtensions': (_, call) => arg(call, 0),
  // The original stands for its copy too, so no write to either replaces a value.
  structuredClone(_, call) {
    visitAtoms(arg(call, 0), (atom) => {
      if (atom.kind === 'object') atom.contested = true;
    });
    return arg(call, 0);
  },
  'Object.hasOwn'(m, call) {
    const name = soleString(arg(call, 1));
    const isThere = (atom: Atom): boolean =>
      atom.kind === 'object' && name !== undefined && isNullish(readField(m, atom, name) ?? UNDEFINED) === false;
    return withOrigin(arg(call, 0).atoms.every(isThere) ? TRUE : SOME_DATA, arg(call, 0).origin);
  },
  'Reflect.deleteProperty'(m, call) {
    writeKeyed(m, arg(call, 0), arg(call, 1), UNDEFINED, call.node);
    return SOME_DATA;
  },
  'Object.groupBy': (m, call) => only(allocate(m, call.node, { rest: anyGroup(m, call) })),
  'Map.groupBy'(m, call) {
    const entries = [{ key: LOST, value: anyGroup(m, call), sure: false }];
    return collection(m, call.node, { entries, open: true }, 'Map');
  },
  'Object.getPrototypeOf Reflect.getMetadata Reflect.getOwnMetadata eval Function'(m, call) {
    noteHandedOver(m, call);
    return LOST;
  },
  Proxy: makeProxy,
  WeakRef: (m, call) => collection(m, call.node, anyNumberOf(arg(call, 0)), 'WeakRef'),
  'Reflect.get': (m, call) => readKeyed(m, arg(call, 0), arg(call, 1), call.node),
  'Reflect.apply': (m, call) =>
    m.call(arg(call, 0), { node: call.node, self: arg(call, 1), ...spreadArguments(m, call, 2) }),
  'Reflect.construct': (m, call) =>
    m.call(arg(call, 0), { node: call.node, self: UNDEFINED, isNew: true, ...spreadArguments(m, call, 1) }),
  Boolean: (_, call) => withOrigin(fromTruth(truthOf(arg(call, 0))), arg(call, 0).origin),
  'Symbol Symbol.for': (m, call) =>
    call.name === 'for'
      ? constant(`Symbol(${soleString(arg(call, 0))})`)
      : only(allocate(m, call.node, { tag: 'Symbol' })),
  Date: () => TRUTHY_DATA,
  'RegExp URL'(m) {
    mayThrowIfCaught(m);
    return TRUTHY_DATA;
  },
  'Error TypeError RangeError SyntaxError ReferenceError EvalError URIError AggregateError'(m, call) {
    const error = makeError(
      m,
      call.node,
      call.name ?? 'Error',
      call.args[call.name === 'AggregateError' ? 1 : 0] ?? constant(''),
    );
    const isAggregate = call.name === 'AggregateError';
    const options = call.args[isAggregate ? 2 : 1];
    for (const { fields } of atomsOf(error, 'object')) {
      fields.set('stack', SOME_DATA);
      if (options) fields.set('cause', m.read(options, 'cause', call.node));
      if (isAggregate) fields.set('errors', arg(call, 0));
    }
    return error;
  },
});

function bind(_: Machine, { self: target, args: [self = UNDEFINED, ...bound] }: Call): Value {
  const holds = { atoms: [target, self, ...bound].flatMap(({ atoms }) => atoms) };
  return only({
    kind: 'native',
    key: `bound(${[target, self, ...bound].map((value) => ofValue(value, 'exact')).join()})`,
    name: 'bound',
    holds,
    run: (m, call) => m.call(target, { ...call, self, args: [...bound, ...call.args] }),
  });
}

export const FUNCTION_METHODS = handlers({
  bind,
  call: (m, call) =>
    m.call(call.self, { node: call.node, self: arg(call, 0), args: call.args.slice(1), more: call.more }),
  apply: (m, call) => m.call(call.self, { node: call.node, self: arg(call, 0), ...spreadArguments(m, call, 1) }),
});
