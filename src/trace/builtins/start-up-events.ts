// Work that activation starts and does not wait for often fires an event when it is ready.

import { ts } from 'ts-morph';
import { indexOf } from '../../index/code-index.ts';
import { exportsOf } from '../../index/exports.ts';
import { bindingOf } from '../../index/scopes.ts';
import { bare, declaredName, hasModifier, lastName, userOf } from '../../index/syntax.ts';
import { awaitedSince } from '../async/await-history.ts';
import { isWait } from '../async/lead-up.ts';
import type { Machine } from '../machine/machine.ts';
import { runsOnlyInActivation } from '../objects/stored-values.ts';
import type { Obj, Pending, Value } from '../values/value.ts';

export interface Firing {
  key: Value;
  args: Value[];
  waits: Pending[];
}
type PlacedFiring = Firing & { node: ts.Node };

const firings = new WeakMap<Obj, PlacedFiring[]>();

export function noteStartUpFiring(m: Machine, emitter: Obj, firing: PlacedFiring): void {
  if (m.frame.concurrentSince > 0 && awaitedSince(m, m.frame.concurrentSince).some(isWait))
    firings.set(emitter, [...(firings.get(emitter) ?? []), firing]);
}

/** Whether nothing but this call can fire: the emitter's only other uses are to subscribe, and to dispose of it. */
function isOnlyFiring(m: Machine, node: ts.Node): boolean {
  const method = ts.isCallExpression(node) ? bare(node.expression) : node;
  const emitter = ts.isPropertyAccessExpression(method) ? bare(method.expression) : undefined;
  const uses = emitter && indexOf(m.world.sourceOf(node)).reads.get(lastName(emitter) ?? '');
  const isPassive = (use: ts.Node): boolean =>
    ['event', 'on', 'once', 'off', 'dispose'].includes(lastName(userOf(use)) ?? '');
  // A private member, or a variable that is not exported, is out of reach of other files.
  const isReachable = (use: ts.Node): boolean => use.getSourceFile() === node.getSourceFile() || !isHidden(emitter);
  return uses?.every((use) => use === emitter || isPassive(use) || !isReachable(use)) ?? false;
}

function isHidden(emitter: ts.Node | undefined): boolean {
  if (!emitter) return false;
  const binding = ts.isIdentifier(emitter) ? bindingOf(emitter) : undefined;
  if (binding) {
    const exported = [...exportsOf(binding.getSourceFile()).named.values()];
    return (
      ts.isVariableDeclaration(binding) &&
      !(ts.getCombinedModifierFlags(binding) & ts.ModifierFlags.Export) &&
      !exported.some((one) => one.kind === 'local' && one.binding === binding)
    );
  }
  const members: readonly ts.Node[] = ts.findAncestor(emitter, ts.isClassLike)?.members ?? [];
  return members.some(
    (one) => declaredName(one) === lastName(emitter) && hasModifier(one, ts.SyntaxKind.PrivateKeyword),
  );
}

/** The firings that a call can wait for. They count only where no other code fires, as that could take a person. */
export const startUpFirings = (m: Machine, emitter: Obj): Firing[] =>
  (m.run.phase === 'call' ? (firings.get(emitter) ?? []) : []).filter(
    ({ node }) => isOnlyFiring(m, node) && runsOnlyInActivation(m, node),
  );
