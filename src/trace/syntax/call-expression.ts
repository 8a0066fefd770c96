import { ts } from 'ts-morph';
import { quote } from '../../index/names.ts';
import { bare, type CallNode, lastName } from '../../index/syntax.ts';
import { accountForLost } from '../async/settlement.ts';
import { callEach } from '../calls/call-value.ts';
import { elementOf } from '../machine/collections.ts';
import { mayThrowIfCaught } from '../machine/errors.ts';
import type { Call, Machine } from '../machine/machine.ts';
import { foreignError } from '../machine/steps.ts';
import { initializeBase, initializeFields } from '../objects/classes.ts';
import { importModule, mayBeMissing } from '../objects/modules.ts';
import { join, makePromise } from '../values/join.ts';
import { atomIsNullish, isNullish } from '../values/logic.ts';
import { atomsOf, LOST, NEVER, soleString, UNDEFINED, withOrigin } from '../values/make.ts';
import type { Contents, Value } from '../values/value.ts';
import { readKeyed, readSuper } from './access.ts';
import { evaluateElements } from './literals.ts';
import { noteIfMissing, noteUse } from './missing-values.ts';
import { forgetWrittenBy, noteChangingCall } from './plain-data.ts';
import { knownAt } from './references.ts';

/** Arguments are in their places up to the first that may be missing. */
export function asArguments({ entries, open }: Contents): Pick<Call, 'args' | 'more'> {
  const known = entries.findIndex(({ sure }) => !sure);
  if (known < 0) return { args: entries.map(({ value }) => value) };
  return {
    args: entries.slice(0, known).map(({ value }) => value),
    more: join(elementOf({ entries: entries.slice(known), open }), UNDEFINED),
  };
}

function argumentsOf(m: Machine, node: CallNode, self?: Value): Pick<Call, 'args' | 'more'> {
  const list: readonly ts.Node[] = node.arguments ?? [];
  if (list.some(ts.isSpreadElement)) return asArguments(evaluateElements(m, list));
  const args = list.map((part) => m.evaluate(part));
  if (m.frame.state?.facts.size) m.frame.written = { node, args, self };
  return { args };
}

/** `a?.b()` and `a?.()` are skipped, arguments and all, where `a` is missing. */
function unlessMissing(
  m: Machine,
  node: CallNode,
  subject: ts.Node,
  value: Value,
  isOptional: boolean,
  run: () => Value,
): Value {
  const nullish = isOptional ? isNullish(value) : false;
  if (nullish !== undefined) return nullish ? UNDEFINED : run();
  const { origin } = value;
  return callEach(m, node, [
    { text: `${quote(subject)} is there`, form: { present: subject }, origin, run },
    { text: `${quote(subject)} is missing`, form: { absent: subject }, origin, run: () => UNDEFINED },
  ]);
}

function callSuper(m: Machine, node: CallNode): Value {
  const { home, self } = m.frame;
  const [instance] = atomsOf(self, 'object');
  const call = { node, self, ...argumentsOf(m, node) };
  if (home && instance) {
    initializeBase(m, home, instance, call);
    initializeFields(m, home, instance);
  }
  return UNDEFINED;
}

const CHAINS = new Set(['then', 'catch', 'finally']);

function callOnReceiver(
  m: Machine,
  node: CallNode,
  access: ts.PropertyAccessExpression | ts.ElementAccessExpression,
): Value {
  if (access.expression.kind === ts.SyntaxKind.SuperKeyword) {
    return m.call(readSuper(m, lastName(access) ?? '', access), { node, self: m.frame.self, ...argumentsOf(m, node) });
  }
  const firstStep = m.frame.out.length;
  const receiver = m.evaluate(access.expression);
  const self = CHAINS.has(lastName(access) ?? '') ? accountForLost(m, receiver, access.expression) : receiver;
  const isOptional = ts.isOptionalChain(access);
  noteIfMissing(m, receiver, access);
  return unlessMissing(m, node, access.expression, self, isOptional, () => {
    const key = ts.isElementAccessExpression(access) ? m.evaluate(access.argumentExpression) : undefined;
    const name = key ? soleString(key) : lastName(access);
    // What a guard has shown about a method is only that it is there, so that is not what is called.
    const assigned = self.atoms.every(({ kind }) => kind === 'object') ? knownAt(m, access) : undefined;
    const callee =
      self.atoms.length === 1 && assigned
        ? assigned
        : name === undefined && key
          ? readKeyed(m, self, key, access)
          : undefined;
    const call = { node, self, firstStep: isOptional ? undefined : firstStep, ...argumentsOf(m, node, self) };
    noteChangingCall(m, access, name ?? '', call);
    if (!callee) return m.callMethod(name ?? '', call);
    // A table need not have the key that it is asked for.
    if (key && !ts.isOptionalChain(node) && callee.atoms.some(atomIsNullish)) mayThrowIfCaught(m);
    return unlessMissing(m, node, access, callee, ts.isCallChain(node) && node.questionDotToken !== undefined, () =>
      m.call(callee, { ...call, name }),
    );
  });
}

export function evaluateCall(m: Machine, node: CallNode): Value {
  const callee = bare(node.expression);
  if (m.run.phase === 'activation') m.world.activated.add(node);
  else m.frame.sites.push(node);
  if (callee.kind === ts.SyntaxKind.SuperKeyword) return callSuper(m, node);
  if (callee.kind === ts.SyntaxKind.ImportKeyword) {
    const specifier = soleString(argumentsOf(m, node).args[0]);
    const value = specifier === undefined ? LOST : importModule(m, specifier, node);
    return makePromise({ value, error: mayBeMissing(m, specifier, node) ? foreignError(m) : NEVER, pace: 'work' });
  }
  const isNew = ts.isNewExpression(node);
  if (!isNew && (ts.isPropertyAccessExpression(callee) || ts.isElementAccessExpression(callee)))
    return callOnReceiver(m, node, callee);
  const target = m.evaluate(callee);
  if (!m.frame.state) return NEVER;
  if (!ts.isOptionalChain(node)) noteUse(m, target);
  const result = unlessMissing(m, node, callee, target, ts.isOptionalChain(node), () =>
    m.call(target, { node, self: UNDEFINED, isNew, ...argumentsOf(m, node) }),
  );
  forgetWrittenBy(m, target, node);
  return withOrigin(result, target.origin);
}
