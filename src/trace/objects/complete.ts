import { ts } from 'ts-morph';
import { localWrites } from '../../index/captures.ts';
import { indexOf, type Write } from '../../index/code-index.ts';
import { ownName } from '../../index/names.ts';
import { type Binding, isModuleLevel } from '../../index/scopes.ts';
import type { FunctionNode } from '../../index/syntax.ts';
import {
  bare,
  declaredName,
  enclosingFunction,
  isAssignment,
  isCallNode,
  lastName,
  outermostFunction,
  walk,
} from '../../index/syntax.ts';
import { typesOf } from '../../index/types.ts';
import { disturb } from '../machine/collections.ts';
import type { Frame } from '../machine/frame.ts';
import { BOXED, CONTENTS, deferredsIn, isLongLived, notePeers, writeField } from '../machine/heap.ts';
import { isolated } from '../machine/isolate.ts';
import { BUDGET } from '../machine/limits.ts';
import type { Machine } from '../machine/machine.ts';
import { behaviourOf } from '../values/behaviour.ts';
import { join } from '../values/join.ts';
import { atomsOf, DATA, idOf, LOST, NEVER, only, SOME_DATA, UNDEFINED } from '../values/make.ts';
import type { Obj, Value } from '../values/value.ts';
import { lineageOf } from './class-members.ts';
import { writeAnyMember } from './members.ts';
import { atPlace, evaluateInPlace, memberAround } from './statics.ts';
import { makeClosure, usesThis } from './variables.ts';
import { writesTo } from './writes-to.ts';

const MAX_CALLER_DEPTH = 2;

/** Whether activation ran this code for each of its callers, so that nothing more can come of it. */
function isActivationOnly(m: Machine, node: ts.Node, depth = 0): boolean {
  if (!m.world.activated.has(node)) return false;
  const holder = enclosingFunction(node);
  const name = holder && holder.parameters.length > 0 && ownName(holder);
  if (!name || depth >= MAX_CALLER_DEPTH) return true;
  const takesMore = holder.parameters.some(({ dotDotDotToken }) => dotDotDotToken);
  const calls = (indexOf(m.world.sourceOf(node)).calls.get(name) ?? []).filter(
    (call) => takesMore || (call.arguments?.length ?? 0) <= holder.parameters.length,
  );
  return calls.every((call) => isActivationOnly(m, call, depth + 1));
}

/** A declared type that names nothing of the kind answers the question without the checker. */
function mayHoldPromise(object: Obj, name: string): boolean {
  const members = lineageOf(object.instanceOf ?? object).flatMap(({ definition }) => [
    ...(definition?.node.members ?? []),
  ]);
  const declaration = name === BOXED ? object.site : members.find((member) => declaredName(member) === name);
  const type = (declaration as ts.VariableDeclaration | undefined)?.type?.getText();
  return (
    type === undefined ||
    !/^(((string|number|boolean|undefined|null|(vscode\.)?Uri|\w*Disposable|NodeJS\.\w+)(\[\])?|Map|Set|[<>,|\s])+)$/.test(
      type,
    )
  );
}

function mayBePromise(m: Machine, expression: ts.Node): boolean {
  let hasCall = false;
  walk(expression, (node) => {
    hasCall ||= isCallNode(node);
    return !hasCall;
  });
  if (ts.isAwaitExpression(expression) || !(hasCall || ts.isIdentifier(expression))) return false;
  return typesOf(m.world.sourceOf(expression)).shape(expression) === 'promise';
}

const MAX_NESTED_RUNS = 10;

/** Worked out once for each place in the source. While that is under way, the place adds nothing to itself. */
function storedBy(m: Machine, expression: ts.Node, object: Obj, name: string): Value {
  const { stored } = m.world;
  const key = `${idOf(expression)} ${object.instanceOf && usesThis(expression) ? behaviourOf(object) : ''}`;
  const known = stored.get(key);
  if (known || m.run.depth > MAX_NESTED_RUNS) return known ?? LOST;
  stored.set(key, NEVER);
  const value = evaluateStored(m, expression, object, name);
  stored.set(key, value);
  return value;
}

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
  const value = evaluateInPlace(m, inner, place);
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

