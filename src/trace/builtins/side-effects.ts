import { ts } from 'ts-morph';
import { cached } from '../../index/cached.ts';
import { bindingOf } from '../../index/scopes.ts';
import { bare, isAssignment, isIncrement, lastName, someNode } from '../../index/syntax.ts';
import type { Call, Machine } from '../machine/machine.ts';
import { repeat } from '../machine/repeat.ts';
import { filter, UNDEFINED } from '../values/make.ts';
import type { Value } from '../values/value.ts';

/** `(part) => found.push(part)` and `(part) => note(part)` have no statement, and can still change something. */
function mayChangeState(node: ts.Node): boolean {
  const callee = ts.isCallExpression(node) ? bare(node.expression) : undefined;
  if (!callee || ts.isIdentifier(callee)) return callee !== undefined && bindingOf(callee) !== undefined;
  return ['push', 'unshift', 'add', 'set'].includes(lastName(callee) ?? '');
}

const doesMoreThanAnswer = cached((node: ts.Node): boolean =>
  someNode(
    node,
    (inner) => isAssignment(inner) || isIncrement(inner) || ts.isExpressionStatement(inner) || mayChangeState(inner),
  ),
);

/** Runs a comparer, a replacer or a reviver any number of times. Its answer is data, so most need not be run. */
export function runForEffects(m: Machine, { node }: Call, callback: Value, given: Value): void {
  const active = filter(callback, (atom) => atom.kind === 'function' && doesMoreThanAnswer(atom.node));
  if (active.atoms.length > 0 && given.atoms.length > 0)
    repeat(m, node, () => m.call(active, { node, self: UNDEFINED, args: [], more: given }));
}
