// Applies to long-lived records and collections the writes that reach them under any name.

import { ts } from 'ts-morph';
import {
  type AliasWrite,
  ANY_PART,
  borrowedMutator,
  builtInCalled,
  entryWritesIn,
  fillsFirst,
  REORDERS,
  unnamedWritesIn,
} from '../../index/aliases.ts';
import { append } from '../../index/cached.ts';
import { isAssignment, lastName } from '../../index/syntax.ts';
import { disturb } from '../machine/collections.ts';
import { isLongLived, writeField } from '../machine/heap.ts';
import type { Machine } from '../machine/machine.ts';
import { join } from '../values/join.ts';
import { namesOf } from '../values/keys.ts';
import { atomsOf, DATA, LOST, only, UNDEFINED } from '../values/make.ts';
import type { Obj, Value } from '../values/value.ts';
import { findMethod, lineageOf } from './class-members.ts';
import { keptWorkAt } from './kept-work.ts';
import { writeAnyMember } from './members.ts';
import { patchesOf } from './receivers.ts';
import { isRuledOut } from './ruled-out.ts';
import { assignedBy, isActivationOnly, runsOnlyInActivation, storedBy } from './stored-values.ts';
import { mutationsOf, unnamedWritesTo } from './writes-to.ts';

/** A write, and the field through which it was found. */
interface Found extends AliasWrite {
  holder: Obj;
  field: string;
}

const ADDERS = ['push', 'unshift', 'splice', 'set', 'add', 'fill'];

/** Writes that wait until a field is first read. Most never are. */
const waiting = new WeakMap<Obj, Map<string, Found[]>>();

/** The writes to an instance or a class, from outside it, that name no property. */
const fromOutside = new WeakMap<Obj, Found[]>();

/** The properties that a record gains from writes that have not been taken in yet. */
export const namesStillToCome = (object: Obj): string[] => [...(waiting.get(object)?.keys() ?? [])];

const changeableIn = (m: Machine, value: Value | undefined): Obj[] =>
  atomsOf(value, 'object').filter(
    (atom) => isLongLived(m, atom) && !atom.definition && (atom.contents || !atom.instanceOf),
  );

/** The names that a key can be, if all are known. */
function namesAt(m: Machine, key: ts.Node, { holder, field }: Found): string[] | undefined {
  return namesOf(storedBy(m, key, holder, field));
}

function applyCall(m: Machine, target: Obj, write: Found, node: ts.CallExpression): void {
  const [builtIn, method] = [builtInCalled(node), lastName(node.expression) ?? ''];
  const given = (parts: readonly ts.Node[]): Value[] =>
    parts.map((part) => (ts.isSpreadElement(part) ? join(LOST, DATA) : storedBy(m, part, write.holder, write.field)));
  const borrowed = borrowedMutator(node);
  if (fillsFirst(m.world.sourceOf(node), node)) {
    if (target.contents) disturb(m, target);
    else writeAnyMember(m, target, DATA);
  } else if (borrowed && target.contents) m.callMethod(borrowed, { node, self: only(target), args: [LOST, LOST] });
  else if (builtIn)
    m.callApi(builtIn, { node, self: UNDEFINED, args: [only(target), ...given(node.arguments.slice(1))] });
  else if (target.contents && ADDERS.includes(method))
    m.callMethod(method, { node, self: only(target), args: given(node.arguments) });
  else if (target.contents) disturb(m, target);
}

function applyAssignment(m: Machine, target: Obj, write: Found, access: ts.Node): void {
  const name = lastName(access);
  const value = (): Value => assignedBy(m, write, write.holder, write.field);
  if (target.tag === 'Array') {
    disturb(m, target);
    if (name === undefined && isAssignment(write.node))
      m.callMethod('push', { node: write.node, self: only(target), args: [value()] });
    return;
  }
  const names =
    name === undefined ? namesAt(m, (access as ts.ElementAccessExpression).argumentExpression, write) : [name];
  if (!names) writeAnyMember(m, target, value());
  for (const each of names ?? []) writeField(m, target, each, value(), UNDEFINED, false);
}

/** Sorting is not what fills a list. */
const onlyReorders = ({ node }: AliasWrite): boolean =>
  ts.isCallExpression(node) && REORDERS.has(lastName(node.expression) ?? '');

function apply(m: Machine, target: Obj, write: Found): void {
  const [part, ...path] = write.path;
  if (part === undefined && onlyReorders(write) && (target.contents?.entries.length ?? 0) < 2) return;
  const name = part ?? (write.target && !target.contents ? lastName(write.target) : undefined);
  if (part === ANY_PART) {
    for (const { value } of target.contents?.entries ?? [])
      for (const inner of changeableIn(m, value)) apply(m, inner, { ...write, path });
    for (const field of [...target.fields.keys()]) apply(m, target, { ...write, path: [field, ...path] });
  } else if (name !== undefined && !target.completed?.has(name)) {
    const byName = waiting.get(target) ?? new Map<string, Found[]>();
    waiting.set(target, byName);
    append(byName, name, write);
  } else if (part !== undefined) {
    for (const inner of changeableIn(m, target.fields.get(part))) apply(m, inner, { ...write, path });
  } else if (write.target) applyAssignment(m, target, write, write.target);
  else {
    if (target.contents?.entries.length === 0) target.contents = { entries: [], open: true };
    applyCall(m, target, write, write.node as ts.CallExpression);
  }
}

