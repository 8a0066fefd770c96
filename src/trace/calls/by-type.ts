import { ts } from 'ts-morph';
import { indexOf } from '../../index/code-index.ts';
import { bare, isCallNode, isLetGo } from '../../index/syntax.ts';
import { type Implementer, typesOf } from '../../index/types.ts';
import { collection } from '../machine/collections.ts';
import type { Call, Machine } from '../machine/machine.ts';
import { ofDeclaration } from '../packages/declared.ts';
import { joinAll } from '../values/join.ts';
import { only, unknown } from '../values/make.ts';
import type { Atom, Unknown, Value } from '../values/value.ts';

/** Whether a value that is not known can be one of the extension's own objects. A container hands those out. */
export const mayBeOwn = (atom: Atom): atom is Unknown =>
  atom.kind === 'unknown' && (atom.lost === true || atom.package !== undefined) && atom.truth !== false;

/** The objects that a receiver can be, by its declared type, if that type is the extension's own. */
export function implementersOf(m: Machine, access: ts.PropertyAccessExpression, most = Infinity): Value | undefined {
  const origin = typesOf(m.world.sourceOf(access)).member(access);
  if (origin.kind !== 'project' || origin.implementers.length > most) return undefined;
  return joinAll(origin.implementers.map((node) => m.instancesOf(node)));
}

const MAX_FAN_OUT = 24;

/**
 * A type that most classes have, or that is one method, as that of disposables is, says little of the receiver. A call
 * that takes nothing and need give nothing then goes only to the classes that can be waited for.
 */
function slowImplementers(
  m: Machine,
  access: ts.PropertyAccessExpression,
  call: Call,
  all: Implementer[],
): Value | undefined {
  const types = typesOf(m.world.sourceOf(access));
  if (all.length <= 1 || call.args.length > 0 || call.more || !types.mayBeVoid(call.node)) return undefined;
  if (all.length <= MAX_FAN_OUT && !types.hasOneMember(access.expression)) return undefined;
  if (!isLetGo(call.node) && types.shape(call.node) === 'promise') return undefined;
  const slow = isLetGo(call.node) ? [] : all.filter((one) => types.givesPromise(one, access.name.text));
  return joinAll([unknown({}), ...slow.map((one) => m.instancesOf(one))]);
}

/** A list of services, such as a container's `getAll` gives, that is searched for one of them. */
function asServiceList(m: Machine, access: ts.PropertyAccessExpression): Value | undefined {
  return access.name.text === 'find' || access.name.text === 'filter' ? servicesIn(m, access.expression) : undefined;
}

/** The objects that a list of unknown value can hold, going by the declared type of its elements. */
export function servicesIn(m: Machine, list: ts.Node): Value | undefined {
  const services = typesOf(m.world.sourceOf(list))
    .elements(list)
    .flatMap((node) => m.instancesOf(node).atoms);
  const entries = services.map((service) => ({ value: only(service), sure: false }));
  return entries.length > 0 ? collection(m, list, { entries, open: false }) : undefined;
}

/**
 * What a receiver that is not known stands for in a method call: the extension's objects, something of VS Code's
 * (given as its API path), or an unknown value that is still lost only if the method can be the extension's own.
 */
export function resolveReceiver(m: Machine, atom: Unknown, name: string, call: Call): Value | string {
  const { node } = call;
  const access = isCallNode(node) ? bare(node.expression) : undefined;
  if (!m.run.followsTypes || !access || !ts.isPropertyAccessExpression(access) || access.name.text !== name)
    return only(atom);
  const source = m.world.sourceOf(node);
  const isHeld = indexOf(source).holders.has(name);
  if (!isHeld && !atom.lost && name !== 'find' && name !== 'filter') return only(atom);
  const origin = typesOf(source).member(access);
  if (origin.kind === 'vscode') return origin.path;
  if (origin.kind === 'language') return asServiceList(m, access) ?? unknown({ ...atom, builtIn: true });
  const services = origin.kind === 'untyped' && asServiceList(m, access);
  if (services) return services;
  const declared = origin.kind === 'untyped' && atom.lost && ofDeclaration(m, access.expression);
  if (declared) return declared;
  if (origin.kind === 'untyped' && !atom.lost) return only(atom);
  if (origin.kind === 'untyped') return isHeld || origin.isAny ? only(atom) : unknown({ ...atom, builtIn: true });
  const implementers = slowImplementers(m, access, call, origin.implementers) ?? implementersOf(m, access);
  return implementers?.atoms.length ? implementers : only(atom);
}
