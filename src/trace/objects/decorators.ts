import { ts } from 'ts-morph';
import { bare, declaredName, type FunctionNode, isFunctionNode, isStatic } from '../../index/syntax.ts';
import { awaitedSince } from '../async/await-history.ts';
import { runByHost } from '../calls/call-by-host.ts';
import { isQuiet } from '../calls/quiet.ts';
import { letEscape, record } from '../machine/heap.ts';
import { isolated } from '../machine/isolate.ts';
import { BUDGET } from '../machine/limits.ts';
import type { Call, Machine } from '../machine/machine.ts';
import { mayThrow } from '../machine/paths.ts';
import { FOR_GOOD, markStale } from '../machine/stale.ts';
import { note } from '../machine/steps.ts';
import { join, makePromise } from '../values/join.ts';
import { atomsOf, constant, DATA, filter, isCallable, LOST, native, only, UNDEFINED } from '../values/make.ts';
import type { Closure, Obj, Value } from '../values/value.ts';
import { prototypeOf } from './members.ts';
import { adopt, closureOf } from './variables.ts';

const orElse = (value: Value, otherwise: Value): Value => (value.atoms.length > 0 ? value : otherwise);

/** A package's decorator is taken to leave what it decorates as it is. The first in the list is applied first. */
function ownDecorators(m: Machine, node: ts.HasDecorators): ts.Node[] {
  const written = (ts.getDecorators(node) ?? []).map(({ expression }) => bare(expression)).toReversed();
  return written.filter(
    (one) => atomsOf(m.evaluate(ts.isCallExpression(one) ? one.expression : one), 'function').length > 0,
  );
}

/** The older form takes a key and a descriptor. The standard one takes the member, and perhaps a context. */
function isStandard({ node: { parameters } }: Closure): boolean {
  const [, second, third] = parameters;
  const isKey =
    second?.type !== undefined && !ts.isTypeReferenceNode(second.type) && second.type.kind !== ts.SyntaxKind.AnyKeyword;
  return !third && !isKey && !parameters.some(({ dotDotDotToken }) => dotDotDotToken);
}

function callStandard(m: Machine, decorator: Value, node: ts.Node, member: ts.Node, subject: Value): Value {
  const context = record(m, node, {
    name: constant(declaredName(member)),
    kind: constant(ts.isMethodDeclaration(member) ? 'method' : 'field'),
    addInitializer: native('addInitializer', () => UNDEFINED),
  });
  return filter(m.call(decorator, { node, self: UNDEFINED, args: [subject, context] }), isCallable);
}

export function decorateMethod(m: Machine, type: Obj, member: ts.Node, node: ts.Node, method: Value): Value {
  const decorator = m.evaluate(node);
  if (atomsOf(decorator, 'function').some(isStandard))
    return orElse(callStandard(m, decorator, node, member, method), method);
  const target = only(isStatic(member) ? type : prototypeOf(m, type));
  const given = record(m, node, { value: method });
  const returned = m.call(decorator, { node, self: UNDEFINED, args: [target, constant(declaredName(member)), given] });
  const descriptor = orElse({ atoms: atomsOf(returned, 'object') }, given);
  const getter = filter(m.read(descriptor, 'get', node), isCallable);
  if (getter.atoms.length === 0) return m.read(descriptor, 'value', node);
  return native('decorated', (inner, call) => inner.call(inner.call(getter, { ...call, args: [] }), call), getter);
}

const decorate = (m: Machine, type: Obj, member: ts.MethodDeclaration, method: Value): Value =>
  ownDecorators(m, member).reduce((inner: Value, node) => decorateMethod(m, type, member, node, inner), method);

/** What the standard decorators of a field make of its first value. */
export function decorateField(m: Machine, member: ts.PropertyDeclaration, initial: Value): Value {
  return ownDecorators(m, member).reduce((value: Value, node) => {
    const decorator = m.evaluate(node);
    const change =
      atomsOf(decorator, 'function').some(isStandard) && callStandard(m, decorator, node, member, UNDEFINED);
    return change && change.atoms.length > 0 ? m.call(change, { node, self: m.frame.self, args: [value] }) : value;
  }, initial);
}

/** Runs a class's decorators and those of its methods, since they may register it. It gives the class that results. */
export function applyDecorators(m: Machine, type: Obj, node: ts.ClassLikeDeclaration): Value {
  for (const member of node.members) {
    if (ts.isMethodDeclaration(member) && isFunctionNode(member) && type.definition)
      decorate(m, type, member, closureOf(member, type.definition.captured, type));
  }
  return ownDecorators(m, node).reduce((inner: Value, decorator) => {
    const returned = m.call(m.evaluate(decorator), { node: decorator, self: UNDEFINED, args: [inner] });
    return orElse(
      filter(returned, (atom) => atom.kind === 'object' && atom.definition !== undefined),
      inner,
    );
  }, only(type));
}

function apart<Result>(m: Machine, { node, captured }: Closure, run: () => Result): Result {
  return isolated(m, node, 'call', BUDGET.search, () => {
    adopt(m, captured);
    return run();
  });
}

interface Trial {
  passes: boolean;
  /** They wait for something first, as a queue of calls does. */
  isLate: boolean;
}

/** Tries the decorators around a stand-in for the method: do they pass the arguments on, and do nothing of note? */
function tryDecorators(m: Machine, closure: Closure, type: Obj, member: ts.MethodDeclaration, self: Value): Trial {
  let [isCalled, isLate, keepsArguments] = [false, false, true];
  const standIn = native('method', (inner, { args, more }) => {
    markStale([inner.frame], FOR_GOOD);
    isCalled = true;
    isLate ||= awaitedSince(inner, 0).length > 0;
    keepsArguments &&= [...args, more ?? LOST].every(({ atoms }) =>
      atoms.some(({ key }) => key === LOST.atoms[0]?.key),
    );
    mayThrow(inner, LOST);
    return join(DATA, makePromise({ value: DATA, error: LOST, pace: 'work' }));
  });
  const passes = apart(m, closure, () => {
    const wrapper = decorate(m, type, member, standIn);
    letEscape(wrapper);
    const call = { node: member, self, args: [], more: LOST };
    return isQuiet(runByHost(m, member, true, () => m.call(wrapper, call))) && isCalled && keepsArguments;
  });
  return { passes, isLate };
}

interface Decorated {
  wrapper?: Value;
  isLate?: boolean;
}

const wrappers = new WeakMap<Obj, Map<FunctionNode, Decorated>>();

/**
 * What a call of a decorated method runs. It is undefined where the decorators only log, count or cache, as most do:
 * those are left out of the flow, and the method is called itself.
 */
export function wrapperOf(m: Machine, closure: Closure, call: Call): Value | undefined {
  const { node, home, captured } = closure;
  if (!home || !ts.isMethodDeclaration(node)) return undefined;
  const owner = atomsOf(call.self, 'object')[0]?.instanceOf ?? home;
  const known = wrappers.get(owner) ?? new Map<FunctionNode, Decorated>();
  if (!known.has(node)) {
    wrappers.set(owner, known.set(node, {}));
    const { passes, isLate } = tryDecorators(m, closure, home, node, call.self);
    const wrapper = passes
      ? undefined
      : apart(m, closure, () => decorate(m, home, node, closureOf(node, captured, home)));
    if (wrapper) letEscape(wrapper);
    known.set(node, { wrapper, isLate });
  }
  const { wrapper, isLate } = known.get(node) ?? {};
  if (isLate && !wrapper)
    note(m, call.node, 'assumes', `the decorators of ${declaredName(node)} wait for no call that asks`);
  return wrapper;
}
