import { ts } from 'ts-morph';
import { bare, declaredName, isFunctionNode, isStatic } from '../../index/syntax.ts';
import { record } from '../machine/heap.ts';
import type { Machine } from '../machine/machine.ts';
import { atomsOf, constant, filter, isCallable, native, only, UNDEFINED } from '../values/make.ts';
import type { Closure, Obj, Value } from '../values/value.ts';
import { prototypeOf } from './members.ts';
import { closureOf } from './variables.ts';

const orElse = (value: Value, otherwise: Value): Value => (value.atoms.length > 0 ? value : otherwise);

/** A package's decorator is taken to leave what it decorates as it is. The first in the list is applied first. */
function ownDecorators(m: Machine, node: ts.HasDecorators): ts.Node[] {
  const written = (ts.getDecorators(node) ?? []).map(({ expression }) => bare(expression)).toReversed();
  return written.filter(
    (one) => atomsOf(m.evaluate(ts.isCallExpression(one) ? one.expression : one), 'function').length > 0,
  );
}

/** The older form takes a key and a descriptor. The standard one takes the member, and perhaps a context. */
function isStandard({ node: { parameters } }: Closure): boolean {
  const [, second, third] = parameters;
  const isKey =
    second?.type !== undefined && !ts.isTypeReferenceNode(second.type) && second.type.kind !== ts.SyntaxKind.AnyKeyword;
  return !third && !isKey && !parameters.some(({ dotDotDotToken }) => dotDotDotToken);
}

function callStandard(m: Machine, decorator: Value, node: ts.Node, member: ts.Node, subject: Value): Value {
  const context = record(m, node, {
    name: constant(declaredName(member)),
    kind: constant(ts.isMethodDeclaration(member) ? 'method' : 'field'),
    addInitializer: native('addInitializer', () => UNDEFINED),
  });
  return filter(m.call(decorator, { node, self: UNDEFINED, args: [subject, context] }), isCallable);
}

export function decorateMethod(m: Machine, type: Obj, member: ts.Node, node: ts.Node, method: Value): Value {
  const decorator = m.evaluate(node);
  if (atomsOf(decorator, 'function').some(isStandard))
    return orElse(callStandard(m, decorator, node, member, method), method);
  const target = only(isStatic(member) ? type : prototypeOf(m, type));
  const given = record(m, node, { value: method });
  const returned = m.call(decorator, { node, self: UNDEFINED, args: [target, constant(declaredName(member)), given] });
  const descriptor = orElse({ atoms: atomsOf(returned, 'object') }, given);
  const getter = filter(m.read(descriptor, 'get', node), isCallable);
  if (getter.atoms.length === 0) return m.read(descriptor, 'value', node);
  return native('decorated', (inner, call) => inner.call(inner.call(getter, { ...call, args: [] }), call), getter);
}

export const decorate = (m: Machine, type: Obj, member: ts.MethodDeclaration, method: Value): Value =>
  ownDecorators(m, member).reduce((inner: Value, node) => decorateMethod(m, type, member, node, inner), method);

/** What the standard decorators of a field make of its first value. */
export function decorateField(m: Machine, member: ts.PropertyDeclaration, initial: Value): Value {
  return ownDecorators(m, member).reduce((value: Value, node) => {
    const decorator = m.evaluate(node);
    const change =
      atomsOf(decorator, 'function').some(isStandard) && callStandard(m, decorator, node, member, UNDEFINED);
    return change && change.atoms.length > 0 ? m.call(change, { node, self: m.frame.self, args: [value] }) : value;
  }, initial);
}

/** Runs a class's decorators and those of its methods, since they may register it. It gives the class that results. */
export function applyDecorators(m: Machine, type: Obj, node: ts.ClassLikeDeclaration): Value {
  for (const member of node.members) {
    if (ts.isMethodDeclaration(member) && isFunctionNode(member) && type.definition)
      decorate(m, type, member, closureOf(member, type.definition.captured, type));
  }
  return ownDecorators(m, node).reduce((inner: Value, decorator) => {
    const returned = m.call(m.evaluate(decorator), { node: decorator, self: UNDEFINED, args: [inner] });
    return orElse(
      filter(returned, (atom) => atom.kind === 'object' && atom.definition !== undefined),
      inner,
    );
  }, only(type));
}
