import { ts } from 'ts-morph';
import { cached } from '../../index/cached.ts';
import { ownName } from '../../index/names.ts';
import { declaredName, type FunctionNode, isFunctionNode, isStatic, lastName } from '../../index/syntax.ts';
import { atomsOf } from '../values/make.ts';
import type { Obj } from '../values/value.ts';

/** The field that holds what a base class from an unread package has built. */
export const PACKAGE_PART = '[package]';

export type MemberKind = 'get' | 'set';
const keyOf = (name: string, kind: MemberKind, onClass: boolean): string =>
  `${onClass ? 'static ' : ''}${kind} ${name}`;

/** `[Symbol.iterator]` and its like, spelled as a computed key with that value is. */
export function wellKnownSymbolOf({ name }: ts.ClassElement): string | undefined {
  const key = name && ts.isComputedPropertyName(name) ? name.expression : undefined;
  const isSymbol = key && ts.isPropertyAccessExpression(key) && lastName(key.expression) === 'Symbol';
  return isSymbol ? `[Symbol.${key.name.text}]` : undefined;
}

const methodsOf = cached((node: ts.ClassLikeDeclaration): Map<string, FunctionNode> => {
  const methods = new Map<string, FunctionNode>();
  for (const member of node.members) {
    const name = declaredName(member) ?? wellKnownSymbolOf(member);
    if (name && isFunctionNode(member))
      methods.set(keyOf(name, ts.isSetAccessor(member) ? 'set' : 'get', isStatic(member)), member);
  }
  return methods;
});

export const methodNamesOf = (node: ts.ClassLikeDeclaration): string[] =>
  node.members.flatMap((member) => (isFunctionNode(member) && !isStatic(member) && declaredName(member)) || []);

export const baseOf = (type: Obj): Obj | undefined =>
  atomsOf(type.definition?.base, 'object').find(({ definition }) => definition);

/** A class, and those that it extends. */
export function lineageOf(type: Obj | undefined): Obj[] {
  const lineage: Obj[] = [];
  for (let at = type; at && !lineage.includes(at); at = baseOf(at)) lineage.push(at);
  return lineage;
}

export function findMethod(
  type: Obj | undefined,
  name: string,
  kind: MemberKind,
  onClass: boolean,
): { node: FunctionNode; home: Obj } | undefined {
  const key = keyOf(name, kind, onClass);
  for (const home of lineageOf(type)) {
    const node = home.definition && methodsOf(home.definition.node).get(key);
    if (node) return { node, home };
  }
  return undefined;
}

export const classNameOf = (object: Obj): string | undefined => {
  const node = object.instanceOf?.definition?.node ?? object.definition?.node;
  return node && ownName(node);
};
