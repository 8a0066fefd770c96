// What the source does to an object, listed by each name that the object has.
import { ts } from 'ts-morph';
import type { ExtensionSource } from '../source/extension-source.ts';
import { append, cached } from './cached.ts';
import { indexOf, type Write } from './code-index.ts';
import { ownName } from './names.ts';
import { bindingOf } from './scopes.ts';
import {
  bare,
  type CallNode,
  declaredName,
  enclosingFunction,
  type FunctionNode,
  isAssignment,
  isCallNode,
  isFunctionNode,
  lastName,
  userOf,
  walk,
} from './syntax.ts';
import { typesOf } from './types.ts';

/** `a.b().c`, `a.b` and `a` for `a.b().c()`. */
export function chainOf(expression: ts.Node): ts.Node[] {
  const node = bare(expression);
  if (ts.isCallExpression(node) || ts.isAwaitExpression(node)) return chainOf(node.expression);
  const isAccess = ts.isPropertyAccessExpression(node) || ts.isElementAccessExpression(node);
  return isAccess ? [node, ...chainOf(node.expression)] : [node];
}

/** All calls, by each name on the way to the callee. */
export const callsOn = cached((source: ExtensionSource): Map<string, Write[]> => {
  const byName = new Map<string, Write[]>();
  for (const node of [...indexOf(source).calls.values()].flat()) {
    if (!ts.isCallExpression(node)) continue;
    for (const target of chainOf(node.expression)) append(byName, lastName(target) ?? '', { target, node });
  }
  return byName;
});

/** The variable that is given a part of an object, as `hooks` is in `const hooks = client.hooks`. */
function variableOfPart(use: ts.Node): ts.Node | undefined {
  let user = userOf(use);
  if (!ts.isPropertyAccessExpression(user)) return undefined;
  while (ts.isPropertyAccessExpression(user)) user = userOf(user);
  return ts.isVariableDeclaration(user) ? user : undefined;
}

/** The places where a name is read as a whole value, or to give a part of it a name. */
export const usesAsValue = cached((source: ExtensionSource): Map<string, Write[]> => {
  const { mentions, reads } = indexOf(source);
  const usesOf = (name: string, all: ts.Node[]): Write[] =>
    [...(mentions.get(name) ?? []), ...all.filter(variableOfPart)].map((node) => ({ target: node, node }));
  return new Map([...reads].map(([name, all]) => [name, usesOf(name, all)]));
});

/** The places where a name is read at all. */
export const readsByName = cached(
  (source: ExtensionSource): Map<string, Write[]> =>
    new Map([...indexOf(source).reads].map(([name, nodes]) => [name, nodes.map((node) => ({ target: node, node }))])),
);

/**
 * What is assigned to a property, also by a function of `Object`, by each name on the way to it: `f` is under `client` for
 * `client.hooks.login = f`.
 */
export const assignedInto = cached((source: ExtensionSource): Map<string, Write[]> => {
  const byName = new Map<string, Write[]>();
  for (const { node } of [...indexOf(source).assignments.values()].flat()) {
    if (!isAssignment(node)) continue;
    for (const target of chainOf(node.left).slice(1))
      append(byName, lastName(target) ?? '', { target, node: node.right });
  }
  for (const call of ['assign', 'defineProperty', 'defineProperties'].flatMap(
    (name) => indexOf(source).calls.get(name) ?? [],
  )) {
    const [into, ...records] = call.arguments ?? [];
    if (!into || lastName(chainOf(call.expression).at(-1) ?? call) !== 'Object') continue;
    for (const target of chainOf(into))
      for (const node of records) append(byName, lastName(target) ?? '', { target, node });
  }
  return byName;
});

const { SyntaxKind: Kind } = ts;
const CHOICES = [Kind.QuestionQuestionToken, Kind.BarBarToken];

/** As `made ??= new Queue()` and `given ?? shared` do. */
export const passesOn = (user: ts.Node): boolean =>
  isAssignment(user) ||
  ts.isConditionalExpression(user) ||
  (ts.isBinaryExpression(user) && CHOICES.includes(user.operatorToken.kind));

