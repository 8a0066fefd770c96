// What becomes of the result of a call: whether it is used, given back or called.
import { ts } from 'ts-morph';
import type { ExtensionSource } from '../source/extension-source.ts';
import { indexOf, type Write } from './code-index.ts';
import { ownName } from './names.ts';
import { bindingOf } from './scopes.ts';
import {
  bare,
  type CallNode,
  enclosingFunction,
  hasModifier,
  isAssignment,
  isCallNode,
  isFunctionNode,
  isLetGo,
  lastName,
  someNode,
  userOf,
} from './syntax.ts';
import { typesOf } from './types.ts';
import { callsOn, chainOf, parameterFor, passesOn } from './uses-by-name.ts';

const MAX_HOPS = 3;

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
  // In `use(plugIn).start();` the result is most likely the module again.
  if (ts.isPropertyAccessExpression(user) && !(user.name.text in Promise.prototype)) {
    const next = userOf(user);
    return ts.isCallExpression(next) && bare(next.expression) === user && goesUnused(source, next, hops);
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

/**
 * Whether a call is one such as `client.list().then(show)`, whose handler only takes data from a promise. One that
 * makes a call on what it gets, or on the same object, may be holding a lock or handing over a function.
 */
export function onlyUsesResult(call: ts.CallExpression): boolean {
  if (!['then', 'catch', 'finally'].includes(lastName(call.expression) ?? '')) return false;
  const names = new Set(chainOf(call.expression).slice(1).map(lastName));
  const goesBack = (handler: ts.Node, node: ts.Node): boolean => {
    if (!ts.isCallExpression(node)) return false;
    const isGiven = (part: ts.Node | undefined): boolean => {
      const binding = part && ts.isIdentifier(part) ? bindingOf(part) : undefined;
      return binding !== undefined && ts.findAncestor(binding, ts.isParameter)?.parent === handler;
    };
    const chain = chainOf(node.expression);
    const method = lastName(node.expression) ?? '';
    if (method in Promise.prototype) return node.arguments.some(isGiven);
    if (chain.some((link) => lastName(link) !== undefined && names.has(lastName(link)))) return true;
    return isGiven(chain.at(-1)) && !(method in Array.prototype) && !(method in String.prototype);
  };
  return call.arguments.every((part) => isFunctionNode(part) && !someNode(part, (node) => goesBack(part, node)));
}

/** What a call is made on. For a function, that is nothing. */
function receiverText({ expression }: ts.CallExpression): string | undefined {
  const callee = bare(expression);
  return ts.isPropertyAccessExpression(callee) ? callee.expression.getText() : undefined;
}

/**
 * The calls on the same object that may undo an awaited one: in the `finally` of the statement that follows it, or one
 * that takes its result back and is not awaited, as `pool.release(connection)`.
 */
export function undoingsOf(source: ExtensionSource, call: ts.CallExpression): ts.CallExpression[] {
  const wait = userOf(call);
  if (!ts.isAwaitExpression(wait)) return [];
  const statement = ts.findAncestor(wait, ts.isStatement);
  const siblings = statement && ts.isBlock(statement.parent) ? statement.parent.statements : undefined;
  const next = statement && siblings?.[siblings.indexOf(statement) + 1];
  const closing: readonly ts.Statement[] = (next && ts.isTryStatement(next) && next.finallyBlock?.statements) || [];
  const last = closing.filter(ts.isExpressionStatement).map(({ expression }) => {
    const inner = bare(expression);
    return ts.isAwaitExpression(inner) || ts.isVoidExpression(inner) ? bare(inner.expression) : inner;
  });
  const takers = keepersOf(wait)
    .flatMap((keeper) => (ts.isIdentifier(keeper) ? readsOfKeeper(source, keeper) : []))
    .map(userOf)
    .filter((user) => ts.isCallExpression(user) && user.arguments.length === 1 && isLetGo(user));
  const isOther = (other: ts.CallExpression): boolean =>
    lastName(other.expression) !== lastName(call.expression) && receiverText(other) === receiverText(call);
  return [...last, ...takers].filter(ts.isCallExpression).filter(isOther);
}

/**
 * Whether an awaited call may be undone in a way that ordinary work shares: a later call on the same object takes its
 * result or its key, or the result goes into a collection.
 */
export function mayBeGivenBack(source: ExtensionSource, call: ts.CallExpression): boolean {
  const [wait, holder] = [userOf(call), enclosingFunction(call)];
  if (!holder || !ts.isAwaitExpression(wait)) return false;
  const results = [wait, ...keepersOf(wait).flatMap((one) => (ts.isIdentifier(one) ? readsOfKeeper(source, one) : []))];
  const key = call.arguments[0]?.getText();
  return someNode(holder, (other) => {
    if (!ts.isCallExpression(other) || other.end <= call.end) return false;
    const [method, user] = [lastName(other.expression) ?? '', userOf(other)];
    if (!isLetGo(ts.isAwaitExpression(user) ? user : other)) return false;
    const takesResult = other.arguments.some((part) => results.includes(bare(part)));
    if (takesResult && ['push', 'add', 'set'].includes(method)) return true;
    if (method === lastName(call.expression) || receiverText(other) !== receiverText(call)) return false;
    return other.arguments.length === 1 && (takesResult || other.arguments[0]?.getText() === key);
  });
}

/** A caller awaits such a function whatever it gives, which says nothing of the value. */
export function isResultOfAsync(value: ts.Node): boolean {
  const returner = returnerOf(value);
  return returner !== undefined && hasModifier(returner, ts.SyntaxKind.AsyncKeyword);
}

/** Whether a value can reach an `await` or a `then`: at once, in a list, under another name or as a result. */
export function mayBeAwaited(source: ExtensionSource, value: ts.Node, hops = 0): boolean {
  const user = userOf(value);
  const further = (next: ts.Node): boolean => hops < MAX_HOPS && mayBeAwaited(source, next, hops + 1);
  if (ts.isBindingElement(value)) return readsOfKeeper(source, value.name).some(further);
  if (ts.isAwaitExpression(user) || (ts.isForOfStatement(user) && user.awaitModifier)) return true;
  if (ts.isPropertyAccessExpression(user)) return ['then', 'catch', 'finally'].includes(user.name.text);
  const readsOf = (name: ts.Node): ts.Node[] => indexOf(source).reads.get(lastName(name) ?? '') ?? [];
  if (ts.isCallExpression(user)) {
    if (lastName(chainOf(user.expression).at(-1) ?? user) === 'Promise') return true;
    const parameter = parameterFor(source, value);
    const isRead = (use: ts.Node): boolean => ts.isIdentifier(use) && bindingOf(use) === parameter;
    return parameter !== undefined && readsOf(parameter.name).filter(isRead).some(further);
  }
  if (isResultOfAsync(value)) return false;
  const returner = returnerOf(value);
  if (returner && ts.isGetAccessor(returner)) return readsOf(returner.name).some(further);
  if (returner)
    return isCallNode(userOf(returner)) ? further(userOf(returner)) : callersOf(source, returner).some(further);
  if (ts.isVariableDeclaration(user) && !ts.isIdentifier(user.name)) return false;
  if (keepersOf(value).some((keeper) => readsOfKeeper(source, keeper).some(further))) return true;
  return (ts.isArrayLiteralExpression(user) || passesOn(user)) && mayBeAwaited(source, user, hops);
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
