// What decides whether a loop, or a function that is called again and again, goes on.
import { ts } from 'ts-morph';
import { cached } from './cached.ts';
import { writeTo } from './captures.ts';
import { bindingOf } from './scopes.ts';
import { bare, contains, isAssignment, isFunctionNode, isIncrement, lastName, walk } from './syntax.ts';

export interface PollShape {
  /** The tests that can end it, and the expressions inside it that feed those. */
  deciders: Set<ts.Node>;
  /** Comparisons, each of which ends it by itself, and those of them that are written with a count or the clock. */
  comparisons: ts.BinaryExpression[];
  limits: ts.BinaryExpression[];
  /** It awaits something, and does not just try again what has failed. */
  canPoll: boolean;
}

const { SyntaxKind: Kind } = ts;
const ORDERS = [Kind.LessThanToken, Kind.LessThanEqualsToken, Kind.GreaterThanToken, Kind.GreaterThanEqualsToken];

function ownNodes(root: ts.Node): ts.Node[] {
  const nodes: ts.Node[] = [];
  walk(root, (node) => nodes.push(node) === 1 || !isFunctionNode(node));
  return nodes;
}

const isJump = (node: ts.Node): boolean =>
  ts.isBreakOrContinueStatement(node) || ts.isReturnStatement(node) || ts.isThrowStatement(node);

function operandsOf(test: ts.Node, operator: ts.SyntaxKind): ts.Node[] {
  const node = bare(test);
  const isJoined = ts.isBinaryExpression(node) && node.operatorToken.kind === operator;
  return isJoined ? [node.left, node.right].flatMap((side) => operandsOf(side, operator)) : [node];
}

const isGlobal = (node: ts.Node, ...names: string[]): boolean =>
  ts.isIdentifier(node) && names.includes(node.text) && !bindingOf(node);

export const readsClock = (node: ts.Node): boolean =>
  ts.isNewExpression(node)
    ? isGlobal(node.expression, 'Date') && !node.arguments?.length
    : ts.isPropertyAccessExpression(node) &&
      node.name.text === 'now' &&
      isGlobal(node.expression, 'Date', 'performance');

/** The variables that go up or down in each round: by assignment, or as the argument of a call to itself. */
function countersIn(root: ts.Node, nodes: ts.Node[]): Set<ts.Node | undefined> {
  const counts = (node: ts.Node): boolean => {
    const write = writeTo(node);
    if (write) return isIncrement(write) || (isAssignment(write) && write.operatorToken.kind !== Kind.EqualsToken);
    const { parent } = node;
    const isStep =
      ts.isBinaryExpression(parent) && [Kind.PlusToken, Kind.MinusToken].includes(parent.operatorToken.kind);
    return isFunctionNode(root) && isStep && parent.left === node && ts.isCallExpression(parent.parent);
  };
  return new Set(nodes.filter(ts.isIdentifier).filter(counts).map(bindingOf));
}

const conditionOf = (root: ts.Node): ts.Node | undefined =>
  ts.isForStatement(root)
    ? root.condition
    : ts.isWhileStatement(root) || ts.isDoStatement(root)
      ? root.expression
      : undefined;

/** An `if` that every round comes to, unless an earlier one has ended it. */
function isInEveryRound(statement: ts.IfStatement, root: ts.Node): boolean {
  const { parent } = statement;
  if (ts.isIfStatement(parent)) return parent.elseStatement === statement && isInEveryRound(parent, root);
  return parent === root || parent.parent === root;
}

/** A test that only skips the rest of a round, which would not have ended the loop either. */
function onlyContinues(branch: ts.IfStatement, root: ts.Node): boolean {
  if (isFunctionNode(root) || !ownNodes(branch).filter(isJump).every(ts.isContinueStatement)) return false;
  return !ownNodes(root).some((node) => node.pos >= branch.end && isJump(node) && !ts.isContinueStatement(node));
}

