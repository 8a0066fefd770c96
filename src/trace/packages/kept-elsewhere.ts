// What the rest of the source does with a package, and that a call may be waiting for though no value shows it.

import { ts } from 'ts-morph';
import { cached } from '../../index/cached.ts';
import { quote } from '../../index/names.ts';
import { callsOnResults, mayHoldFunction, usesOfPackage } from '../../index/package-uses.ts';
import { goesUnused } from '../../index/result-uses.ts';
import { type CallNode, isCallNode, lastName } from '../../index/syntax.ts';
import { isConsumedAtOnce } from '../async/await.ts';
import { isolated } from '../machine/isolate.ts';
import { BUDGET } from '../machine/limits.ts';
import type { Machine, World } from '../machine/machine.ts';
import { note, unresolved, unsettled, waitFor } from '../machine/steps.ts';
import type { Obj, Pending } from '../values/value.ts';
import { argumentAt } from './arguments-at.ts';
import { isLeftBehind } from './hand-overs.ts';
import { type Inventory, inventoryOf, type Kept, ownAmong } from './holding.ts';
import { type Lease, leasesOf, runsOfLease } from './leases.ts';
import { methodsOf } from './methods.ts';
import { keyAt, moduleHolding } from './modules.ts';
import { anyHoldsUp } from './shared-runs.ts';

interface Gift {
  call: CallNode;
  /** The call is made on what another call of the module gave. */
  isOnResult: boolean;
  functions?: Kept[];
}

const gifts = cached((_: World) => new Map<string, Gift[]>());

/** The calls that give a module a function, and that do something with the result. A model says itself who keeps what. */
function giftsTo({ world }: Machine, name: string): Gift[] {
  const known =
    gifts(world).get(name) ??
    world.sources.flatMap((source) => {
      const direct = usesOfPackage(source, name)
        .filter(isCallNode)
        .filter((call) => !isLeftBehind(call));
      return [...direct, ...callsOnResults(source, name)]
        .filter((call) => !source.models.of(name, call.getSourceFile()))
        .filter((call) => call.arguments?.some((part) => mayHoldFunction(source, part)))
        .map((call) => ({ call, isOnResult: !direct.includes(call) }));
    });
  gifts(world).set(name, known);
  return known;
}

function functionsOf(m: Machine, gift: Gift): Kept[] {
  const { call } = gift;
  gift.functions ??= isolated(m, call, 'background', BUDGET.declaration, () => {
    const parts = (call.arguments ?? []).filter((part) => mayHoldFunction(m.world.sourceOf(call), part));
    const { functions, objects } = inventoryOf(m, ownAmong(parts.map((part) => argumentAt(m, part))), false);
    const methods = objects.filter(({ instanceOf }) => instanceOf).flatMap((object) => methodsOf(m, object, call));
    return [...functions, ...methods.filter(({ isForPackage }) => isForPackage)];
  });
  return gift.functions;
}

function isSameKey(m: Machine, call: CallNode, other: ts.Node): boolean {
  if (!ts.isCallExpression(call) || !ts.isCallExpression(other)) return false;
  if (lastName(other.expression) !== lastName(call.expression)) return false;
  const key = keyAt(m, other);
  return key !== undefined && key === keyAt(m, call);
}

/**
 * A module may keep a function for its other exports. Where the extension awaits or calls what it got back, that result
 * is taken to have the function. Two calls of one export, such as `retry(job)`, are taken to share nothing, unless
 * they name the same key, as two of `withLock('index', job)` do. The route lists each such guess.
 */
export function waitsForModule(
  m: Machine,
  name: string,
  { holdings, functions, objects }: Inventory,
  node: ts.Node,
): Pending[] {
  const all = giftsTo(m, name);
  if (all.length === 0) return [];
  const own = new Set(holdings.map(({ site }) => isCallNode(site) && lastName(site.expression)));
  const codeOf = ({ callee }: Kept): unknown => (callee.kind === 'function' ? callee.node : callee.key);
  const held = new Set(functions.map(codeOf));
  const othersOf = (gift: Gift): Kept[] =>
    functionsOf(m, gift).filter(
      (kept) => !held.has(codeOf(kept)) && !objects.some(({ site }) => site === kept.self?.site),
    );
  const sharesKey = ({ call, isOnResult }: Gift): boolean =>
    !isOnResult && isConsumedAtOnce(call) && holdings.some(({ site }) => isSameKey(m, call, site));
  if (all.some((gift) => sharesKey(gift) && anyHoldsUp(m, othersOf(gift), node))) return waitFor(unsettled(m, node));
  const asking = all.filter((gift) => anyHoldsUp(m, othersOf(gift), node));
  const isForModule = ({ call, isOnResult }: Gift): boolean =>
    !isOnResult && !own.has(lastName(call.expression)) && goesUnused(m.world.sourceOf(call), call);
  if (asking.some(isForModule)) return waitFor(unresolved(m, node, 'ui-package', name));
  for (const given of new Set(asking.map(({ call }) => quote(call.expression))))
    note(m, node, 'assumes', `${quote(node)} does not wait for a function that is given to ${given}`);
  return [];
}

/** A function that takes something from a long-lived object, and gives it back after a prompt, may hold its lock. */
export function waitsForLease(m: Machine, name: string, holdings: Obj[], node: ts.Node): Pending[] {
  const isSameExport = ({ call }: Lease): boolean =>
    holdings.some(({ site }) => isCallNode(site) && lastName(site.expression) === lastName(call.expression));
  const ofModule = leasesOf(moduleHolding(m, name)).filter(isSameExport);
  const leases = [...holdings.flatMap(leasesOf), ...ofModule].filter((lease) =>
    anyHoldsUp(m, runsOfLease(m, lease), node),
  );
  if (leases.length === 0) return [];
  const isLike = ({ call }: Lease): boolean =>
    !isCallNode(node) ||
    lastName(call.expression) === lastName(node.expression) ||
    (node.arguments ?? []).every((part) => mayHoldFunction(m.world.sourceOf(node), part));
  if (leases.some((lease) => !lease.isGuess && isLike(lease))) return waitFor(unsettled(m, node));
  for (const taken of new Set(leases.filter((lease) => !lease.isGuess || isLike(lease)).map(({ call }) => quote(call))))
    note(m, node, 'assumes', `${quote(node)} does not wait for the release of what ${taken} gives`);
  return [];
}
