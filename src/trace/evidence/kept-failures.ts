import { ts } from 'ts-morph';
import { cached } from '../../index/cached.ts';
import { isInTest, isOnlyLogged, referencesTo, statementOf } from '../../index/references.ts';
import { bindingOf, isModuleLevel } from '../../index/scopes.ts';
import {
  bare,
  contains,
  isAssignment,
  isFunctionNode,
  isIncrement,
  lastName,
  userOf,
  walk,
} from '../../index/syntax.ts';

const ADDS = /^(push|unshift|add|set)$/;

/** The variable that an expression assigns, counts in or adds to. */
function writtenBy(node: ts.Node): ts.Node | undefined {
  if (isAssignment(node)) return node.left;
  if (isIncrement(node)) return node.operand;
  const callee = ts.isCallExpression(node) ? bare(node.expression) : undefined;
  return callee && ts.isPropertyAccessExpression(callee) && ADDS.test(lastName(callee) ?? '')
    ? callee.expression
    : undefined;
}

/** The later uses of a local variable, or of its property. A record that is only returned may lose that property further up. */
function usesOf(target: ts.Node, root: ts.Node): ts.Node[] {
  const field = ts.isPropertyAccessExpression(target) ? target.name.text : undefined;
  const variable = ts.isPropertyAccessExpression(target) ? target.expression : target;
  const binding = ts.isIdentifier(variable) ? bindingOf(variable) : undefined;
  if (!binding || isModuleLevel(binding) || contains(root, binding)) return [];
  const reachesField = (use: ts.Node): boolean =>
    ts.isCallExpression(use) || (ts.isPropertyAccessExpression(use) && use.name.text === field);
  return referencesTo(binding).filter((reference) => field === undefined || reachesField(userOf(reference)));
}

function usesOfWrites(root: ts.Node, counts: (write: ts.Node) => boolean): ts.Node[] {
  const uses: ts.Node[] = [];
  walk(root, (node) => {
    const target = counts(node) ? writtenBy(node) : undefined;
    if (target) uses.push(...usesOf(target, root));
    return true;
  });
  return uses;
}

/** A value that is only handed to a call, as to a log or to telemetry, does not bear on the function's answer. */
function bearsOnAnswer(reference: ts.Node): boolean {
  const statement = statementOf(reference);
  if (isOnlyLogged(reference)) return false;
  if (isInTest(reference) || !ts.isExpressionStatement(statement)) return true;
  const target = writtenBy(statement.expression);
  return target !== undefined && !contains(target, reference);
}

/** In the block, only a tally or a flag says that the work succeeded. */
const isTally = (node: ts.Node): boolean =>
  !isAssignment(node) || node.right.kind === ts.SyntaxKind.TrueKeyword || ts.isNumericLiteral(node.right);

/**
 * Whether a `catch` clause, or a call of a promise's `catch`, leaves a record of the failure in a local variable that
 * the function goes on to test, return or throw.
 */
export const keepsFailure = cached((node: ts.Node): boolean => {
  const handlers = ts.isCallExpression(node) ? node.arguments.slice(-1).filter(isFunctionNode) : [node];
  const kept = [
    ...handlers.flatMap((handler) => usesOfWrites(handler, () => true)),
    ...(ts.isCatchClause(node) ? usesOfWrites(node.parent.tryBlock, isTally) : []),
  ];
  return kept.some((reference) => reference.pos >= node.end && bearsOnAnswer(reference));
});