/** All that it awaits is in a `try`: the work in its block, and the pause in its handler. */
function isRetry(nodes: ts.Node[]): boolean {
  const awaits = nodes.filter(ts.isAwaitExpression);
  const hasAwait = (part: ts.Node | undefined): boolean =>
    part !== undefined && awaits.some((one) => contains(part, one));
  return nodes
    .filter(ts.isTryStatement)
    .some((one) => hasAwait(one.tryBlock) && hasAwait(one.catchClause) && awaits.every((each) => contains(one, each)));
}

export const pollShapeOf = cached((root: ts.Node): PollShape => {
  const nodes = ownNodes(root);
  const condition = conditionOf(root);
  const ends = (node: ts.Node): boolean => isFunctionNode(root) || ownNodes(node).some(isJump);
  const branches = nodes.filter(ts.isIfStatement).filter(ends);
  const others = nodes.flatMap((node) =>
    ts.isSwitchStatement(node) ? node.expression : ts.isConditionalExpression(node) && ends(node) ? node.condition : [],
  );
  const deciders = new Set<ts.Node>([
    ...(condition ? [condition] : []),
    ...branches.map(({ expression }) => expression),
    ...others,
  ]);
  const sources = (name: ts.Identifier): ts.Node[] => {
    const binding = bindingOf(name);
    const declared = binding && ts.isVariableDeclaration(binding) && contains(root, binding) && binding.initializer;
    const assigned = nodes
      .filter(isAssignment)
      .filter(({ left }) => ts.isIdentifier(left) && bindingOf(left) === binding);
    return [...(declared ? [declared] : []), ...assigned.map(({ right }) => right)];
  };
  for (const decider of deciders)
    for (const source of ownNodes(decider).filter(ts.isIdentifier).flatMap(sources)) deciders.add(source);

  const counters = countersIn(root, nodes);
  const moves = (node: ts.Node): boolean =>
    readsClock(node) ||
    (ts.isIdentifier(node) &&
      bindingOf(node) !== undefined &&
      (counters.has(bindingOf(node)) || sources(node).flatMap(ownNodes).some(readsClock)));
  const comparisons = [
    ...(condition ? operandsOf(condition, Kind.AmpersandAmpersandToken) : []),
    ...branches
      .filter((branch) => isInEveryRound(branch, root) && !onlyContinues(branch, root))
      .flatMap(({ expression }) => operandsOf(expression, Kind.BarBarToken)),
  ]
    .filter(ts.isBinaryExpression)
    .filter((test) => ORDERS.includes(test.operatorToken.kind));
  const limits = comparisons.filter((test) => ownNodes(test).some(moves));
  const awaits = nodes.some(ts.isAwaitExpression) || (ts.isForOfStatement(root) && root.awaitModifier !== undefined);
  return { deciders, comparisons, limits, canPoll: awaits && !isRetry(nodes) };
});

/** Whether a generator yields in a loop that nothing of its own ends. */
export const yieldsForever = cached((node: ts.Node): boolean => {
  const isEndless = (loop: ts.Node): boolean =>
    ts.isIterationStatement(loop, false) &&
    !ts.isForOfStatement(loop) &&
    !ts.isForInStatement(loop) &&
    (conditionOf(loop)?.kind ?? Kind.TrueKeyword) === Kind.TrueKeyword &&
    !ownNodes(loop).some((inner) => ts.isBreakStatement(inner) || ts.isReturnStatement(inner));
  return isFunctionNode(node) && node.asteriskToken !== undefined && ownNodes(node).some(isEndless);
});

/** Whether a function names itself, as one does that polls by calling itself after a sleep. */
export const namesItself = cached((node: ts.FunctionLikeDeclaration): boolean => {
  const name = node.name ?? (ts.isVariableDeclaration(node.parent) ? node.parent.name : undefined);
  let found = false;
  if (name && ts.isIdentifier(name) && node.body)
    walk(node.body, (inner) => {
      const called =
        ts.isCallExpression(inner) && (lastName(inner.expression) === 'then' ? inner.arguments[0] : inner.expression);
      found ||= !!called && lastName(called) === name.text;
      return !found;
    });
  return found;
});
