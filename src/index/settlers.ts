// A listener can settle a promise through state that it does not hold, such as a module's map of pending requests. The
// names under which the source keeps resolvers tell which listeners may do so.
import { ts } from 'ts-morph';
import type { ExtensionSource } from '../source/extension-source.ts';
import { append, cached } from './cached.ts';
import { indexOf } from './code-index.ts';
import { ownName } from './names.ts';
import { referencesTo } from './references.ts';
import { type Binding, bindingOf, bindingsIn } from './scopes.ts';
import {
  bare,
  type CallNode,
  contains,
  declaredName,
  enclosingFunction,
  hasModifier,
  isAssignment,
  isCallNode,
  isFunctionNode,
  lastName,
  someNode,
  userOf,
  walk,
} from './syntax.ts';
import { typesOf } from './types.ts';

/** The properties of what `Promise.withResolvers` gives. */
const STANDARD = ['resolve', 'reject'];

function usesOfResolvers({ expression, arguments: args }: CallNode): ts.Node[] {
  const executor = lastName(expression) === 'Promise' && args?.[0] && bare(args[0]);
  return executor && isFunctionNode(executor) ? executor.parameters.flatMap(bindingsIn).flatMap(referencesTo) : [];
}

/** The variable or property in which a use puts a resolver, or the function in the executor that calls it. */
function keptAs(use: ts.Node): string | undefined {
  if (ts.isParameter(use)) return declaredName(use);
  const user = userOf(use);
  if (isAssignment(user)) return lastName(user.left);
  if (ts.isPropertyAssignment(user) || ts.isShorthandPropertyAssignment(user)) return declaredName(user);
  const caller = ts.isCallExpression(user) && bare(user.expression) === use ? enclosingFunction(user) : undefined;
  return caller && ownName(caller);
}

/** A resolver that is given to a constructor is kept by that, as a parameter property or where it uses the parameter. */
function passedOn(source: ExtensionSource, use: ts.Node): ts.Node[] {
  const made = userOf(use);
  if (!ts.isNewExpression(made)) return [use];
  const position = made.arguments?.findIndex((given) => bare(given) === use) ?? -1;
  return indexOf(source)
    .classes.filter((type) => ownName(type) === lastName(made.expression))
    .flatMap(({ members }) => members.find(ts.isConstructorDeclaration)?.parameters[position] ?? [])
    .flatMap((parameter) => [parameter, ...bindingsIn(parameter).flatMap(referencesTo)]);
}

const isPrivate = (member: ts.Node): boolean =>
  ts.isMethodDeclaration(member) &&
  (ts.isPrivateIdentifier(member.name) || hasModifier(member, ts.SyntaxKind.PrivateKeyword));

/**
 * A name, and those of the functions beside it that call it, as the methods of a deferred do. A private method stands for its
 * callers. Going further would take in most methods of a service that merely has such a promise.
 */
function withWrappers(use: ts.Node, name: string): string[] {
  const scope = ts.findAncestor(use, ts.isClassLike) ?? use.getSourceFile();
  const [callees, names] = [new Set([name]), new Set([name])];
  for (const callee of callees) {
    walk(scope, (node) => {
      const caller = ts.isCallExpression(node) && lastName(node.expression) === callee && enclosingFunction(node);
      const wrapper = caller && !contains(caller, use) && ownName(caller);
      if (wrapper) names.add(wrapper);
      if (wrapper && isPrivate(caller)) callees.add(wrapper);
      return true;
    });
  }
  return [...names];
}

/** The names of what settles a promise when it is called, each with the files that make such promises. */
const settlersOf = cached((source: ExtensionSource): Map<string, ts.SourceFile[]> => {
  const calls = [...(indexOf(source).calls.get('Promise') ?? [])];
  for (const file of source.modelFiles()) walk(file, (node) => void (isCallNode(node) && calls.push(node)));
  const settlers = new Map<string, ts.SourceFile[]>();
  for (const use of calls.flatMap(usesOfResolvers).flatMap((one) => passedOn(source, one))) {
    const name = keptAs(use);
    for (const one of name ? withWrappers(use, name) : []) append(settlers, one, use.getSourceFile());
  }
  for (const call of indexOf(source).calls.get('withResolvers') ?? [])
    for (const one of STANDARD.flatMap((name) => withWrappers(call, name))) append(settlers, one, call.getSourceFile());
  return settlers;
});

function isPackageOrGlobal(source: ExtensionSource, binding: Binding | undefined): boolean {
  if (!binding || !(ts.isNamespaceImport(binding) || ts.isImportClause(binding))) return !binding;
  const from = ts.findAncestor(binding, ts.isImportDeclaration)?.moduleSpecifier;
  return !(from && ts.isStringLiteral(from) && source.resolveImport(from.text, binding.getSourceFile()));
}

/** A type with more implementers, such as that of disposables, says little of the receiver. */
const MAX_IMPLEMENTERS = 8;

function isSettler(source: ExtensionSource, callee: ts.Node): boolean {
  const name = lastName(callee) ?? '';
  const files = settlersOf(source).get(name) ?? [];
  if (ts.isIdentifier(callee)) {
    // A local one is among the values that the caller holds.
    const binding = files.length > 0 ? bindingOf(callee) : undefined;
    if (!binding || enclosingFunction(binding)) return false;
    return ts.isImportSpecifier(binding) || files.includes(callee.getSourceFile());
  }
  if (!ts.isPropertyAccessExpression(callee)) return false;
  const receiver = bare(callee.expression);
  if (ts.isIdentifier(receiver) && isPackageOrGlobal(source, bindingOf(receiver))) return false;
  if (STANDARD.includes(name) || files.length === 0) return STANDARD.includes(name);
  const origin = typesOf(source).member(callee);
  if (origin.kind !== 'project') return origin.kind === 'untyped';
  const { implementers } = origin;
  if (implementers.length > MAX_IMPLEMENTERS) return false;
  return implementers.length === 0 || implementers.some((one) => files.includes(one.getSourceFile()));
}

/** A function value has only its syntax, which does not lead to its extension. */
const owners = new WeakMap<ts.SourceFile, ExtensionSource>();

export function indexSettlers(source: ExtensionSource): void {
  for (const file of [...source.files, ...source.modelFiles()]) owners.set(file, source);
}

/** Whether a function calls a resolver that is kept elsewhere, or a function that wraps one. */
export const callsSettler = cached((node: ts.Node): boolean => {
  const source = owners.get(node.getSourceFile());
  return !!source && someNode(node, (inner) => ts.isCallExpression(inner) && isSettler(source, bare(inner.expression)));
});
