// A package's store reports assignments to its properties, so a wait for it can be one for a command that assigns.
import { ts } from 'ts-morph';
import { cached } from '../../index/cached.ts';
import { indexOf } from '../../index/code-index.ts';
import { type FunctionNode, isCallNode, lastName, returnedBy, walk } from '../../index/syntax.ts';
import { typesOf } from '../../index/types.ts';
import { BUDGET } from '../machine/limits.ts';
import type { Machine } from '../machine/machine.ts';
import { evaluateInPlace } from '../objects/statics.ts';
import { canEndAWait } from '../values/behaviour.ts';
import { atomsOf } from '../values/make.ts';
import type { Obj, Value } from '../values/value.ts';
import { assignedIn } from './hand-overs.ts';
import { holdingsIn, ownAmong } from './holding.ts';
import { isTouchedByStanding } from './standing.ts';

/** The properties that a function with no parameters tests or returns, outside any call. */
const testedBy = cached((test: FunctionNode): ts.PropertyAccessExpression[] => {
  if (test.parameters.length > 0) return [];
  const deciders = returnedBy(test);
  walk(test, (node) => void (ts.isIfStatement(node) && deciders.push(node.expression)));
  const reads: ts.PropertyAccessExpression[] = [];
  for (const decider of deciders)
    walk(decider, (node) => {
      if (ts.isPropertyAccessExpression(node)) reads.push(node);
      return !isCallNode(node) && !ts.isFunctionLike(node);
    });
  return reads;
});

function isAssignedByStanding(m: Machine, read: ts.PropertyAccessExpression): boolean {
  const name = read.name.text;
  if (!indexOf(m.world.sourceOf(read)).assignments.has(name)) return false;
  return holdingsIn(evaluateInPlace(m, read.expression, { budget: BUDGET.write })).some(
    (holding) => assignedIn(holding).has(name) && isTouchedByStanding(m, holding),
  );
}

/** A function that only gives a variable or a field that is still empty, and that other code fills, is a test of it. */
function givesLateValue(m: Machine, getter: FunctionNode): boolean {
  const [result, other] = getter.parameters.length === 0 ? returnedBy(getter) : [];
  if (!result || other || !indexOf(m.world.sourceOf(getter)).assignments.has(lastName(result) ?? '')) return false;
  if (typesOf(m.world.sourceOf(getter)).isTruthValue(result)) return false;
  const { atoms } = evaluateInPlace(m, result as ts.Expression, { budget: BUDGET.write });
  return atoms.length > 1 && atoms.some((atom) => atom.kind === 'constant' && !atom.value);
}

/** Whether a call subscribes to such a store, or passes a function that tests one. */
export function observesStore(m: Machine, holdings: Obj[], args: Value[]): boolean {
  const isSubscription = (): boolean =>
    args.some((value) => canEndAWait(value)) &&
    args.every((value) => ownAmong([value]).length + holdingsIn(value).length > 0);
  if (holdings.some((one) => assignedIn(one).size > 0 && isSubscription() && isTouchedByStanding(m, one))) return true;
  return args.some((value) =>
    atomsOf(value, 'function').some(
      ({ node }) => givesLateValue(m, node) || testedBy(node).some((read) => isAssignedByStanding(m, read)),
    ),
  );
}
