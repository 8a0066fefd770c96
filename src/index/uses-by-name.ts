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
  enclosingFunction,
  isAssignment,
  isCallNode,
  isFunctionNode,
  lastName,
  userOf,
} from './syntax.ts';

/** `a.b().c`, `a.b` and `a` for `a.b().c()`. */
export function chainOf(expression: ts.Node): ts.Node[] {
  const node = bare(expression);
  if (ts.isCallExpression(node) || ts.isAwaitExpression(node)) return chainOf(node.expression);
  return ts.isPropertyAccessExpression(node) ? [node, ...chainOf(node.expression)] : [node];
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

/** The places where a name is read as a whole value. */
export const usesAsValue = cached(
  (source: ExtensionSource): Map<string, Write[]> =>
    new Map(
      [...indexOf(source).mentions].map(([name, nodes]) => [name, nodes.map((node) => ({ target: node, node }))]),
    ),
);

/** What is assigned to a property, by each name on the way to it: `f` is under `client` for `client.hooks.login = f`. */
export const assignedInto = cached((source: ExtensionSource): Map<string, Write[]> => {
  const byName = new Map<string, Write[]>();
  for (const { node } of [...indexOf(source).assignments.values()].flat()) {
    if (!isAssignment(node)) continue;
    for (const target of chainOf(node.left).slice(1))
      append(byName, lastName(target) ?? '', { target, node: node.right });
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

/** The parameter, variable or function that has the value of an expression next. */
function aliasOf(source: ExtensionSource, use: ts.Node): ts.Node[] {
  const user = userOf(use);
  if (ts.isAwaitExpression(user) || passesOn(user)) return aliasOf(source, user);
  if (ts.isVariableDeclaration(user) || ts.isPropertyDeclaration(user) || ts.isArrowFunction(user)) return [user];
  if (ts.isReturnStatement(user)) return [enclosingFunction(user) ?? user];
  const index = isCallNode(user) ? (user.arguments?.findIndex((part) => bare(part) === use) ?? -1) : -1;
  const parameter =
    index >= 0 && source.checker().getResolvedSignature(user as CallNode)?.declaration?.parameters[index];
  return parameter && !parameter.getSourceFile().isDeclarationFile ? [parameter] : [];
}

const aliasesOf = cached((source: ExtensionSource) => cached((use: ts.Node) => aliasOf(source, use)));

/** The calls that are made on an alias, and the aliases that its value gets in turn. */
const usesOfAlias = cached((source: ExtensionSource) =>
  cached((alias: ts.Node): { calls: ts.Node[]; further: ts.Node[] } => {
    const { calls, mentions } = indexOf(source);
    const name = ownName(alias);
    if (!name) return { calls: [], further: [] };
    const isFunction = isFunctionNode(alias) && !ts.isGetAccessor(alias);
    const means = (use: ts.Node): boolean => {
      if (ts.isIdentifier(use) && !isFunction) return bindingOf(use) === alias;
      if (!isFunction && !ts.isClassElement(alias) && !ts.isParameterPropertyDeclaration(alias, alias.parent))
        return false;
      const checker = source.checker();
      const symbol = checker.getSymbolAtLocation(bare(use));
      const { declarations = [] } =
        (symbol && symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol) ?? {};
      return declarations.some((one) => one === alias || (isFunction && one === userOf(alias)));
    };
    const own: ts.Node[] = isFunction ? (calls.get(name) ?? []).filter(({ expression }) => means(expression)) : [];
    const made = (callsOn(source).get(name) ?? []).filter(({ target, node }) => !own.includes(node) && means(target));
    const passed = isFunction ? own : (mentions.get(name) ?? []).filter(means);
    return { calls: made.map(({ node }) => node), further: passed.flatMap(aliasesOf(source)) };
  }),
);

/** The calls that are made on a value under the other names that it gets from these uses. */
export function callsOnAliases(source: ExtensionSource, uses: Write[]): ts.Node[] {
  const aliases = new Set(uses.flatMap(({ target }) => aliasesOf(source)(target)));
  for (const alias of aliases) for (const next of usesOfAlias(source)(alias).further) aliases.add(next);
  return [...aliases].flatMap((alias) => usesOfAlias(source)(alias).calls);
}
