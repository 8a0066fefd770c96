// Any command or listener can have run before a tool call. So a long-lived object of a package holds whatever any
// place in the source hands to it by the name that it is kept under.

import { ts } from 'ts-morph';
import { cached } from '../../index/cached.ts';
import type { Write } from '../../index/code-index.ts';
import { mayHoldFunction, packageAtRoot } from '../../index/package-uses.ts';
import { onlyUsesResult } from '../../index/result-uses.ts';
import {
  bare,
  type CallNode,
  declaredName,
  enclosingFunction,
  isCallNode,
  isFunctionNode,
  isLetGo,
  lastName,
  userOf,
} from '../../index/syntax.ts';
import {
  assignedInto,
  callsOn,
  callsOnAliases,
  callsOnEntries,
  callsOnThis,
  readsByName,
  usesAsValue,
} from '../../index/uses-by-name.ts';
import { isInModel } from '../../source/code/models.ts';
import { isLongLived } from '../machine/heap.ts';
import type { Machine } from '../machine/machine.ts';
import { lineageOf, PACKAGE_PART } from '../objects/class-members.ts';
import { atPlace } from '../objects/statics.ts';
import { isActivationOnly } from '../objects/stored-values.ts';
import { makeClosure } from '../objects/variables.ts';
import { assignmentsTo, namesField } from '../objects/writes-to.ts';
import { atomsOf, LOST, NEVER, only } from '../values/make.ts';
import type { Atom, Obj, Unknown, Value } from '../values/value.ts';
import { argumentAt, argumentsAt, handedAt, passedFor } from './arguments-at.ts';
import { holdingsIn, inventoryOf, keep, ownAmong } from './holding.ts';
import { noteLeases } from './leases.ts';
import { hasMethod, isModelled, listedBy } from './methods.ts';
import { completeRecords, recordsNamedFor } from './shared-records.ts';

const isDeepMember = (callee: ts.Node): boolean =>
  ts.isPropertyAccessExpression(callee) && ts.isPropertyAccessExpression(bare(callee.expression));

/** Whether nothing is done with a call's result but to dispose of it, so that only the callee has its arguments. */
export function isLeftBehind(call: ts.Node): boolean {
  if (!isCallNode(call)) return false;
  const user = userOf(call);
  if (ts.isVoidExpression(user)) return ts.isNewExpression(call);
  // `await configure({ getToken })` gives it settings, where `await retry(job)` gives it work.
  if (ts.isAwaitExpression(user)) return isLetGo(user) && (call.arguments ?? []).every(ts.isObjectLiteralExpression);
  // In `const id = http.hooks.add(f)`, a part of the module has it.
  if (ts.isVariableDeclaration(user)) return ts.isCallExpression(call) && isDeepMember(bare(call.expression));
  return isLetGo(call) || (isCallNode(user) && user.expression !== call && lastName(user.expression) === 'push');
}

/** What activation has handed over is known with its variables, and is not added a second time without them. */
export function takeIn(m: Machine, holding: Obj, values: Value[]): void {
  completeRecords(m, values);
  const { functions, objects } = inventoryOf(m, [holding]);
  const siteOf = (atom: Atom): ts.Node | undefined =>
    atom.kind === 'function' ? atom.node : atom.kind === 'object' ? atom.site : undefined;
  const known = new Set([...functions.map(({ callee }) => callee), ...objects].map(siteOf));
  keep(
    m,
    holding,
    ownAmong(values).filter((atom) => !siteOf(atom) || !known.has(siteOf(atom))),
  );
}

/** Whether a call is made for its effect: its result is dropped, only awaited, or given back to a caller. */
export function isForEffect(call: ts.Node): boolean {
  const user = userOf(call);
  if (ts.isAwaitExpression(user)) return isLetGo(user);
  const returner = ts.isReturnStatement(user) ? enclosingFunction(user) : undefined;
  return isLetGo(call) || ts.isArrowFunction(user) || (returner !== undefined && isCallNode(userOf(returner)));
}

/** The calls on a long-lived object that are made for their effect. */
export const signalsTo = cached((_: Obj): ts.CallExpression[] => []);

/** The properties of a long-lived object that the source assigns to, which a store that can be observed reports. */
export const assignedIn = cached((_: Obj) => new Set<string | undefined>());

/** The instances of the extension's subclasses, by the holding of the part that their base class made. */
export const heirsTo = cached((_: Obj) => new Set<Obj>());

/** A model's object is given the extension's functions by the same calls, which are made again here. */
function callAgain(m: Machine, self: Obj, call: ts.CallExpression): void {
  const access = bare(call.expression);
  if (!ts.isPropertyAccessExpression(access) || isActivationOnly(m, call)) return;
  const receiver = bare(access.expression);
  // What one of its own methods gives is another object.
  if (isCallNode(receiver) && hasMethod(self, lastName(receiver.expression) ?? '')) return;
  const [name, holder] = [access.name.text, enclosingFunction(call)];
  if (holder && listedBy(self, 'locks').includes(name)) {
    // A lock is held for as long as the function that took it goes on.
    const args = holder.parameters.map((one) => (ts.isIdentifier(one.name) ? passedFor(m, one) : undefined) ?? LOST);
    atPlace(m, holder, {}, () => m.call(makeClosure(m, holder), { node: holder, self: m.frame.self, args }));
  } else if (listedBy(self, 'keeps').includes(name)) {
    const again = { node: call, self: only(self), args: argumentsAt(m, call) };
    if (again.args.every(({ atoms }) => atoms.length > 0)) atPlace(m, call, {}, () => m.callMethod(name, again));
  }
}

