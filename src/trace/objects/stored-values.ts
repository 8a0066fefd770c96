// What a place in the source stores in long-lived state, worked out without its callers.

import { ts } from 'ts-morph';
import { indexOf } from '../../index/code-index.ts';
import { isPlainData } from '../../index/declared-types.ts';
import { ownName } from '../../index/names.ts';
import { bindingOf } from '../../index/scopes.ts';
import {
  bare,
  type CallNode,
  declaredName,
  enclosingFunction,
  type FunctionNode,
  isAssignment,
  isCallNode,
  lastName,
  userOf,
  walk,
} from '../../index/syntax.ts';
import { typesOf } from '../../index/types.ts';
import type { Frame } from '../machine/frame.ts';
import { BOXED, deferredsIn } from '../machine/heap.ts';
import { BUDGET } from '../machine/limits.ts';
import type { Machine } from '../machine/machine.ts';
import { ofDeclaredType } from '../packages/declared.ts';
import { behaviourOf } from '../values/behaviour.ts';
import { joinAll, mapAtoms } from '../values/join.ts';
import { idOf, LOST, NEVER, only, SOME_DATA, UNDEFINED, unknown } from '../values/make.ts';
import type { Obj, Value } from '../values/value.ts';
import { lineageOf } from './class-members.ts';
import { afterAnyRuns } from './self-updates.ts';
import { atPlace, memberAround } from './statics.ts';
import { adopt, functionsAround, makeClosure, usesThis } from './variables.ts';

/** Whether a function is given to something that can call it later, as a command or a listener is. */
function isHandedOn(m: Machine, holder: FunctionNode, name: string): boolean {
  const source = m.world.sourceOf(holder);
  return (indexOf(source).mentions.get(name) ?? []).some((mention) => {
    const bound = ts.isPropertyAccessExpression(mention.parent) ? mention.parent.parent : mention;
    const user = userOf(bound);
    if (!ts.isCallExpression(user)) return false;
    const isOver = m.world.activated.has(user) && ['forEach', 'map'].includes(lastName(user.expression) ?? '');
    return !isOver && typesOf(source).runs(mention, holder);
  });
}

/** A method of the language's, such as a function's `bind`, that has the name of one of the extension's. */
function callsNamesake(m: Machine, call: CallNode): boolean {
  const access = bare(call.expression);
  const origin = ts.isPropertyAccessExpression(access) ? typesOf(m.world.sourceOf(call)).member(access) : undefined;
  return origin?.kind === 'language';
}

/** Whether activation ran this code for each of its callers, so that nothing more can come of it. */
export function isActivationOnly(m: Machine, node: ts.Node, seen = new Set<ts.Node>()): boolean {
  if (!m.world.activated.has(node)) return false;
  const holder = enclosingFunction(node);
  // A callback runs again with the function around it.
  if (holder && !ownName(holder) && ts.isCallExpression(holder.parent)) return isActivationOnly(m, holder.parent, seen);
  const name = holder && holder.parameters.length > 0 && ownName(holder);
  if (!name || seen.size === seen.add(holder).size) return true;
  if (isHandedOn(m, holder, name)) return false;
  const takesMore = holder.parameters.some(({ dotDotDotToken }) => dotDotDotToken);
  const calls = (indexOf(m.world.sourceOf(node)).calls.get(name) ?? []).filter(
    (call) => takesMore || (call.arguments?.length ?? 0) <= holder.parameters.length,
  );
  return calls.every((call) => callsNamesake(m, call) || isActivationOnly(m, call, seen));
}

/** The same, for code that goes by state: any later call of it can have another result. */
export function runsOnlyInActivation(m: Machine, node: ts.Node, seen = new Set<ts.Node>()): boolean {
  if (!m.world.activated.has(node)) return false;
  const holder = enclosingFunction(node);
  const name = holder && ownName(holder);
  if (!name || seen.size === seen.add(holder).size) return true;
  const source = m.world.sourceOf(node);
  const isOver = (call: ts.Node): boolean => !typesOf(source).runs(call, holder) || runsOnlyInActivation(m, call, seen);
  return !isHandedOn(m, holder, name) && (indexOf(source).calls.get(name) ?? []).every(isOver);
}

/** A declared type that names nothing of the kind answers the question without the checker. */
function mayHoldPromise(object: Obj, name: string): boolean {
  const members = lineageOf(object.instanceOf ?? object).flatMap(({ definition }) => [
    ...(definition?.node.members ?? []),
  ]);
  const declaration = name === BOXED ? object.site : members.find((member) => declaredName(member) === name);
  const type = (declaration as ts.VariableDeclaration | undefined)?.type;
  return type === undefined || !isPlainData(type);
}

