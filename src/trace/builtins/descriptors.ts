// Properties that are defined by a descriptor, and prototypes that are set by hand.

import type { ts } from 'ts-morph';
import { canBeCalled } from '../calls/call-value.ts';
import { allocate, CONTENTS, changed } from '../machine/heap.ts';
import type { Machine } from '../machine/machine.ts';
import { asGetter } from '../objects/members.ts';
import { propertiesOf } from '../objects/properties.ts';
import { writeKeyed } from '../syntax/assignment.ts';
import { join } from '../values/join.ts';
import { setterOf } from '../values/keys.ts';
import { truthOf } from '../values/logic.ts';
import {
  atomsOf,
  constant,
  filter,
  isCallable,
  NEVER,
  only,
  SOME_DATA,
  soleString,
  UNDEFINED,
} from '../values/make.ts';
import type { Value } from '../values/value.ts';
import { arg, handlers } from './table.ts';

function define(m: Machine, target: Value, key: Value, descriptor: Value, node: ts.Node): void {
  const [get, set] = ['get', 'set'].map((name) => filter(m.read(descriptor, name, node), canBeCalled)) as [
    Value,
    Value,
  ];
  writeKeyed(m, target, key, get.atoms.length > 0 ? asGetter(get) : m.read(descriptor, 'value', node), node);
  const name = soleString(key);
  if (name !== undefined && set.atoms.some(isCallable))
    for (const { fields } of atomsOf(target, 'object')) fields.set(setterOf(name), set);
}

function defineAll(m: Machine, target: Value, descriptors: Value, node: ts.Node): Value {
  const { known, others } = propertiesOf(m, descriptors, node);
  for (const [name, { value }] of known) define(m, target, constant(name), value, node);
  if (others.atoms.length > 0) define(m, target, SOME_DATA, others, node);
  return target;
}

function inherit(m: Machine, heirs: Value, parent: Value): Value {
  // An instance keeps its class: errors set the prototype that they have.
  for (const heir of atomsOf(heirs, 'object').filter(({ instanceOf, definition }) => !instanceOf && !definition)) {
    if (truthOf(parent) === false || parent.atoms.includes(heir)) continue;
    heir.spread = join(heir.spread ?? NEVER, parent);
    for (const name of [CONTENTS, ...(heir.readers?.keys() ?? [])]) changed(m, heir, name);
  }
  return heirs;
}

export const DESCRIPTOR_FUNCTIONS = handlers({
  'Object.defineProperty Reflect.defineProperty'(m, call) {
    define(m, arg(call, 0), arg(call, 1), arg(call, 2), call.node);
    return arg(call, 0);
  },
  'Object.defineProperties': (m, call) => defineAll(m, arg(call, 0), arg(call, 1), call.node),
  'Object.create'(m, call) {
    const made = only(allocate(m, call.node, { spread: truthOf(arg(call, 0)) === false ? undefined : arg(call, 0) }));
    return defineAll(m, made, arg(call, 1), call.node);
  },
  'Object.setPrototypeOf Reflect.setPrototypeOf': (m, call) => inherit(m, arg(call, 0), arg(call, 1)),
  'node:util.inherits'(m, call) {
    inherit(m, m.read(arg(call, 0), 'prototype', call.node), m.read(arg(call, 1), 'prototype', call.node));
    return UNDEFINED;
  },
});
