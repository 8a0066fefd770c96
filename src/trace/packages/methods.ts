// The methods of the instances and classes that a package was handed.

import { ts } from 'ts-morph';
import { indexOf } from '../../index/code-index.ts';
import { declaredName, hasModifier, isFunctionNode, isStatic } from '../../index/syntax.ts';
import { isInModel } from '../../source/code/models.ts';
import type { Machine } from '../machine/machine.ts';
import { findMethod, lineageOf } from '../objects/class-members.ts';
import { methodOf } from '../objects/variables.ts';
import { atomsOf, only, stringsIn } from '../values/make.ts';
import type { Atom, Obj } from '../values/value.ts';
import { isFunction, isGetter, type Kept } from './holding.ts';

/** A package that is given a class can construct it. */
export const instancesAmong = (m: Machine, objects: Obj[]): Obj[] =>
  objects.flatMap((object) => (object.definition ? atomsOf(m.instancesOf(object.site), 'object') : [object]));

export const hasMethod = (object: Obj, name: string): boolean =>
  object.fields.get(name)?.atoms.some((atom) => isFunction(atom) && !isGetter(atom)) ??
  findMethod(object.instanceOf, name, 'get', false) !== undefined;

/** The names in a static list by which a model's class says more about its methods. */
export function listedBy({ instanceOf }: Obj, list: 'calledByPackage' | 'keeps' | 'locks'): string[] {
  const lists = lineageOf(instanceOf).flatMap(({ fields }) => atomsOf(fields.get(list), 'object'));
  return lists.flatMap(({ contents }) => contents?.entries ?? []).flatMap(({ value }) => stringsIn(value));
}

export const isModelled = (object: Obj): boolean => isInModel((object.instanceOf ?? object).site);

function methodNames(object: Obj): string[] {
  if (isModelled(object)) return listedBy(object, 'calledByPackage');
  const declared = lineageOf(object.instanceOf)
    .flatMap(({ definition }) => [...(definition?.node.members ?? [])])
    .filter((member) => ts.isMethodDeclaration(member) && isFunctionNode(member) && !isStatic(member))
    .filter((member) => !hasModifier(member, ts.SyntaxKind.PrivateKeyword))
    .flatMap((member) => declaredName(member) ?? []);
  const names = new Set([...declared, ...object.fields.keys()]);
  return [...names].filter((name) => !/^[#[]/.test(name) && hasMethod(object, name));
}

/** The getters of an instance or a record that code outside it can read, with their names. */
function gettersOf(object: Obj): { name: string; callee: Atom }[] {
  if (isModelled(object)) return [];
  const inherited = lineageOf(object.instanceOf).flatMap((home) =>
    (home.definition?.node.members.filter(ts.isGetAccessor) ?? [])
      .filter((member) => !hasModifier(member, ts.SyntaxKind.PrivateKeyword))
      .filter((member) => findMethod(object.instanceOf, declaredName(member) ?? '', 'get', false)?.node === member)
      .flatMap((member) => methodOf(member, home).atoms),
  );
  const own = [...object.fields.values()].flatMap(({ atoms }) => atoms.filter(isGetter));
  return atomsOf({ atoms: [...own, ...inherited] }, 'function')
    .map((callee) => ({ name: declaredName(callee.node) ?? '', callee }))
    .filter(({ name }) => !name.startsWith('#'));
}

export interface Method extends Kept {
  /** It is there for the package to call: the extension never does, or its class derives from one of a package. */
  isForPackage: boolean;
}

export function methodsOf(m: Machine, self: Obj, node: ts.Node): Method[] {
  const { calls, reads } = indexOf(m.world.sourceOf(self.site));
  const base = lineageOf(self.instanceOf).at(-1)?.definition?.base;
  const isDerived = atomsOf(base, 'unknown').some((atom) => atom.package);
  const isStanding = (self.lasting ?? 0) > 0;
  const getters = gettersOf(self).map(({ name, callee }) => ({
    callee,
    self,
    isStanding,
    isForPackage: isDerived || !(reads.get(name)?.some(ts.isPropertyAccessExpression) || calls.has(name)),
  }));
  const methods = methodNames(self).flatMap((name) =>
    m
      .read(only(self), name, node)
      .atoms.filter(isFunction)
      .map((callee) => ({
        callee,
        self,
        isStanding,
        isForPackage: isDerived || isModelled(self) || !calls.has(name),
      })),
  );
  return [...methods, ...getters];
}
