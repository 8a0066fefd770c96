// A package's module is one long-lived object, which any place in the source may have used.

import { ts } from 'ts-morph';
import { cached } from '../../index/cached.ts';
import { namesPackage, usesOfPackage } from '../../index/package-uses.ts';
import { bare, isFunctionNode, lastName, userOf } from '../../index/syntax.ts';
import { assignedInto, callsOnAliases, usesAsValue } from '../../index/uses-by-name.ts';
import type { ExtensionSource } from '../../source/extension-source.ts';
import { isolated, setupPhase } from '../machine/isolate.ts';
import { BUDGET } from '../machine/limits.ts';
import type { Machine, World } from '../machine/machine.ts';
import { evaluateInPlace } from '../objects/statics.ts';
import { NEVER, soleString } from '../values/make.ts';
import type { Obj } from '../values/value.ts';
import { argumentAt, argumentsAt } from './arguments-at.ts';
import { isForEffect, isLeftBehind, plugInsAt, takeIn } from './hand-overs.ts';
import { newHolding } from './holding.ts';
import { noteLock } from './leases.ts';

function takeInUses(m: Machine, source: ExtensionSource, name: string, holding: Obj): void {
  for (const use of usesOfPackage(source, name)) {
    if (ts.isClassLike(use)) takeIn(m, holding, [use.name ? evaluateInPlace(m, use.name) : NEVER]);
    else if (isLeftBehind(use) || ts.isDecorator(userOf(use))) takeIn(m, holding, argumentsAt(m, use));
    if (ts.isCallExpression(use)) noteLock(source, holding, use);
  }
  for (const { node } of namesPackage(source, name, assignedInto(source)))
    takeIn(m, holding, [argumentAt(m, node as ts.Expression)]);
  const uses = namesPackage(source, name, usesAsValue(source));
  const renamed = uses.filter(({ target }) => ts.isVariableDeclaration(userOf(target)));
  const byAlias = callsOnAliases(source, renamed).filter(ts.isCallExpression).filter(isLeftBehind);
  for (const call of [...plugInsAt(m, uses), ...byAlias]) takeIn(m, holding, argumentsAt(m, call));
}

const modules = cached((_: World) => new Map<string, { holding: Obj; isComplete: boolean }>());

/** A module keeps what is assigned into it, what a call leaves behind, and the classes that it decorates. */
export function moduleHolding(m: Machine, name: string): Obj {
  const site = m.frame.node;
  const known = modules(m.world).get(name) ?? {
    holding: isolated(m, site, setupPhase(m), 0, () => newHolding(m, site)),
    isComplete: false,
  };
  modules(m.world).set(name, known);
  if (known.isComplete || m.run.phase !== 'call') return known.holding;
  known.isComplete = true;
  isolated(m, site, 'background', BUDGET.declaration, () => {
    for (const source of m.world.sources) takeInUses(m, source, name, known.holding);
  });
  return known.holding;
}

const keys = cached((_: World) => new Map<ts.Node, string | undefined>());

/** The one string that a call's first argument can be, such as a topic or the name of a lock. */
export function keyAt(m: Machine, call: ts.CallExpression): string | undefined {
  const [first] = call.arguments;
  const node = first && bare(first);
  if (!first || !node || ts.isStringLiteralLike(node)) return (node as ts.StringLiteralLike | undefined)?.text;
  if (lastName(node) === undefined) return undefined;
  const known = keys(m.world);
  if (!known.has(call)) known.set(call, soleString(evaluateInPlace(m, first, { budget: BUDGET.write })));
  return known.get(call);
}

const announcements = cached((_: World) => new Map<string, ts.CallExpression[]>());

/** The calls of a module that nothing awaits and that pass it no function, as one that publishes to a topic. */
export function announcementsTo(m: Machine, name: string): ts.CallExpression[] {
  const known = announcements(m.world);
  const isAnnouncement = (call: ts.CallExpression): boolean =>
    isForEffect(call) && !ts.isAwaitExpression(userOf(call)) && !call.arguments.some(isFunctionNode);
  const calls =
    known.get(name) ??
    m.world.sources.flatMap((source) => usesOfPackage(source, name).filter(ts.isCallExpression)).filter(isAnnouncement);
  known.set(name, calls);
  return calls;
}