function assignedBy(m: Machine, { node, target }: Write, object: Obj, name: string): Value {
  if (ts.isDeleteExpression(node)) return UNDEFINED;
  if (!isAssignment(node)) return ts.isExpression(node) ? SOME_DATA : LOST;
  if (bare(node.left) !== target) return LOST;
  return ASSIGNS.includes(node.operatorToken.kind) ? storedBy(m, node.right, object, name) : SOME_DATA;
}

const holdsBehaviour = (value: Value | undefined): boolean =>
  value?.atoms.some(
    ({ kind }) => kind === 'object' || kind === 'function' || kind === 'native' || kind === 'promise',
  ) ?? false;

function takeInAssignments(m: Machine, object: Obj, name: string): void {
  const isLocal = name === BOXED && !isModuleLevel(object.site as Binding);
  if (isLocal && localWrites(object.site as Binding).length === 0) return;
  const hadBehaviour = holdsBehaviour(object.fields.get(name));
  for (const write of writesTo(m, object, name, 'assignments')) {
    const [inner, outer] = [enclosingFunction(write.node), outermostFunction(write.node)];
    const isConstruction =
      name !== BOXED &&
      object.instanceOf &&
      outer &&
      ts.isConstructorDeclaration(outer) &&
      (inner === outer || hadBehaviour);
    const isDone =
      !inner || (isLocal && inner === enclosingFunction(object.site) && m.world.statics.get(object.site) !== object);
    if (isConstruction || isDone || (hadBehaviour && isActivationOnly(m, write.node))) continue;
    writeField(m, object, name, assignedBy(m, write, object, name), UNDEFINED, false);
  }
}

function takeInMutation(m: Machine, { node }: Write, holder: Obj, name: string, target: Obj): void {
  if (isAssignment(node)) {
    const value = storedBy(m, node.right, holder, name);
    if (target.contents) m.callMethod('push', { node, self: only(target), args: [value] });
    else writeAnyMember(m, target, value);
  } else if (ts.isCallExpression(node) && lastName(node.expression) === 'assign') {
    const sources = node.arguments.slice(1).map((part) => storedBy(m, part, holder, name));
    m.callApi('Object.assign', { node, self: UNDEFINED, args: [only(target), ...sources] });
  } else if (ts.isCallExpression(node) && target.contents) {
    const method = lastName(node.expression) ?? '';
    if (!['push', 'unshift', 'splice', 'set', 'add'].includes(method)) disturb(m, target);
    else {
      const args = node.arguments.map((part) =>
        ts.isSpreadElement(part) ? join(LOST, DATA) : storedBy(m, part, holder, name),
      );
      m.callMethod(method, { node, self: only(target), args });
    }
  }
}

/**
 * Between activation and a tool call, any command or listener can have run. So a long-lived field, and a collection
 * in it, can hold whatever any place in the source stores there.
 */
export function complete(m: Machine, object: Obj, name: string): void {
  if (name === CONTENTS || (object.tag && !object.instanceOf) || ts.isEnumDeclaration(object.site)) return;
  isolated(m, object.site, 'background', BUDGET.declaration, () => {
    const isConst =
      name === BOXED &&
      (!ts.isVariableDeclaration(object.site) || ts.getCombinedNodeFlags(object.site) & ts.NodeFlags.Const);
    if (!isConst || ts.isParameter(object.site)) takeInAssignments(m, object, name);
    const held = atomsOf(object.fields.get(name), 'object').filter(
      (atom) => isLongLived(m, atom) && (atom.contents || !atom.instanceOf),
    );
    notePeers(m, object, name, object.fields.get(name) ?? UNDEFINED);
    for (const target of held)
      for (const { value } of target.contents?.entries ?? []) notePeers(m, target, CONTENTS, value);
    for (const write of held.length > 0 ? writesTo(m, object, name, 'mutations') : []) {
      if (isActivationOnly(m, write.node)) continue;
      for (const target of held)
        if (target.contents?.entries.length === 0) target.contents = { entries: [], open: true };
      for (const target of held) takeInMutation(m, write, object, name, target);
    }
  });
}
