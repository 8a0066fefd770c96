import { ts } from 'ts-morph';
import { cached } from './cached.ts';

export type FunctionNode = ts.FunctionLikeDeclaration;
export type CallNode = ts.CallExpression | ts.NewExpression;

export const isFunctionNode = (node: ts.Node): node is FunctionNode =>
  ts.isFunctionLike(node) && (node as FunctionNode).body !== undefined;

export const isCallNode = (node: ts.Node): node is CallNode => ts.isCallExpression(node) || ts.isNewExpression(node);

export const isAssignment = (node: ts.Node): node is ts.BinaryExpression =>
  ts.isBinaryExpression(node) &&
  node.operatorToken.kind >= ts.SyntaxKind.FirstAssignment &&
  node.operatorToken.kind <= ts.SyntaxKind.LastAssignment;

export const isIncrement = (node: ts.Node): node is ts.PrefixUnaryExpression | ts.PostfixUnaryExpression =>
  (ts.isPrefixUnaryExpression(node) || ts.isPostfixUnaryExpression(node)) &&
  (node.operator === ts.SyntaxKind.PlusPlusToken || node.operator === ts.SyntaxKind.MinusMinusToken);

export const hasModifier = (node: ts.Node, kind: ts.SyntaxKind): boolean =>
  (node as ts.HasModifiers).modifiers?.some((modifier) => modifier.kind === kind) ?? false;

export const isStatic = (member: ts.Node): boolean => hasModifier(member, ts.SyntaxKind.StaticKeyword);

const TRANSPARENT = new Set([
  ts.SyntaxKind.ParenthesizedExpression,
  ts.SyntaxKind.AsExpression,
  ts.SyntaxKind.TypeAssertionExpression,
  ts.SyntaxKind.SatisfiesExpression,
  ts.SyntaxKind.NonNullExpression,
  ts.SyntaxKind.ExpressionWithTypeArguments,
]);

/** The expression without parentheses and casts. */
export function bare(node: ts.Node): ts.Node {
  let inner = node;
  while (TRANSPARENT.has(inner.kind)) inner = (inner as ts.ParenthesizedExpression).expression;
  return inner;
}

/** The nearest parent that is not a parenthesis or a cast. */
export function userOf(node: ts.Node): ts.Node {
  let outer = node.parent;
  while (TRANSPARENT.has(outer.kind)) outer = outer.parent;
  return outer;
}

export const enclosingFunction = (node: ts.Node): FunctionNode | undefined =>
  ts.findAncestor(node.parent, isFunctionNode);

export function outermostFunction(node: ts.Node): FunctionNode | undefined {
  const inner = enclosingFunction(node);
  return inner && (outermostFunction(inner) ?? inner);
}

export const contains = (outer: ts.Node, inner: ts.Node): boolean =>
  outer.pos <= inner.pos && inner.end <= outer.end && outer.getSourceFile() === inner.getSourceFile();

export function declaredName(node: ts.Node): string | undefined {
  const { name } = node as ts.NamedDeclaration;
  return name && 'text' in name ? name.text : undefined;
}

/** `c` for `a.b.c`, `a['c']` and `c`. */
export function lastName(node: ts.Node): string | undefined {
  const inner = bare(node);
  if (ts.isPropertyAccessExpression(inner)) return inner.name.text;
  if (ts.isElementAccessExpression(inner) && ts.isStringLiteralLike(inner.argumentExpression)) {
    return inner.argumentExpression.text;
  }
  return ts.isIdentifier(inner) ? inner.text : undefined;
}

/** Visits nodes in source order, without recursion and without types. Returning false skips a node's children. */
export function walk(root: ts.Node, visit: (node: ts.Node) => boolean | undefined): void {
  const stack = [root];
  const children: ts.Node[] = [];
  const collect = (child: ts.Node): undefined => void children.push(child);
  for (let node = stack.pop(); node; node = stack.pop()) {
    if (isOnlyAType(node) || visit(node) === false) continue;
    ts.forEachChild(node, collect);
    for (let child = children.pop(); child; child = children.pop()) stack.push(child);
  }
}

/** Whether a node, or any under it, passes a test. */
export function someNode(root: ts.Node, test: (node: ts.Node) => boolean): boolean {
  let found = false;
  walk(root, (node) => {
    found ||= test(node);
    return !found;
  });
  return found;
}

const isOnlyAType = ({ kind }: ts.Node): boolean =>
  (kind >= ts.SyntaxKind.FirstTypeNode && kind <= ts.SyntaxKind.LastTypeNode) ||
  kind === ts.SyntaxKind.InterfaceDeclaration ||
  kind === ts.SyntaxKind.TypeAliasDeclaration;

/** Whether an identifier stands for a variable, rather than naming a property or a declaration. */
export function isReference(identifier: ts.Identifier): boolean {
  const parent = identifier.parent as ts.Node & { name?: ts.Node; propertyName?: ts.Node; label?: ts.Node };
  if (parent.name === identifier) return ts.isShorthandPropertyAssignment(parent);
  return parent.propertyName !== identifier && parent.label !== identifier;
}

/** The expressions whose values a function returns. */
export function returnedBy({ body }: FunctionNode): ts.Node[] {
  if (!body || !ts.isBlock(body)) return body ? [body] : [];
  const results: ts.Node[] = [];
  walk(body, (node) => {
    if (ts.isReturnStatement(node) && node.expression) results.push(node.expression);
    return !isFunctionNode(node);
  });
  return results;
}

/** Whether a call's result goes nowhere, so that nothing can wait for it. */
export const isLetGo = (call: ts.Node): boolean =>
  ts.isExpressionStatement(userOf(call)) || ts.isVoidExpression(userOf(call));

export const isOnThis = (target: ts.Node): boolean =>
  ts.isPropertyAccessExpression(target) && bare(target.expression).kind === ts.SyntaxKind.ThisKeyword;

export const isConstant = (node: ts.Node): node is ts.VariableDeclaration =>
  ts.isVariableDeclaration(node) && (ts.getCombinedNodeFlags(node) & ts.NodeFlags.Const) !== 0;

export const isLiteral = (node: ts.Node): boolean =>
  ts.isLiteralExpression(node) || node.kind === ts.SyntaxKind.TrueKeyword || node.kind === ts.SyntaxKind.FalseKeyword;

/** The size of a piece of code, in nodes, so that comments, names and layout do not count. */
export const sizeOf = cached((root: ts.Node): number => {
  let size = 0;
  walk(root, () => ++size > 0);
  return size;
});
