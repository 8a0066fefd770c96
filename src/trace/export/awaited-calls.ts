import { ts } from 'ts-morph';
import { cached } from '../../index/cached.ts';
import { bare, isFunctionNode, lastName, walk } from '../../index/syntax.ts';

/**
 * The names of what the block before a `catch` clause awaits. A flow leaves out calls that have no effect, so its steps
 * cannot say what the handler is for.
 */
export const awaitedBefore = cached((handler: ts.Node): string[] | undefined => {
  if (!ts.isCatchClause(handler)) return undefined;
  const names = new Set<string>();
  walk(handler.parent.tryBlock, (node) => {
    const work = ts.isAwaitExpression(node) ? bare(node.expression) : undefined;
    if (work) names.add(lastName(ts.isCallExpression(work) ? work.expression : work) ?? '');
    return !isFunctionNode(node);
  });
  return names.size > 0 ? [...names] : undefined;
});
