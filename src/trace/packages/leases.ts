// The functions that may hold a lock of a package's while they go on.

import { ts } from 'ts-morph';
import { cached } from '../../index/cached.ts';
import { packageAtRoot } from '../../index/package-uses.ts';
import { mayBeGivenBack, releasesOf, undoingsOf } from '../../index/result-uses.ts';
import { enclosingFunction, type FunctionNode, lastName } from '../../index/syntax.ts';
import type { ExtensionSource } from '../../source/extension-source.ts';
import type { Machine } from '../machine/machine.ts';
import { atPlace } from '../objects/statics.ts';
import { makeClosure } from '../objects/variables.ts';
import { atomsOf, NEVER } from '../values/make.ts';
import type { Obj } from '../values/value.ts';
import { passedFor } from './arguments-at.ts';
import { inventoryOf, type Kept, ownAmong } from './holding.ts';

/** A function that awaits a call on an object, and later gives back what it got, as one does with a lock. */
export interface Lease {
  call: ts.CallExpression;
  holder: FunctionNode;
  /** It looks as much like reading a record and saving it. */
  isGuess: boolean;
  runs?: Kept[];
}

export const leasesOf = cached((_: Obj): Lease[] => []);

function noteLease(holding: Obj, call: ts.CallExpression, holder = enclosingFunction(call), isGuess = false): void {
  const isKnown = leasesOf(holding).some((lease) => lease.call === call && lease.holder === holder);
  if (holder && !isKnown) leasesOf(holding).push({ call, holder, isGuess });
}

function noteGuess(source: ExtensionSource, holding: Obj, call: ts.CallExpression): void {
  if (mayBeGivenBack(source, call)) noteLease(holding, call, enclosingFunction(call), true);
}

/** Gives the calls by which other code gives the result back, and so at any time. */
export function noteLeases(source: ExtensionSource, holding: Obj, call: ts.CallExpression): ts.CallExpression[] {
  if (undoingsOf(source, call).length > 0) noteLease(holding, call);
  const releases = releasesOf(source, call);
  for (const { target } of releases) {
    const holder = enclosingFunction(target);
    if (holder) noteLease(holding, call, holder);
  }
  noteGuess(source, holding, call);
  return releases
    .filter(({ target, node }) => enclosingFunction(node) !== enclosingFunction(target))
    .map(({ node }) => node)
    .filter(ts.isCallExpression);
}

/** A module hands out connections and files too, so a result that is only closed is no sign of a lock here. */
export function noteLock(source: ExtensionSource, holding: Obj, call: ts.CallExpression): void {
  if (undoingsOf(source, call).some(({ expression }) => packageAtRoot(source, expression))) noteLease(holding, call);
  for (const { target, node } of releasesOf(source, call)) {
    const isMethod = ts.isCallExpression(node) && lastName(node.expression) !== lastName(target);
    if (!isMethod || node.arguments.length > 0) noteLease(holding, call, enclosingFunction(target));
  }
  noteGuess(source, holding, call);
}

/** The holder, and the functions that its callers pass to it. */
export function runsOfLease(m: Machine, lease: Lease): Kept[] {
  const { holder } = lease;
  if (lease.runs) return lease.runs;
  const runs: Kept[] = [];
  lease.runs = runs;
  atPlace(m, holder, {}, () => {
    const selves = atomsOf(m.frame.self, 'object');
    for (const callee of makeClosure(m, holder).atoms)
      runs.push(...(selves.length > 0 ? selves.map((self) => ({ callee, self })) : [{ callee }]));
    const passed = holder.parameters.flatMap((one) => (ts.isIdentifier(one.name) && passedFor(m, one)) || []);
    runs.push(...inventoryOf(m, ownAmong(passed), false).functions);
    return NEVER;
  });
  return runs;
}
