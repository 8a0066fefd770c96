import { ts } from 'ts-morph';

/** The calls (`new` included) or the reads of a dotted name inside a function and its callbacks, in reading order. */
export function findUses(holder: ts.Node, points: 'call' | 'read', subject: string, argument?: string): ts.Node[] {
  const uses: ts.Node[] = [];
  const visit = (node: ts.Node): void => {
    if (ts.isTypeNode(node)) return;
    const named = points === 'call' ? calleeOf(node) : isRead(node) ? node : undefined;
    if (named && isNamed(named, subject) && (argument === undefined || isGiven(node, argument))) uses.push(node);
    ts.forEachChild(node, visit);
  };
  ts.forEachChild(holder, visit);
  return uses.sort((a, b) => anchorOf(a).getStart() - anchorOf(b).getStart());
}

const isNamed = (node: ts.Node, name: string): boolean => `.${dottedName(node)}`.endsWith(`.${name}`);

function isGiven(call: ts.Node, argument: string): boolean {
  const holds = (node: ts.Node): boolean => {
    const isText = ts.isStringLiteralLike(node) || ts.isTemplateLiteralToken(node);
    const matches = argument.startsWith('"')
      ? isText && node.text.includes(argument.slice(1, -1))
      : isNamed(node, argument);
    return matches || (ts.forEachChild(node, holds) ?? false);
  };
  return calleeOf(call) !== undefined && ((call as ts.CallExpression).arguments?.some(holds) ?? false);
}

/** What a function calls, by dotted name, without `this`. */
export function namesCalled(holder: ts.Node): Set<string> {
  const names = new Set<string>();
  const visit = (node: ts.Node): void => {
    const callee = calleeOf(node);
    if (callee) names.add(dottedName(callee).replace(/^this\./, ''));
    ts.forEachChild(node, visit);
  };
  ts.forEachChild(holder, visit);
  return names;
}

/** The node that gives a call its line, as in a stack trace. */
export function anchorOf(node: ts.Node): ts.Node {
  const callee = calleeOf(node);
  if (!callee) return node;
  return ts.isPropertyAccessExpression(callee) ? callee.name : callee;
}

function calleeOf(node: ts.Node): ts.Expression | undefined {
  return ts.isCallExpression(node) || ts.isNewExpression(node) ? node.expression : undefined;
}

function isRead(node: ts.Node): boolean {
  if (!ts.isIdentifier(node) && !ts.isPropertyAccessExpression(node)) return false;
  const { parent } = node;
  if (ts.isShorthandPropertyAssignment(parent)) return true;
  const isWritten =
    ts.isBinaryExpression(parent) && parent.left === node && parent.operatorToken.kind === ts.SyntaxKind.EqualsToken;
  const isName =
    ('name' in parent && parent.name === node) || ('propertyName' in parent && parent.propertyName === node);
  return !isWritten && !isName;
}

/** `a?.b!.c` is `a.b.c`. A part that is not a name is left empty. */
function dottedName(node: ts.Node): string {
  if (ts.isPropertyAccessExpression(node)) return `${dottedName(node.expression)}.${node.name.text}`;
  if (ts.isNonNullExpression(node) || ts.isParenthesizedExpression(node)) return dottedName(node.expression);
  if (node.kind === ts.SyntaxKind.ThisKeyword) return 'this';
  return ts.isIdentifier(node) ? node.text : '';
}
