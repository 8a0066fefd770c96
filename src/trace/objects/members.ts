import { ts } from 'ts-morph';
import { namespaceBlocks } from '../../index/exports.ts';
import { ownName } from '../../index/names.ts';
import { contains, userOf } from '../../index/syntax.ts';
import { typesOf } from '../../index/types.ts';
import { isInModel, modelledBy } from '../../source/code/models.ts';
import { packageOf } from '../../source/code/package-names.ts';
import { noteLateWrite } from '../async/late-writes.ts';
import { partOf } from '../machine/collections.ts';
import { allocate, CONTENTS, changed, grew, observe, readField, writeField } from '../machine/heap.ts';
import type { Machine } from '../machine/machine.ts';
import { tellOfWrite } from '../machine/on-write.ts';
import { note } from '../machine/steps.ts';
import { keep, ownAmong } from '../packages/holding.ts';
import { join, mapAtoms } from '../values/join.ts';
import { onPromises, setterOf } from '../values/keys.ts';
import { atomIsNullish, truthOf } from '../values/logic.ts';
import {
  api,
  atomsOf,
  constant,
  DATA,
  filter,
  isLost,
  LOST,
  NEVER,
  native,
  only,
  range,
  UNDEFINED,
  unknown,
  withOrigin,
} from '../values/make.ts';
import { ofValue } from '../values/signature.ts';
import type { Atom, Closure, Input, Obj, Unknown, Value } from '../values/value.ts';
import { baseOf, findMethod, lineageOf, PACKAGE_PART } from './class-members.ts';
import { readExport, writeExport } from './modules.ts';
import { isListed } from './properties.ts';
import { readThroughTrap, targetOf } from './proxies.ts';
import { patchesOf } from './receivers.ts';
import { staticObject } from './statics.ts';
import { closureOf, methodOf } from './variables.ts';

/** A class can be made to extend itself. */
const MAX_BASES = 50;

const GETTER = '[getter]';

const isGetter = (atom: Atom): boolean =>
  atom.kind === 'function' ? ts.isGetAccessor(atom.node) : atom.kind === 'native' && atom.name === GETTER;

/** Makes a function the getter of the property in which it is stored. */
export const asGetter = (get: Value): Value => native(GETTER, (m, call) => m.call(get, call), get);

function throughGetters(m: Machine, value: Value, self: Value, node: ts.Node): Value {
  if (!value.atoms.some(isGetter)) return value;
  return mapAtoms(value, (atom) => (isGetter(atom) ? m.call(only(atom), { node, self, args: [] }) : only(atom)));
}

/** It is made on first use, and holds only what the code puts there. The methods stay with the class's syntax. */
export function prototypeOf(m: Machine, type: Obj): Obj {
  const { definition, site, lasting, guard } = type;
  const prototype = definition?.prototype ?? { ...allocate(m, site, { instanceOf: type }), lasting, guard };
  if (definition) definition.prototype = prototype;
  return prototype;
}

/** What the code has put on a prototype, unless a subclass declares a method of that name. */
function readFromPrototypes(m: Machine, type: Obj | undefined, name: string, home: Obj | undefined): Value | undefined {
  for (let at = type, depth = 0; at && depth < MAX_BASES; at = at === home ? undefined : baseOf(at), depth++) {
    const prototype = at.definition?.prototype ?? (patchesOf(m, at).length > 0 ? prototypeOf(m, at) : undefined);
    const value = prototype && readField(m, prototype, name);
    if (value) return value;
  }
  return undefined;
}

/** A method or getter that an object gets from a class. */
export function readInherited(
  m: Machine,
  type: Obj | undefined,
  self: Obj,
  name: string,
  node: ts.Node,
): Value | undefined {
  // A private name means the member of the class in which it is written.
  const writer = name[0] === '#' ? lineageOf(type).find(({ site }) => contains(site, node)) : undefined;
  const found = findMethod(writer ?? type, name, 'get', self.definition !== undefined);
  const patched = self.definition ? undefined : readFromPrototypes(m, type, name, found?.home);
  if (patched || !found?.home.definition) return patched && throughGetters(m, patched, only(self), node);
  return throughGetters(m, methodOf(found.node, found.home), only(self), node);
}

/** What a field reads as until it is written. */
export function beforeFirstWrite(m: Machine, object: Obj, name: string, node: ts.Node): Value {
  if (object.spread) return m.read(object.spread, name, node);
  const found = findMethod(object.instanceOf ?? object, name, 'get', object.definition !== undefined);
  return found && ts.isMethodDeclaration(found.node) ? methodOf(found.node, found.home) : UNDEFINED;
}

