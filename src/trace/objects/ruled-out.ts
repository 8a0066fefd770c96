// Long-lived state and dispatch by type go by all the places of the source. A state can rule some of those out.
import { ts } from 'ts-morph';
import { cached } from '../../index/cached.ts';
import { allCallsOf } from '../../index/callers.ts';
import { type Guard, guardsAround } from '../../index/guards.ts';
import { bindingOf, isModuleLevel } from '../../index/scopes.ts';
import { enclosingFunction, isFunctionNode, isReference, someNode } from '../../index/syntax.ts';
import { BUDGET } from '../machine/limits.ts';
import type { Machine, World } from '../machine/machine.ts';
import { truthOf } from '../values/logic.ts';
import { tick } from '../values/make.ts';
import { evaluateInPlace } from './statics.ts';

/** A function with more callers than this is taken to run. */
const MAX_CALLERS = 3;

const fixedIn = cached(({ setup }: World): string[] => Object.keys({ ...setup.settings, ...setup.extensions }));
const truths = cached((_: World) => new Map<ts.Node, boolean | undefined>());
const answers = cached((_: World) => new Map<ts.Node, boolean>());

/** Whether an expression goes by more than the variables and functions of modules. Few such tests are of a state. */
const needsContext: (root: ts.Node) => boolean = cached((root: ts.Node) =>
  someNode(root, (node) => {
    if (node.kind === ts.SyntaxKind.ThisKeyword || ts.isAwaitExpression(node) || isFunctionNode(node)) return true;
    const binding = ts.isIdentifier(node) && isReference(node) ? bindingOf(node) : undefined;
    if (!binding || isModuleLevel(binding)) return false;
    const initializer = ts.isVariableDeclaration(binding) && binding.end <= node.pos ? binding.initializer : undefined;
    return !initializer || needsContext(initializer);
  }),
);

/** The outcome of a test that a setting or an extension of the state decides. */
function truthInState(m: Machine, test: ts.Node): boolean | undefined {
  const start = tick();
  const value = evaluateInPlace(m, test, { budget: BUDGET.write });
  // A field that is still taking in its writes has shown only some of its values.
  const isTooEarly = m.world.completing.some(([{ readers }, name]) => (readers?.get(name)?.at(-1)?.id ?? 0) > start);
  return !isTooEarly && fixedIn(m.world).includes(value.origin?.decides?.name ?? '') ? truthOf(value) : undefined;
}

function fails(m: Machine, { test, holds }: Guard): boolean {
  if (needsContext(test)) return false;
  const known = truths(m.world);
  if (!known.has(test)) known.set(test, undefined).set(test, truthInState(m, test));
  return known.get(test) === !holds;
}

/** The places of which one has to run before the function around a node does. None where they are not all known. */
function waysInto(m: Machine, node: ts.Node): ts.Node[] {
  const holder = enclosingFunction(node);
  if (!holder) return [];
  // A callback exists only where the code around it has run.
  return ts.isExpression(holder) ? [holder.parent] : (allCallsOf(m.world.sourceOf(node), holder) ?? []);
}

/** Whether every way to a node passes a test that the state decides the other way. */
export function isRuledOut(m: Machine, node: ts.Node): boolean {
  const { world } = m;
  if (fixedIn(world).length === 0 || world.activated.has(node)) return false;
  const known = answers(world);
  if (!known.has(node)) {
    known.set(node, false);
    const callers = waysInto(m, node);
    const isUnreached = (): boolean =>
      callers.length > 0 && callers.length <= MAX_CALLERS && callers.every((caller) => isRuledOut(m, caller));
    known.set(node, guardsAround(node).some((guard) => fails(m, guard)) || isUnreached());
  }
  return known.get(node) === true;
}
