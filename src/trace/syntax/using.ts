import { ts } from 'ts-morph';
import { awaitValue } from '../async/await.ts';
import type { Machine } from '../machine/machine.ts';
import { atomIsNullish } from '../values/logic.ts';
import { filter, isCallable, only } from '../values/make.ts';
import { withFinally } from './try.ts';

export const declaresResources = (node: ts.Node): node is ts.VariableDeclarationList =>
  ts.isVariableDeclarationList(node) && (node.flags & ts.NodeFlags.Using) !== 0;

function dispose(m: Machine, { name }: ts.VariableDeclaration, isAwaited: boolean): void {
  for (const resource of filter(m.evaluate(name), (atom) => atomIsNullish(atom) !== true).atoms) {
    const self = only(resource);
    const isAsync =
      isAwaited && (resource.kind !== 'object' || m.read(self, '[Symbol.asyncDispose]', name).atoms.some(isCallable));
    const result = m.callMethod(isAsync ? '[Symbol.asyncDispose]' : '[Symbol.dispose]', { node: name, self, args: [] });
    if (isAsync) awaitValue(m, result, name);
  }
}

/** Runs the code in which some `using` variables live, and disposes of them however it ends. */
export function withResources(m: Machine, { declarations, flags }: ts.VariableDeclarationList, run: () => void): void {
  const isAwaited = (flags & ts.NodeFlags.AwaitUsing) === ts.NodeFlags.AwaitUsing;
  withFinally(m, run, () => {
    for (const declaration of declarations.toReversed()) dispose(m, declaration, isAwaited);
  });
}
