import { ts } from 'ts-morph';
import { cached } from './cached.ts';
import { declaredName, hasModifier, isStatic } from './syntax.ts';

const FACTORIES = ['file', 'parse', 'from'];
const METHODS = ['with', 'fsPath', 'toString', 'toJSON'];

/**
 * Whether a class is a copy of VS Code's `Uri`, which code that also runs without VS Code brings along. It has the same
 * factories and the same methods, and no further method whose code would be missed.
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
  return (
    FACTORIES.every((name) => statics.includes(name)) &&
    methods.includes('with') &&
    methods.every((name) => METHODS.includes(name)) &&
    !functions.some((member) => hasModifier(member, ts.SyntaxKind.AsyncKeyword))
  );
});
