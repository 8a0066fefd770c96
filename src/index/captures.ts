import { ts } from 'ts-morph';
import { append, cached } from './cached.ts';
import { type Binding, bindingOf, isModuleLevel } from './scopes.ts';
import {
  bare,
  isAssignment,
  isFunctionNode,
  isIncrement,
  isReference,
  outermostFunction,
  userOf,
  walk,
} from './syntax.ts';

interface Captures {
  free: Map<ts.Node, Set<Binding>>;
  writes: Map<Binding, ts.Node[]>;
  captured: Set<Binding>;
  /** Captured by a function that may be made before the variable has its value. */
  early: Set<Binding>;
}

/** The assignment or increment that changes this variable or property, if it is the target of one. */
export function writeTo(target: ts.Node): ts.Node | undefined {
  const user = userOf(target);
  if (isIncrement(user) || (isAssignment(user) && bare(user.left) === target)) return user;
  if (ts.isDeleteExpression(user)) return user;
  if ((ts.isForOfStatement(user) || ts.isForInStatement(user)) && user.initializer === target) return user;
  const isPatternPart =
    ts.isArrayLiteralExpression(user) ||
    ts.isObjectLiteralExpression(user) ||
    ts.isShorthandPropertyAssignment(user) ||
    ts.isPropertyAssignment(user) ||
    ts.isSpreadElement(user);
  return isPatternPart ? writeTo(user) : undefined;
}

const capturesUnder = cached((root: ts.Node): Captures => {
  const found: Captures = { free: new Map(), writes: new Map(), captured: new Set(), early: new Set() };
  walk(root, (node) => {
    const binding = ts.isIdentifier(node) && isReference(node) ? bindingOf(node) : undefined;
    if (!binding || isModuleLevel(binding)) return true;
    const write = writeTo(node);
    if (write) append(found.writes, binding, write);
    for (let at = node.parent; at.pos > binding.pos || at.end < binding.end || isOwnName(at, binding); at = at.parent) {
      if (!isFunctionNode(at) && !ts.isClassLike(at)) continue;
      found.free.set(at, (found.free.get(at) ?? new Set<Binding>()).add(binding));
      found.captured.add(binding);
      if (ts.isFunctionDeclaration(at) || at.pos < binding.end) found.early.add(binding);
    }
    // The loop stops at the declaration itself, so a closure in a variable's own initializer is covered above.
    return true;
  });
  return found;
});

const isOwnName = (at: ts.Node, binding: Binding): boolean => at === binding && ts.isClassDeclaration(at);

const capturesAround = cached((node: ts.Node): Captures => {
  const statement = ts.findAncestor(node, ({ parent }) => ts.isSourceFile(parent) || ts.isModuleBlock(parent));
  const isDeclaration = statement && (ts.isClassDeclaration(statement) || ts.isVariableStatement(statement));
  const itself = isFunctionNode(node) ? node : undefined;
  return capturesUnder((isDeclaration ? (outermostFunction(node) ?? itself) : undefined) ?? statement ?? node);
});

/** The local variables that a function or class uses from around it, also through the local functions it names. */
export const freeBindings = cached((node: ts.Node): Binding[] => {
  const { free } = capturesAround(node);
  const all = new Set(free.get(node));
  for (const binding of all) {
    if (!ts.isFunctionDeclaration(binding) && !ts.isFunctionExpression(binding)) continue;
    for (const further of free.get(binding) ?? []) all.add(further);
  }
  return [...all].filter((binding) => !ts.isFunctionDeclaration(binding) && !ts.isFunctionExpression(binding));
});

export const localWrites = (binding: Binding): ts.Node[] => capturesAround(binding).writes.get(binding) ?? [];

/** Whether closures must share this variable, instead of copying its value when they are made. */
export const isShared = cached((binding: Binding): boolean => {
  const { captured, early, writes } = capturesAround(binding);
  if (!captured.has(binding)) return false;
  const isParameter = ts.isParameter(
    ts.isBindingElement(binding) ? ts.walkUpBindingElementsAndPatterns(binding) : binding,
  );
  return writes.has(binding) || (early.has(binding) && !isParameter);
});
