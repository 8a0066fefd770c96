import { ts } from 'ts-morph';
import { cached } from '../../index/cached.ts';
import { quote, shorten } from '../../index/names.ts';
import { type Binding, bindingOf, isModuleLevel } from '../../index/scopes.ts';
import {
  bare,
  contains,
  isAssignment,
  isConstant,
  isFunctionNode,
  isIncrement,
  isLiteral,
  someNode,
} from '../../index/syntax.ts';

const LONGEST_SOURCE = 80;

export const awaited = (node: ts.Node): ts.Node => (ts.isAwaitExpression(node) ? bare(node.expression) : node);

/** What the local variable at the root of `a.b.c` was last given, unless that is a literal, which says nothing. */
export const givenValue = cached((node: ts.Node): string | undefined => {
  if (ts.isPropertyAccessExpression(node)) return givenValue(bare(node.expression));
  const binding = ts.isIdentifier(node) ? bindingOf(node) : undefined;
  if (!binding || !ts.isVariableDeclaration(binding) || isModuleLevel(binding)) return undefined;
  const written = isConstant(binding) ? binding.initializer : lastAssigned(node, binding);
  const given = written && awaited(bare(written));
  return given && !isPlain(given) ? shorten(quote(given), LONGEST_SOURCE) : undefined;
});

const isPlain = (node: ts.Node): boolean =>
  ts.isArrayLiteralExpression(node) || ts.isObjectLiteralExpression(node) || isFunctionNode(node) || isLiteral(node);

/** The value of the statement that assigns a variable on every way to its use. There is none past a loop or a closure. */
function lastAssigned(use: ts.Node, binding: ts.VariableDeclaration): ts.Node | undefined {
  for (let inner = use; !isFunctionNode(inner) && !ts.isIterationStatement(inner, false); inner = inner.parent) {
    const outer = inner.parent;
    if (!outer) return undefined;
    const before = ts.isBlock(outer) ? outer.statements.filter(({ end }) => end <= inner.pos) : [outer];
    const last = before.findLast((each) => isDeclaring(each, binding) || writesBefore(each, use, binding));
    if (!last) continue;
    if (isDeclaring(last, binding)) return binding.initializer;
    const write = ts.isExpressionStatement(last) ? last.expression : last;
    const isWhole = isAssignment(write) && write.operatorToken.kind === ts.SyntaxKind.EqualsToken;
    return isWhole && names(write.left, binding) ? write.right : undefined;
  }
  return undefined;
}

const isDeclaring = (node: ts.Node, binding: Binding): boolean =>
  ts.isVariableStatement(node) && contains(node, binding);

const names = (node: ts.Node, binding: Binding): boolean => ts.isIdentifier(node) && bindingOf(node) === binding;

const writesBefore = (root: ts.Node, use: ts.Node, binding: Binding): boolean =>
  someNode(root, (node) => {
    const target = isAssignment(node) ? node.left : isIncrement(node) ? node.operand : undefined;
    if (!target || node.end > use.pos || ts.isPropertyAccessExpression(target)) return false;
    return someNode(target, (part) => names(part, binding));
  });
