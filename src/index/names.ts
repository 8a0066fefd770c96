import { ts } from 'ts-morph';
import { cached } from './cached.ts';
import { bare, declaredName, isCallNode, isFunctionNode, lastName, userOf } from './syntax.ts';

export const shorten = (text: string, limit: number): string =>
  text.length > limit ? `${text.slice(0, limit - 1)}…` : text;

/** Source text on one line. */
export const quote = cached((node: ts.Node): string =>
  shorten(
    node
      .getText()
      .replace(/(^|\s)\/\/ .*/g, '')
      .replace(/\s*\n\s*(?=\??\.)/g, '')
      .replace(/\s+/g, ' '),
    140,
  ),
);

/** The name of a function, class or literal, or of what it is assigned to. */
export function ownName(node: ts.Node): string | undefined {
  if (ts.isConstructorDeclaration(node)) return 'constructor';
  const name = declaredName(node);
  if (name || ts.isSourceFile(node)) return name;
  const user = userOf(node);
  if (ts.isVariableDeclaration(user) || ts.isPropertyAssignment(user) || ts.isPropertyDeclaration(user)) {
    return declaredName(user);
  }
  return ts.isBinaryExpression(user) && bare(user.right) === node ? lastName(user.left) : undefined;
}

/** `fn` or `Class.method` for the code at a node. A nested function bears the name of the one around it. */
export const symbolAt = cached((node: ts.Node): string => {
  let symbol = '(module)';
  for (let at: ts.Node = node; !ts.isSourceFile(at); at = at.parent) {
    if (!isFunctionNode(at) && !ts.isPropertyDeclaration(at) && !ts.isClassLike(at)) continue;
    const name = ownName(at);
    if (!name) continue;
    const holder = ts.isPropertyAssignment(at.parent) ? at.parent.parent : at.parent;
    const holderName = ts.isClassLike(holder) || ts.isObjectLiteralExpression(holder) ? ownName(holder) : undefined;
    symbol = holderName ? `${holderName}.${name}` : name;
    const isToolMethod = ts.isObjectLiteralExpression(holder) && /^(invoke|prepareInvocation)$/.test(name);
    if (ts.isClassLike(holder) || ts.isClassLike(at) || isToolMethod) break;
  }
  return symbol;
});

/** The part of a node whose line a stack trace would give. */
export function anchorOf(node: ts.Node): ts.Node {
  const inner = isCallNode(node) ? bare(node.expression) : node;
  if (ts.isPropertyAccessExpression(inner)) return inner.name;
  return (isFunctionNode(inner) || ts.isClassLike(inner)) && inner.name ? inner.name : inner;
}
