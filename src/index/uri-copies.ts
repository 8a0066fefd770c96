import { ts } from 'ts-morph';
import { cached } from './cached.ts';
import { isPlainData } from './declared-types.ts';
import { declaredName, hasModifier, isStatic } from './syntax.ts';

const FACTORIES = ['file', 'parse', 'from'];
const PARTS = ['scheme', 'path'];
const METHODS = ['with', 'fsPath', 'toString', 'toJSON'];

/**
 * Whether a class is a copy of VS Code's `Uri`, which code that also runs without VS Code brings along. It has the same
 * factories, parts and methods, and no further member whose code would be missed.
 */
export const isCopyOfUri = cached((node: ts.Node): boolean => {
  if (!ts.isClassLike(node) || node.heritageClauses?.some(({ token }) => token === ts.SyntaxKind.ExtendsKeyword))
    return false;
  const functions = node.members.filter(
    (member) =>
      ts.isMethodDeclaration(member) || ts.isAccessor(member) || (member as ts.PropertyDeclaration).initializer,
  );
  const namesOf = (ofClass: boolean): string[] =>
    functions.filter((member) => isStatic(member) === ofClass).flatMap((member) => declaredName(member) ?? []);
  const [statics, methods] = [namesOf(true), namesOf(false)];
  const fields = node.members
    .flatMap((member): readonly ts.Node[] => (ts.isConstructorDeclaration(member) ? member.parameters : [member]))
    .filter((one) => ts.isPropertyDeclaration(one) || ts.isParameterPropertyDeclaration(one, one.parent));
  return (
    PARTS.every((name) => fields.some((field) => declaredName(field) === name)) &&
    fields.every(({ type }) => type && isPlainData(type)) &&
    FACTORIES.every((name) => statics.includes(name)) &&
    methods.includes('with') &&
    methods.every((name) => METHODS.includes(name)) &&
    !functions.some((member) => hasModifier(member, ts.SyntaxKind.AsyncKeyword))
  );
});