function readFromClass(m: Machine, type: Obj, name: string, _node: ts.Node): Value | undefined {
  for (const base of lineageOf(baseOf(type))) {
    const value = readField(m, base, name);
    if (value) return value;
  }
  const declaration = type.definition?.node as ts.Node;
  if (name === 'name') return constant(ownName(declaration) ?? '');
  if (name === 'prototype') return only(prototypeOf(m, type));
  const [builtIn] = atomsOf(lineageOf(type).at(-1)?.definition?.base, 'api');
  if (builtIn?.path === 'Promise' && name in Promise) return api(`Promise.${name}`);
  return readExport(m, namespaceBlocks(declaration), name);
}

/** What a base class that is not the extension's own can supply. */
function fromOutsideBase(object: Obj): Value | undefined {
  // What a model leaves out of a class is the package's, unread.
  const { site } = object.instanceOf ?? object;
  if (isInModel(site) && object.tag !== 'Error')
    return unknown({ package: packageOf(modelledBy(site)), stage: 'settled' });
  const base = object.fields.get(PACKAGE_PART) ?? lineageOf(object.instanceOf ?? object).at(-1)?.definition?.base;
  if (!base || object.tag === 'Error') return undefined;
  return mapAtoms(base, (atom) =>
    atom.kind === 'unknown'
      ? partOf({ ...atom, wraps: undefined, stage: 'settled' })
      : atom.kind === 'api'
        ? DATA
        : LOST,
  );
}

/** A getter that is inherited from a record runs on the heir. */
function readFromSpread(m: Machine, spread: Value, heir: Obj, name: string, node: ts.Node): Value {
  const [parent, other] = spread.atoms;
  const held = !other && parent?.kind === 'object' ? readField(m, parent, name) : undefined;
  return held?.atoms.some(isGetter) ? throughGetters(m, held, only(heir), node) : m.read(spread, name, node);
}

function readObject(m: Machine, object: Obj, name: string, node: ts.Node): Value {
  const trapped = object.spread && readThroughTrap(m, object, name, node);
  if (trapped) return trapped;
  const own = (object.live ? m.provided(object, name, node) : undefined) ?? readField(m, object, name);
  if (own) return throughGetters(m, own, only(object), node);
  const { instanceOf, definition, tag, spread, rest } = object;
  if (instanceOf && name === 'constructor') return only(instanceOf);
  const found =
    (instanceOf || definition ? readInherited(m, instanceOf ?? object, object, name, node) : undefined) ??
    (definition ? readFromClass(m, object, name, node) : undefined) ??
    (tag ? m.provided(object, name, node) : undefined) ??
    (spread ? readFromSpread(m, spread, object, name, node) : undefined);
  if (rest && !(found && instanceOf)) return join(found ?? UNDEFINED, rest);
  return (
    found ??
    (instanceOf || definition ? fromOutsideBase(object) : undefined) ??
    (name in Object.prototype ? DATA : UNDEFINED)
  );
}

function readInput(m: Machine, input: Input, name: string, node: ts.Node): Value {
  note(m, node, 'reads-input', name);
  return input.properties.get(name) ?? input.others;
}

const readUnknown = (atom: Unknown, name: string): Value =>
  name === 'length' || name === 'size' ? range(atom.filled ? 1 : 0, Infinity) : partOf(atom);

/** A value that is neither the extension's nor a package's can be the host's, which knows some members by name alone. */
function ofHost(m: Machine, atom: Unknown, name: string, node: ts.Node): Value | undefined {
  if (atom.ofHost || atom.extension) return m.provided(atom, name, node);
  if (atom.lost) return m.host.readByType(m, name, node);
  return atom.package ? undefined : m.host.readProperty(m, atom, name, node);
}

const NEVER_EMPTY = /^(id|uri)$|[a-z]Id$/;

/**
 * An id or a URI that is declared as always there is taken to be, unless it comes from the model or a person. The name
 * proves nothing, so a test that this decides lists the assumption.
 */
function asDeclared(m: Machine, value: Value, name: string, node: ts.Node): Value {
  const isOpen = (atom: Atom): boolean => atom.kind === 'unknown' && atom.truth === undefined;
  if (
    m.run.phase !== 'call' ||
    !NEVER_EMPTY.test(name) ||
    !value.atoms.some(isOpen) ||
    !ts.isPropertyAccessExpression(node)
  )
    return value;
  const isTyped = name !== 'uri' && (value.origin?.about === 'input' || value.origin?.about === 'answer');
  if (isTyped || !isPassedOn(node) || !typesOf(m.world.sourceOf(node)).isAlwaysThere(node)) return value;
  return join(
    filter(value, (atom) => truthOf(only(atom)) === true),
    unknown({ truth: true, defined: true, assumed: true }),
  );
}

/** Only where it goes into an options record can a later test depend on it, which spares the checker elsewhere. */
const isPassedOn = (node: ts.Node): boolean =>
  ts.isPropertyAssignment(userOf(node)) || ts.isVariableDeclaration(userOf(node));