/** The calls such as `addRetries(client, f)`, in which a package may give an object the other arguments. */
export function plugInsAt(m: Machine, uses: Write[]): CallNode[] {
  return uses
    .map(({ target }) => userOf(target))
    .filter(isCallNode)
    .filter((call) => (call.arguments ?? []).length > 1 && isLeftBehind(call))
    .filter((call) => packageAtRoot(m.world.sourceOf(call), call.expression) !== undefined);
}

const isStanding = (m: Machine, { holding }: Unknown): boolean => holding !== undefined && isLongLived(m, holding);

/** A subclass calls the methods of its base on `this`, a name that no index lists. */
function noteHeir(m: Machine, heir: Obj): void {
  for (const holding of holdingsIn(heir.fields.get(PACKAGE_PART) ?? NEVER)) {
    if (!isLongLived(m, holding) || heirsTo(holding).has(heir)) continue;
    heirsTo(holding).add(heir);
    const calls = lineageOf(heir.instanceOf).flatMap(({ definition }) =>
      definition ? callsOnThis(definition.node) : [],
    );
    for (const call of calls.filter(({ expression }) => !hasMethod(heir, lastName(expression) ?? ''))) {
      if (isLetGo(call) && !call.arguments.some(isFunctionNode)) signalsTo(holding).push(call);
      const parts = call.arguments.filter((part) => mayHoldFunction(m.world.sourceOf(call), part));
      if (parts.length > 0 && !isActivationOnly(m, call))
        takeIn(
          m,
          holding,
          parts.map((part) => argumentAt(m, part)),
        );
    }
  }
}

/** An object in a collection is reached through a call of the collection, as in `locks.get(key).run(f)`. */
function takeInForEntries(m: Machine, object: Obj, name: string): void {
  const values = atomsOf(object.fields.get(name), 'object')
    .flatMap(({ contents, rest = NEVER }) => [rest, ...(contents?.entries ?? []).map(({ value }) => value)])
    .flatMap((value) => atomsOf(value, 'unknown'));
  const holdings = holdingsIn({ atoms: values.filter((one) => one.stage !== 'settled' && isStanding(m, one)) });
  if (holdings.length === 0) return;
  const source = m.world.sourceOf(object.instanceOf?.site ?? object.site);
  const calls = callsOnEntries(source, namesField(m, object, name, callsOn), namesField(m, object, name, readsByName));
  for (const call of calls.filter((one) => !isActivationOnly(m, one) && !onlyUsesResult(one))) {
    const args = handedAt(m, call);
    for (const holding of holdings) {
      takeIn(m, holding, args);
      signalsTo(holding).push(...noteLeases(m.world.sourceOf(call), holding, call));
    }
  }
}

/** `given` is the right side of an assignment, or a record that `Object.assign` copies. */
function propertiesSetBy(given: ts.Node): (string | undefined)[] {
  if (ts.isBinaryExpression(given.parent)) return [lastName(given.parent.left)];
  return ts.isObjectLiteralExpression(given) ? given.properties.map(declaredName) : [undefined];
}

export function takeInHandOvers(m: Machine, object: Obj, name: string): void {
  const held = object.fields.get(name);
  if (isInModel(object.instanceOf?.site ?? object.site)) return;
  takeInForEntries(m, object, name);
  const bases = atomsOf(held, 'object').flatMap(({ fields }) => atomsOf(fields.get(PACKAGE_PART), 'unknown'));
  const values = [...atomsOf(held, 'unknown'), ...bases].filter((one) => isStanding(m, one));
  const modelled = atomsOf(held, 'object').filter(
    (one) =>
      one.instanceOf &&
      isLongLived(m, one) &&
      isModelled(one) &&
      listedBy(one, 'keeps').length + listedBy(one, 'locks').length > 0,
  );
  if (values.length + modelled.length === 0) return;
  for (const holding of holdingsIn({ atoms: values }))
    for (const part of recordsNamedFor(holding)) takeIn(m, holding, [argumentAt(m, part)]);
  if (bases.length > 0) for (const heir of atomsOf(held, 'object')) noteHeir(m, heir);
  const source = m.world.sourceOf(object.instanceOf?.site ?? object.site);
  // What came out of an `await` is mostly data, which spreads too far to follow under every name.
  const isObject = modelled.length > 0 || values.some(({ stage }) => stage !== 'settled');
  const made = (): Write[] => assignmentsTo(m, object, name).map(({ node }) => ({ target: node, node }));
  const uses = isObject ? [...namesField(m, object, name, usesAsValue), ...made()] : [];
  const calls = [...namesField(m, object, name, callsOn).map(({ node }) => node), ...callsOnAliases(source, uses)];
  for (const { node } of isObject ? namesField(m, object, name, assignedInto) : [])
    for (const holding of holdingsIn({ atoms: values })) {
      takeIn(m, holding, [argumentAt(m, node as ts.Expression)]);
      if (!isActivationOnly(m, node)) for (const property of propertiesSetBy(node)) assignedIn(holding).add(property);
    }
  for (const call of plugInsAt(m, uses).filter((one) => !isActivationOnly(m, one)))
    for (const holding of holdingsIn({ atoms: values })) takeIn(m, holding, argumentsAt(m, call));
  for (const call of calls.filter(ts.isCallExpression)) {
    for (const self of modelled) callAgain(m, self, call);
    const args = values.length > 0 && !isActivationOnly(m, call) && !onlyUsesResult(call) ? handedAt(m, call) : [];
    for (const holding of holdingsIn({ atoms: values })) {
      takeIn(m, holding, args);
      if (isForEffect(call) && !call.arguments.some(isFunctionNode)) signalsTo(holding).push(call);
      if (isObject && !isActivationOnly(m, call))
        signalsTo(holding).push(...noteLeases(m.world.sourceOf(call), holding, call));
    }
  }
}
