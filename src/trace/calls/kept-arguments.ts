// A function that gives nothing and can throw is a guard: where it returns, its caller knows more about its arguments.
import { ts } from 'ts-morph';
import { cached } from '../../index/cached.ts';
import { localWrites } from '../../index/captures.ts';
import { hasModifier, isFunctionNode, walk } from '../../index/syntax.ts';
import type { Machine } from '../machine/machine.ts';
import { join } from '../values/join.ts';
import { LOST, NEVER } from '../values/make.ts';

const isGuard = cached((node: ts.Node): boolean => {
  if (!isFunctionNode(node) || node.asteriskToken || hasModifier(node, ts.SyntaxKind.AsyncKeyword)) return false;
  let throws = false;
  walk(node, (inner) => {
    throws ||= ts.isThrowStatement(inner);
    return inner === node || !isFunctionNode(inner);
  });
  return throws && node.parameters.every((one) => ts.isIdentifier(one.name) && !one.initializer && !one.dotDotDotToken);
});

/** Notes what the parameters of the current function are known to be on a path that returns. */
export function noteKeptArguments({ frame }: Machine): void {
  const { node, state, kept } = frame;
  if (!state || !isGuard(node)) return;
  frame.kept = (node as ts.FunctionLikeDeclaration).parameters.map((parameter, index) =>
    join(kept?.[index] ?? NEVER, (localWrites(parameter).length === 0 && state.variables.get(parameter)) || LOST),
  );
}