function readFunction(m: Machine, closure: Closure, name: string, node: ts.Node): Value {
  const merged = ts.isFunctionDeclaration(closure.node)
    ? readExport(m, namespaceBlocks(closure.node), name)
    : undefined;
  const provided = merged ?? m.provided(closure, name, node);
  return provided ?? readObject(m, staticObject(m, closure.node, 'prototype'), name, node);
}

export function readAtom(m: Machine, atom: Atom, name: string, node: ts.Node, from: Value): Value {
  switch (atom.kind) {
    case 'object':
      return readObject(m, atom, name, node);
    case 'unknown':
      return ofHost(m, atom, name, node) ?? readUnknown(atom, name);
    case 'input':
      return readInput(m, atom, name, node);
    case 'namespace':
      return readExport(m, atom.blocks, name) ?? UNDEFINED;
    case 'function':
      return readFunction(m, atom, name, node);
    default:
      return atomIsNullish(atom)
        ? NEVER
        : (m.provided(atom, name, node) ?? (atom.kind === 'promise' && from.atoms.length > 1 ? NEVER : UNDEFINED));
  }
}

/** Reading from nothing would throw. It is likelier that the tracer missed a write, so the result is unknown. */
export function readMember(m: Machine, receiver: Value, name: string, node: ts.Node): Value {
  const [first] = receiver.atoms;
  const value =
    first && receiver.atoms.length === 1
      ? withOrigin(readAtom(m, first, name, node, receiver), first.kind === 'input' ? undefined : receiver.origin)
      : mapAtoms(receiver, (atom) => readAtom(m, atom, name, node, receiver));
  return value.atoms.length > 0 || !m.frame.state ? asDeclared(m, value, name, node) : LOST;
}

/** The object that holds the properties of a value, if it can have any. */
export function holderOf(m: Machine, atom: Atom): Obj | undefined {
  if (atom.kind === 'function') return staticObject(m, atom.node, 'prototype');
  return atom.kind === 'object' ? atom : undefined;
}

/** A member that a built-in object, such as `console`, does not have by itself. */
const isAddedToGlobal = (path: string, name: string): boolean =>
  path in globalThis && !(name in Object(Reflect.get(globalThis, path)));

export function writeMember(m: Machine, receiver: Value, name: string, value: Value, node: ts.Node): void {
  const targets = filter(receiver, (atom) => !atomIsNullish(atom)).atoms;
  for (const atom of targets) {
    if (atom.kind === 'api' && atom.path.endsWith('.prototype')) m.world.patches.set(`${atom.path}.${name}`, value);
    if (atom.kind === 'api' && /^global(This)?$/.test(atom.path))
      m.world.patches.set(name, join(m.world.patches.get(name) ?? UNDEFINED, value));
    if (atom.kind === 'api' && isAddedToGlobal(atom.path, name))
      m.world.patches.set(`${atom.path}.${name}`, join(m.world.patches.get(`${atom.path}.${name}`) ?? NEVER, value));
    if (atom.kind === 'promise') m.world.patches.set(onPromises(name), LOST);
    if (atom.kind === 'namespace') writeExport(m, atom.blocks, name, value);
    if (atom.kind === 'input') atom.properties.set(name, join(atom.properties.get(name) ?? atom.others, value));
    if (atom.kind === 'unknown' && atom.holding) keep(m, atom.holding, ownAmong([value]));
    m.frame.writesToUnknown ||= isLost(atom);
    const object = holderOf(m, atom);
    const target = object && targetOf(object);
    if (target) writeMember(m, target, name, value, node);
    if (!object || target) continue;
    const setter = findMethod(object.instanceOf ?? object, name, 'set', object.definition !== undefined);
    const ownSetter = object.instanceOf ? undefined : object.fields.get(setterOf(name));
    if (ownSetter) m.call(ownSetter, { node, self: only(object), args: [value] });
    else if (setter?.home.definition) {
      m.call(closureOf(setter.node, setter.home.definition.captured, setter.home), {
        node,
        self: only(object),
        args: [value],
      });
    } else writeField(m, object, name, value, beforeFirstWrite(m, object, name, node), targets.length === 1);
  }
}

/** A write to a property whose name is not known. */
export function writeAnyMember(m: Machine, object: Obj, value: Value): void {
  for (const target of atomsOf(targetOf(object), 'object')) writeAnyMember(m, target, value);
  for (const name of [...object.fields.keys()].filter(isListed)) writeField(m, object, name, value, UNDEFINED, false);
  noteLateWrite(m, object, CONTENTS);
  tellOfWrite(object, value);
  const old = object.rest ?? NEVER;
  const rest = join(old, value);
  observe(m, object, CONTENTS);
  if (object.rest && ofValue(rest, object.id) === ofValue(old, object.id)) return;
  object.rest = rest;
  grew(m, object);
  for (const name of [CONTENTS, ...(object.readers?.keys() ?? [])]) changed(m, object, name);
}