/** What `this[key] = value` or `Object.assign(this, patch)` can put into one field of an instance. */
function takeInUnnamed(m: Machine, object: Obj, name: string, write: Found): void {
  const { node, target } = write;
  const store = (value: Value): void => writeField(m, object, name, value, UNDEFINED, false);
  if (target) {
    const names = ts.isElementAccessExpression(target)
      ? namesAt(m, target.argumentExpression, write)
      : [lastName(target)];
    if (!names || names.includes(name)) store(assignedBy(m, write, object, name));
  } else if (builtInCalled(node as ts.CallExpression) !== 'Object.assign') {
    const [, key] = (node as ts.CallExpression).arguments;
    if (!key || namesAt(m, key, write)?.includes(name) !== false) store(LOST);
  } else {
    for (const source of (node as ts.CallExpression).arguments.slice(1))
      for (const atom of storedBy(m, source, object, name).atoms) {
        const value =
          atom.kind === 'object'
            ? (atom.fields.get(name) ?? atom.rest)
            : atom.kind === 'unknown'
              ? only(atom)
              : undefined;
        if (value) store(value);
      }
  }
}

/** Takes in the writes to a field that do not name it, or that reach its object under another name. */
export function takeInAliasWrites(m: Machine, object: Obj, name: string): void {
  const writes = waiting.get(object)?.get(name) ?? [];
  for (const write of writes.splice(0).sort((a, b) => a.path.length - b.path.length)) apply(m, object, write);
  const { instanceOf: type } = object;
  for (const write of type?.definition?.prototype === object ? patchesOf(m, type) : [])
    if (write.path.length === 0 && !isActivationOnly(m, write.node))
      takeInUnnamed(m, object, name, { ...write, holder: object, field: name });
  if (findMethod(type, name, 'get', false)) return;
  for (const write of fromOutside.get(object) ?? []) takeInUnnamed(m, object, name, write);
  for (const { definition } of lineageOf(object.instanceOf))
    for (const write of definition ? unnamedWritesIn(definition.node) : [])
      if (!isActivationOnly(m, write.node)) takeInUnnamed(m, object, name, { ...write, holder: object, field: name });
}

/** Instances are not followed under other names, as most are services that are passed everywhere. */
function takeInInstanceWrites(m: Machine, holder: Obj, field: string): void {
  const held = atomsOf(holder.fields.get(field), 'object').filter(
    (object) => (object.instanceOf || object.definition) && isLongLived(m, object),
  );
  const toCome = (writes: AliasWrite[]): Found[] =>
    writes.filter(({ node }) => !isActivationOnly(m, node)).map((write) => ({ ...write, holder, field }));
  const writes = held.length > 0 ? toCome(unnamedWritesTo(m, holder, field)) : [];
  for (const object of held) {
    if (writes.length > 0) fromOutside.set(object, [...(fromOutside.get(object) ?? []), ...writes]);
    for (const write of writes)
      for (const name of [...(object.completed ?? [])])
        if (!findMethod(object.instanceOf, name, 'get', false)) takeInUnnamed(m, object, name, write);
    for (const { site } of object.contents && object.tag !== 'EventEmitter' ? lineageOf(object.instanceOf) : [])
      for (const write of toCome(entryWritesIn(site))) apply(m, object, write);
  }
}

/** Takes in the changes to the records and collections that a field holds. */
export function takeInMutations(m: Machine, holder: Obj, field: string): void {
  takeInInstanceWrites(m, holder, field);
  const held = changeableIn(m, holder.fields.get(field));
  const writes = held.length > 0 ? mutationsOf(m, holder, field).filter(({ node }) => !isRuledOut(m, node)) : [];
  const toCome = writes.map((write) => {
    const isDone = isActivationOnly(m, write.node);
    return { write, isDone, keptWork: isDone ? undefined : keptWorkAt(m, holder, write.node) };
  });
  // A collection gains its entries before they are changed.
  toCome.sort((a, b) => a.write.path.length - b.write.path.length || Number(!!a.keptWork) - Number(!!b.keptWork));
  for (const { write, isDone, keptWork } of toCome)
    if (!isDone)
      for (const target of held) {
        if (target.contents?.entries.length === 0 && !write.target && write.path.length === 0 && !onlyReorders(write))
          target.contents = { entries: [], open: true };
        if (keptWork) keptWork();
        else apply(m, target, { ...write, holder, field });
      }
    // It adds nothing new to a list, but it can change the length again.
    else if (!write.target && write.path.length === 0 && !onlyReorders(write))
      for (const list of held) if (list.tag === 'Array' && !runsOnlyInActivation(m, write.node)) disturb(m, list);
}
