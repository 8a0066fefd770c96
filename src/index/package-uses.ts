import { isBuiltin } from 'node:module';
import { ts } from 'ts-morph';
import { packageOf } from '../source/code/package-names.ts';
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
  isLetGo,
  lastName,
  userOf,
} from './syntax.ts';
import { typesOf } from './types.ts';

/** `a.b().c`, `a.b` and `a` for `a.b().c()`. */
function chainOf(expression: ts.Node): ts.Node[] {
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
const passesOn = (user: ts.Node): boolean =>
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

/** The package that a name is imported from. */
export function packageNamedBy(source: ExtensionSource, name: ts.Node | undefined): string | undefined {
  const binding = name && ts.isIdentifier(name) ? bindingOf(name) : undefined;
  const specifier = binding && ts.findAncestor(binding, ts.isImportDeclaration)?.moduleSpecifier;
  const isPackage =
    specifier &&
    ts.isStringLiteral(specifier) &&
    specifier.text !== 'vscode' &&
    !isBuiltin(specifier.text) &&
    !source.isOwnModule(specifier.text, name?.getSourceFile() as ts.SourceFile);
  return isPackage ? packageOf(specifier.text) : undefined;
}

/** The package's own name for what an expression imports, whatever the import calls it. */
export function exportNamedBy(
  source: ExtensionSource,
  expression: ts.Node,
): { package: string; name: string } | undefined {
  const [node, root] = [bare(expression), chainOf(expression).at(-1)];
  const from = packageNamedBy(source, root);
  const binding = ts.isIdentifier(node) ? bindingOf(node) : undefined;
  const name = (binding && ts.isImportSpecifier(binding) && binding.propertyName?.text) || lastName(node);
  return from && name ? { package: from, name } : undefined;
}

const importedNames = cached((source: ExtensionSource): Map<string, string[]> => {
  const names = new Map<string, string[]>();
  for (const { statements } of source.files) {
    for (const { moduleSpecifier, importClause } of statements.filter(ts.isImportDeclaration)) {
      if (!ts.isStringLiteral(moduleSpecifier) || moduleSpecifier.text.startsWith('.')) continue;
      const named = importClause?.namedBindings;
      const bindings = [importClause, ...(named && ts.isNamedImports(named) ? named.elements : [named])];
      for (const binding of bindings)
        if (binding?.name) append(names, packageOf(moduleSpecifier.text), binding.name.text);
    }
  }
  return names;
});

/** `make().use(f)` hands `f` to what `make` gave, not to the module. */
const hasInnerCall = (callee: ts.Node): boolean =>
  chainOf(callee).some((link) => ts.isPropertyAccessExpression(link) && ts.isCallExpression(bare(link.expression)));

/** The calls that begin with an import of a package, and the classes that it decorates. */
export function usesOfPackage(source: ExtensionSource, name: string): (ts.CallExpression | ts.ClassLikeDeclaration)[] {
  const names = new Set(importedNames(source).get(name));
  if (names.size === 0) return [];
  const isFrom = (expression: ts.Node): boolean => packageNamedBy(source, chainOf(expression).at(-1)) === name;
  const calls = [...names]
    .flatMap((local) => callsOn(source).get(local) ?? [])
    .map(({ node }) => node as ts.CallExpression);
  return [
    ...calls.filter((call) => isFrom(call) && !hasInnerCall(call.expression)),
    ...indexOf(source).classes.filter((type) => ts.getDecorators(type)?.some(({ expression }) => isFrom(expression))),
  ];
}

const MAX_HOPS = 3;

/** Whether an argument is a function, or a record or a list with one. It spares evaluating all the others. */
export function mayHoldFunction(source: ExtensionSource, part: ts.Node, hops = 0): boolean {
  const node = bare(part);
  const holds = (inner: ts.Node): boolean => mayHoldFunction(source, inner, hops);
  if (isFunctionNode(node)) return true;
  if (ts.isObjectLiteralExpression(node)) return node.properties.some(holds);
  if (ts.isArrayLiteralExpression(node)) return node.elements.some(holds);
  if (ts.isPropertyAssignment(node)) return holds(node.initializer);
  if (ts.isShorthandPropertyAssignment(node)) return holds(node.name);
  if (ts.isSpreadAssignment(node) || ts.isSpreadElement(node)) return holds(node.expression);
  const binding = ts.isIdentifier(node) ? bindingOf(node) : undefined;
  const first = binding && ts.isVariableDeclaration(binding) ? binding.initializer : undefined;
  if (first && hops < MAX_HOPS && mayHoldFunction(source, first, hops + 1)) return true;
  return (lastName(node) !== undefined || ts.isCallExpression(node)) && typesOf(source).shape(node) === 'function';
}

/** The function that gives an expression's value back. */
function returnerOf(value: ts.Node): ts.Node | undefined {
  const user = userOf(value);
  return ts.isReturnStatement(user) ? enclosingFunction(user) : ts.isArrowFunction(user) ? user : undefined;
}

const callersOf = (source: ExtensionSource, callee: ts.Node): CallNode[] =>
  (indexOf(source).calls.get(ownName(callee) ?? '') ?? []).filter((call) => typesOf(source).runs(call, callee));

/** The variables and properties that a value is put into at once. */
function keepersOf(value: ts.Node): ts.Node[] {
  const user = userOf(value);
  if (isAssignment(user)) return bare(user.right) === value ? [bare(user.left)] : [];
  if (!ts.isVariableDeclaration(user) && !ts.isPropertyDeclaration(user)) return [];
  const { name } = user;
  return 'elements' in name ? name.elements.flatMap((one) => (ts.isBindingElement(one) ? one.name : [])) : [name];
}

/** Whether two names can mean one place. A property goes by its spelling. */
function isSamePlace(keeper: ts.Node, use: ts.Node): boolean {
  if (!ts.isIdentifier(keeper) || ts.isPropertyDeclaration(keeper.parent)) return !ts.isIdentifier(use);
  const { parent } = keeper;
  const isDeclared = (ts.isVariableDeclaration(parent) || ts.isBindingElement(parent)) && parent.name === keeper;
  const binding = ts.isIdentifier(use) ? bindingOf(use) : undefined;
  return (
    binding !== undefined && (binding === (isDeclared ? parent : bindingOf(keeper)) || ts.isImportSpecifier(binding))
  );
}

const nameOfKeeper = (keeper: ts.Node): string =>
  (ts.isPrivateIdentifier(keeper) ? keeper.text : lastName(keeper)) ?? '';

const callsOnKeeper = (source: ExtensionSource, keeper: ts.Node): ts.CallExpression[] =>
  (callsOn(source).get(nameOfKeeper(keeper)) ?? [])
    .filter(({ target }) => isSamePlace(keeper, target))
    .map(({ node }) => node as ts.CallExpression);

const readsOfKeeper = (source: ExtensionSource, keeper: ts.Node): ts.Node[] =>
  (indexOf(source).reads.get(nameOfKeeper(keeper)) ?? []).filter((use) => isSamePlace(keeper, use));

/** As `release()` and `guard.close()` are. */
const isRelease = (call: ts.CallExpression): boolean => {
  const [user, callee] = [userOf(call), bare(call.expression)];
  const name = ts.isPropertyAccessExpression(callee) ? callee.name.text : '';
  const isDropped = isLetGo(ts.isAwaitExpression(user) ? user : call) || ts.isArrowFunction(user);
  return call.arguments.length === 0 && isDropped && !(name in Array.prototype) && !(name in String.prototype);
};

/** Whether a result can end where nothing awaits it, hands it on or calls it, but to give it up. */
export function goesUnused(source: ExtensionSource, value: ts.Node, hops = 0): boolean {
  const user = userOf(value);
  const returner = returnerOf(value);
  if (returner) {
    const callers = hops < MAX_HOPS ? callersOf(source, returner) : [];
    return callers.length === 0 || callers.some((call) => goesUnused(source, call, hops + 1));
  }
  const keepers = keepersOf(value);
  if (keepers.length === 0) {
    const isTest = ts.isIfStatement(user) || ts.isPrefixUnaryExpression(user);
    return isLetGo(value) || isTest || (passesOn(user) && goesUnused(source, user, hops));
  }
  const isIdle = (use: ts.Node): boolean => {
    const next = userOf(use);
    const isCollected = isCallNode(next) && lastName(next.expression) === 'push';
    return ts.isPropertyAccessExpression(next) || isCollected || (hops < MAX_HOPS && goesUnused(source, use, hops + 1));
  };
  const givesUp = (call: ts.CallExpression): boolean => isRelease(call) && isLetGo(call);
  return keepers.every(
    (keeper) => callsOnKeeper(source, keeper).every(givesUp) && readsOfKeeper(source, keeper).every(isIdle),
  );
}

/**
 * Where what a call has waited for is given back: the calls without arguments on it, the places that hand it on as a
 * callback, and a `using`. Each comes with the name that the value has there.
 */
export function releasesOf(source: ExtensionSource, value: ts.Node, hops = 0, isAwaited = false): Write[] {
  const user = userOf(value);
  if (ts.isAwaitExpression(user)) return releasesOf(source, user, hops, true);
  const returner = hops < MAX_HOPS ? returnerOf(value) : undefined;
  if (returner) return callersOf(source, returner).flatMap((call) => releasesOf(source, call, hops + 1));
  const isCallback = (use: ts.Node): boolean => {
    const next = userOf(use);
    return isCallNode(next) && lastName(next.expression) === 'finally';
  };
  const isUsing = ts.isVariableDeclaration(user) && (user.parent.flags & ts.NodeFlags.Using) !== 0;
  return (isAwaited ? keepersOf(value) : []).flatMap((target) =>
    [
      ...(isUsing ? [user] : []),
      ...callsOnKeeper(source, target).filter(isRelease),
      ...readsOfKeeper(source, target).filter(isCallback).map(userOf),
    ].map((node) => ({ target, node })),
  );
}

/** Whether a name is declared with a `new` and never assigned, which tells what it is where its type is a package's. */
function isConstructed(source: ExtensionSource, name: ts.Node): boolean {
  const declaration = source.checker().getSymbolAtLocation(name)?.valueDeclaration;
  const { initializer } = (declaration ?? {}) as Partial<ts.VariableDeclaration>;
  return (
    !!initializer && ts.isNewExpression(bare(initializer)) && !indexOf(source).assignments.has(lastName(name) ?? '')
  );
}

/** Whether the promise that a call gives can have a method called on it before every wait for it is over. */
export function mayGetCall(source: ExtensionSource, call: ts.Node, method: string): boolean {
  const user = userOf(call);
  if (ts.isAwaitExpression(user) || ts.isPropertyAccessExpression(user) || isLetGo(call)) return false;
  const named = (indexOf(source).calls.get(method) ?? []).flatMap(({ expression }) => {
    const callee = bare(expression);
    return ts.isPropertyAccessExpression(callee) ? bare(callee.expression) : [];
  });
  const isLocal = ts.isVariableDeclaration(user) && ts.isIdentifier(user.name) && enclosingFunction(user) !== undefined;
  const uses = isLocal ? readsOfKeeper(source, user.name) : [];
  const [receivers, others] = [uses.filter((use) => named.includes(use)), uses.filter((use) => !named.includes(use))];
  if (isLocal && others.every((use) => ts.isAwaitExpression(userOf(use)))) {
    const isAfter = (late: ts.Node, wait: ts.Node): boolean =>
      wait.end <= late.pos && [late, wait].every((one) => enclosingFunction(one) === enclosingFunction(user));
    return receivers.some((late) => !others.every((wait) => isAfter(late, wait)));
  }
  // It goes further than its names can be followed, so any receiver counts that its type does not rule out.
  return named.some((receiver) => typesOf(source).shape(receiver) !== 'other' && !isConstructed(source, receiver));
}

const derivedFrom = cached(
  (source: ExtensionSource): Set<string | undefined> =>
    new Set(
      indexOf(source).classes.flatMap(({ heritageClauses }) =>
        (heritageClauses ?? []).flatMap(({ types }) => types.map(({ expression }) => lastName(expression))),
      ),
    ),
);

/** The type of a package that an annotation names, unless one of the extension's own classes can be of that type. */
export function packageTypeOf(
  source: ExtensionSource,
  type: ts.TypeNode,
): { package: string; name: string } | undefined {
  const [named, other] = (ts.isUnionTypeNode(type) ? type.types : [type]).filter(
    (part) => part.kind !== ts.SyntaxKind.UndefinedKeyword && !ts.isLiteralTypeNode(part),
  );
  if (other || !named || !ts.isTypeReferenceNode(named)) return undefined;
  const { typeName } = named;
  const [root, { text: name }] = ts.isIdentifier(typeName) ? [typeName, typeName] : [typeName.left, typeName.right];
  const from = packageNamedBy(source, root);
  return from && !derivedFrom(source).has(name) ? { package: from, name } : undefined;
}