/** The expressions that a literal holds, or that a choice gives one of. */
export function partsCarriedBy(node: ts.Node): readonly ts.Node[] {
  if (ts.isObjectLiteralExpression(node)) return node.properties;
  if (ts.isArrayLiteralExpression(node)) return node.elements;
  if (ts.isConditionalExpression(node)) return [node.whenTrue, node.whenFalse];
  if (ts.isBinaryExpression(node)) return passesOn(node) ? [node.left, node.right] : [];
  if (ts.isPropertyAssignment(node)) return [node.initializer];
  if (ts.isShorthandPropertyAssignment(node)) return [node.name];
  return ts.isSpreadAssignment(node) || ts.isSpreadElement(node) ? [node.expression] : [];
}

/** The names that a declaration gives: its own, or those of its pattern. */
function namesIn(declaration: ts.Node): ts.Node[] {
  const { name } = declaration as ts.VariableDeclaration;
  return name && 'elements' in name ? name.elements.filter(ts.isBindingElement).flatMap(namesIn) : [declaration];
}

export function parameterFor(source: ExtensionSource, use: ts.Node): ts.ParameterDeclaration | undefined {
  const user = userOf(use);
  const index = isCallNode(user) ? (user.arguments?.findIndex((part) => bare(part) === use) ?? -1) : -1;
  const parameter =
    index >= 0 && source.checker().getResolvedSignature(user as CallNode)?.declaration?.parameters[index];
  return parameter && ts.isParameter(parameter) && !parameter.getSourceFile().isDeclarationFile ? parameter : undefined;
}

/** What a property of a record that is passed to the extension's own function is called there. */
function passedAs(source: ExtensionSource, property: ts.ObjectLiteralElementLike): ts.Node[] {
  const [parameter, name] = [parameterFor(source, property.parent), declaredName(property)];
  if (!parameter || !name) return [];
  if (ts.isObjectBindingPattern(parameter.name))
    return parameter.name.elements.filter((one) => (one.propertyName ?? one.name).getText() === name).flatMap(namesIn);
  const type = source.checker().getTypeAtLocation(parameter).getNonNullableType();
  return type.getProperty(name)?.declarations?.filter(ts.isPropertySignature) ?? [];
}

/** The parameter, variable, property or function that has the value of an expression next. */
function aliasOf(source: ExtensionSource, use: ts.Node): ts.Node[] {
  const [user, variable] = [userOf(use), ts.isCallExpression(use) ? undefined : variableOfPart(use)];
  if (variable) return namesIn(variable);
  if (ts.isAwaitExpression(user) || passesOn(user)) return aliasOf(source, user);
  if (ts.isVariableDeclaration(user)) return namesIn(user);
  if (ts.isPropertyDeclaration(user) || ts.isArrowFunction(user)) return [user];
  if (ts.isReturnStatement(user)) return [enclosingFunction(user) ?? user];
  if (ts.isPropertyAssignment(user) || ts.isShorthandPropertyAssignment(user)) return passedAs(source, user);
  if (ts.isForOfStatement(user) && ts.isVariableDeclarationList(user.initializer))
    return user.initializer.declarations.flatMap(namesIn);
  const parameter = parameterFor(source, use);
  return parameter ? namesIn(parameter) : [];
}

const aliasesOf = cached((source: ExtensionSource) => cached((use: ts.Node) => aliasOf(source, use)));