export function mayBePromise(m: Machine, expression: ts.Node): boolean {
  let hasCall = false;
  walk(expression, (node) => {
    hasCall ||= isCallNode(node);
    return !hasCall;
  });
  if (ts.isAwaitExpression(expression) || !(hasCall || ts.isIdentifier(expression))) return false;
  return typesOf(m.world.sourceOf(expression)).shape(expression) === 'promise';
}

/** Worked out once for each place in the source. While that is under way, the place adds nothing to itself. */
export function storedBy(m: Machine, expression: ts.Node, object: Obj, name: string): Value {
  const { stored } = m.world;
  const self = object.instanceOf && usesThis(expression) ? behaviourOf(object) : '';
  const closure = functionsAround(object, expression).size > 0 ? object.key : '';
  const key = `${idOf(expression)} ${self}${closure}`;
  const known = stored.get(key);
  if (known) return known;
  stored.set(key, NEVER);
  const value = evaluateStored(m, expression, object, name);
  stored.set(key, value);
  return value;
}

const MAX_CALLERS = 24;

/** Where a parameter has no type to say that it is a promise, its callers do. */
function promisesPassedAs(m: Machine, parameter: ts.ParameterDeclaration): ts.Node[] {
  const { parent: holder, type } = parameter;
  const source = m.world.sourceOf(holder);
  const sites = indexOf(source).calls.get(ownName(holder) ?? ' ') ?? [];
  const isUntyped = !type || type.kind === ts.SyntaxKind.AnyKeyword || type.kind === ts.SyntaxKind.UnknownKeyword;
  if (!isUntyped || sites.length > MAX_CALLERS) return [];
  return sites.flatMap((site) => {
    const given = site.arguments?.[holder.parameters.indexOf(parameter)];
    return given && mayBePromise(m, bare(given)) && typesOf(source).runs(site, holder) ? [given] : [];
  });
}

/** Outside a tool call, a call of lost code leaves no step. Its result is marked so that a wait for it is unresolved. */
const asUnaccounted = (value: Value): Value =>
  mapAtoms(value, (atom) =>
    atom.kind === 'unknown' && atom.lost && atom.fallible ? unknown({ ...atom, fallible: false }) : only(atom),
  );

function evaluateStored(m: Machine, expression: ts.Node, object: Obj, name: string): Value {
  const member = memberAround(expression);
  const isOwnMember =
    name !== BOXED && member && lineageOf(object.instanceOf ?? object).some(({ site }) => site === member.parent);
  const self = isOwnMember && !object.definition ? only(object) : undefined;
  const inner = bare(expression);
  // Whoever awaits a stored promise waits for all that makes it, so that is traced in full.
  const place =
    mayHoldPromise(object, name) && mayBePromise(m, inner)
      ? ({ phase: 'call', budget: BUDGET.route, self } as const)
      : { budget: BUDGET.write, self };
  const evaluated = atPlace(m, inner, place, () => {
    adopt(m, functionsAround(object, inner));
    return m.evaluate(inner);
  });
  const found = 'phase' in place ? evaluated : asUnaccounted(evaluated);
  const parameter = found === LOST && ts.isIdentifier(inner) ? bindingOf(inner) : undefined;
  const declared = (parameter && ofDeclaredType(m, (parameter as ts.ParameterDeclaration).type)) ?? found;
  const passed = parameter && ts.isParameter(parameter) ? promisesPassedAs(m, parameter) : [];
  const value = joinAll([declared, ...passed.map((given) => storedBy(m, given, object, name))]);
  const maker = enclosingFunction(expression);
  for (const deferred of maker ? deferredsIn(value) : [])
    deferred.maker ??= () => runWithUnknownArguments(m, maker as FunctionNode, self);
  return value.atoms.length > 0 ? value : LOST;
}

function runWithUnknownArguments(m: Machine, node: FunctionNode, self: Value | undefined): void {
  for (let frame: Frame | undefined = m.frame; frame; frame = frame.parent) if (frame.node === node) return;
  atPlace(m, node, { phase: 'call', budget: BUDGET.route, self }, () =>
    m.call(makeClosure(m, node), { node, self: m.frame.self, args: [], more: LOST }),
  );
}

const ASSIGNS = [
  ts.SyntaxKind.EqualsToken,
  ts.SyntaxKind.QuestionQuestionEqualsToken,
  ts.SyntaxKind.BarBarEqualsToken,
  ts.SyntaxKind.AmpersandAmpersandEqualsToken,
];

export function assignedBy(
  m: Machine,
  { node, target }: { node: ts.Node; target?: ts.Node },
  object: Obj,
  name: string,
): Value {
  if (ts.isDeleteExpression(node)) return UNDEFINED;
  if (!isAssignment(node)) return ts.isExpression(node) ? SOME_DATA : LOST;
  if (bare(node.left) !== target) return LOST;
  return ASSIGNS.includes(node.operatorToken.kind)
    ? afterAnyRuns(node, storedBy(m, node.right, object, name))
    : SOME_DATA;
}
