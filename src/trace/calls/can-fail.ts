import { ts } from 'ts-morph';
import { isCallNode, walk } from '../../index/syntax.ts';
import type { Frame } from '../machine/frame.ts';

/** A handler that returns a call's value may return a rejection. */
function mayRethrow(handler: ts.CatchClause): boolean {
  let found = false;
  walk(handler, (node) => {
    found ||= ts.isThrowStatement(node) || (isCallNode(node) && ts.isReturnStatement(node.parent));
    return !found;
  });
  return found;
}

/**
 * Whether an error can leave a function. A scenario's trace cannot tell, as calls to the outside succeed in it, so
 * this goes by the syntax: every call can fail, unless it is of own code that cannot, or a handler swallows the error.
 */
export function canFail(frame: Frame, open = new Set<Frame>()): boolean {
  const { body } = frame.node as ts.FunctionLikeDeclaration;
  if (!body) return true;
  if (open.has(frame)) return false;
  open.add(frame);
  let found = false;
  const visit = (node: ts.Node): void => {
    if (found || ts.isFunctionLike(node)) return;
    if (ts.isTryStatement(node) && node.catchClause && !mayRethrow(node.catchClause)) {
      if (node.finallyBlock) visit(node.finallyBlock);
      return;
    }
    const callees = frame.actions.flatMap((action) => (action.node === node && action.callee) || []);
    if (isCallNode(node)) found = callees.length === 0 || callees.some((callee) => canFail(callee, open));
    else found = ts.isThrowStatement(node) || (ts.isAwaitExpression(node) && !isCallNode(node.expression));
    ts.forEachChild(node, visit);
  };
  visit(body);
  return found;
}