/** The calls that are made on an alias, and the aliases that its value gets in turn. */
const usesOfAlias = cached((source: ExtensionSource) =>
  cached((alias: ts.Node): { calls: ts.Node[]; further: ts.Node[] } => {
    const { calls, mentions } = indexOf(source);
    const name = ts.isBindingElement(alias) || ts.isPropertySignature(alias) ? declaredName(alias) : ownName(alias);
    if (!name) return { calls: [], further: [] };
    const isFunction = isFunctionNode(alias) && !ts.isGetAccessor(alias);
    const means = (use: ts.Node): boolean => {
      if (ts.isIdentifier(use) && !isFunction) return bindingOf(use) === alias;
      const isMember = ts.isClassElement(alias) || ts.isPropertySignature(alias);
      if (!isFunction && !isMember && !ts.isParameterPropertyDeclaration(alias, alias.parent)) return false;
      const checker = source.checker();
      const symbol = checker.getSymbolAtLocation(bare(use));
      const { declarations = [] } =
        (symbol && symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol) ?? {};
      return declarations.some((one) => one === alias || (isFunction && one === userOf(alias)));
    };
    const own: ts.Node[] = isFunction ? (calls.get(name) ?? []).filter(({ expression }) => means(expression)) : [];
    const made = (callsOn(source).get(name) ?? [])
      .filter(({ target, node }) => !own.includes(node) && means(target))
      .filter((call) => !visitsList(source, call));
    const passed = isFunction ? own : (mentions.get(name) ?? []).filter(means);
    return { calls: made.map(({ node }) => node), further: passed.flatMap(aliasesOf(source)) };
  }),
);

/** Whether lists have a method of this name, other than one that keeps its argument. */
export const isListMethod = (name: string): boolean => name in Array.prototype && name !== 'push' && name !== 'unshift';

/** The callback of a call such as `list.forEach(f)`. */
function visitorOf(call: ts.Node): FunctionNode | undefined {
  const [first] = (call as ts.CallExpression).arguments;
  const method = lastName((call as ts.CallExpression).expression) ?? '';
  return first && isFunctionNode(first) && isListMethod(method) ? first : undefined;
}

/** Whether a call is made on a name itself, and not on a part or a result of it. */
const isOwn = ({ target, node }: Write): boolean =>
  ts.isPropertyAccessExpression(userOf(target)) && userOf(userOf(target)) === node;

/** A package's object can have a `filter` of its own, so on the alias itself only a type shows that it is a list's. */
function visitsList(source: ExtensionSource, call: Write): boolean {
  if (!visitorOf(call.node)) return false;
  return !isOwn(call) || typesOf(source).member(userOf(call.target) as ts.PropertyAccessExpression).kind !== 'untyped';
}

/** The calls that are made on a value under the other names that it gets from these uses. */
export function callsOnAliases(source: ExtensionSource, uses: Write[], known: ts.Node[] = []): ts.Node[] {
  const aliases = new Set([...known, ...uses.flatMap(({ target }) => aliasesOf(source)(target))]);
  for (const alias of aliases) for (const next of usesOfAlias(source)(alias).further) aliases.add(next);
  return [...aliases].flatMap((alias) => usesOfAlias(source)(alias).calls);
}

/** The calls that a class makes on `this` or `super`. */
export const callsOnThis = cached((type: ts.Node): ts.CallExpression[] => {
  const calls: ts.CallExpression[] = [];
  walk(type, (node) => {
    if (!ts.isCallExpression(node) || !ts.isPropertyAccessExpression(node.expression)) return true;
    const { kind } = bare(node.expression.expression);
    if (kind === Kind.ThisKeyword || kind === Kind.SuperKeyword) calls.push(node);
    return true;
  });
  return calls;
});

/** The calls on what a collection holds, given the calls that begin with the collection and the places that read it. */
export function callsOnEntries(source: ExtensionSource, calls: Write[], reads: Write[]): ts.CallExpression[] {
  const entries = reads.flatMap(({ target }) => {
    const user = userOf(target);
    return ts.isForOfStatement(user) ? target : ts.isElementAccessExpression(user) ? user : [];
  });
  const uses = [...entries, ...calls.filter(isOwn).map(({ node }) => node)].map((node) => ({ target: node, node }));
  const visitors = calls.flatMap(({ node }) => visitorOf(node)?.parameters[0] ?? []);
  const direct = calls.filter((use) => !isOwn(use) && !visitorOf(use.node)).map(({ node }) => node);
  return [...direct, ...callsOnAliases(source, uses, visitors)].filter(ts.isCallExpression);
}
