// A call of a method that has decorators.
import { ts } from 'ts-morph';
import { referencesTo } from '../../index/references.ts';
import { declaredName, type FunctionNode, isFunctionNode, lastName } from '../../index/syntax.ts';
import { awaitedSince } from '../async/await-history.ts';
import type { Frame } from '../machine/frame.ts';
import { letEscape } from '../machine/heap.ts';
import { isolated } from '../machine/isolate.ts';
import { BUDGET, isExact } from '../machine/limits.ts';
import type { Call, Machine } from '../machine/machine.ts';
import { mayThrow } from '../machine/paths.ts';
import { FOR_GOOD, markStale } from '../machine/stale.ts';
import { note, promiseOf, unsettled } from '../machine/steps.ts';
import { decorate } from '../objects/decorators.ts';
import { adopt, closureOf } from '../objects/variables.ts';
import { anyHoldsUp } from '../packages/shared-runs.ts';
import { join, makePromise } from '../values/join.ts';
import { atomsOf, DATA, idOf, LOST, NEVER, native, only } from '../values/make.ts';
import type { Closure, Obj, Value } from '../values/value.ts';
import { runByHost } from './call-by-host.ts';
import { isQuiet } from './quiet.ts';
import { ownParameters } from './run-function.ts';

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
  /** They can answer without calling the method, and do not look at the arguments as a cache would. */
  maySkip: boolean;
}

function isBehindBranch(m: Machine): boolean {
  for (let { guard } = m; guard; guard = guard.parent) if (guard.kind === 'branch') return true;
  return false;
}

function isPassedOn(use: ts.Node): boolean {
  const call = ts.isSpreadElement(use.parent) ? use.parent.parent : use.parent;
  return ts.isCallExpression(call) && ['apply', 'call'].includes(lastName(call.expression) ?? '');
}

/** Whether a wrapper on the way here does more with its parameters than to pass them on. */
function hasReadArguments(m: Machine): boolean {
  for (let frame: Frame | undefined = m.frame; frame; frame = frame.parent)
    if (frame.closure && !ownParameters(frame.closure.node).flatMap(referencesTo).every(isPassedOn)) return true;
  return false;
}

/** Tries the decorators around a stand-in for the method: do they pass the arguments on, and do nothing of note? */
function tryDecorators(m: Machine, closure: Closure, type: Obj, member: ts.MethodDeclaration, self: Value): Trial {
  let [isCalled, isLate, maySkip, keepsArguments] = [false, false, false, true];
  const standIn = native('method', (inner, { args, more }) => {
    markStale([inner.frame], FOR_GOOD);
    isCalled = true;
    isLate ||= awaitedSince(inner, 0).length > 0;
    maySkip ||= isBehindBranch(inner) && !hasReadArguments(inner);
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
    // The second call finds what the first has kept.
    const runs = [1, 2].map(() => runByHost(m, member, true, () => m.call(wrapper, call)));
    return runs.every(isQuiet) && isCalled && keepsArguments;
  });
  return { passes, isLate, maySkip };
}

interface Decorated {
  wrapper?: Value;
  isLate?: boolean;
  fellows?: FunctionNode[];
}

const decoratorsOf = (node: ts.MethodDeclaration): (string | undefined)[] =>
  (ts.getDecorators(node) ?? []).map(({ expression }) =>
    lastName(ts.isCallExpression(expression) ? expression.expression : expression),
  );

/** The methods of whose calls one can be under way, and hold this one up: those of its queue, or itself with other arguments. */
function fellowsOf(node: ts.MethodDeclaration, { isLate, maySkip }: Trial): FunctionNode[] {
  if (!isLate) return maySkip && node.parameters.length > 0 && isFunctionNode(node) ? [node] : [];
  const isFellow = (other: ts.Node): boolean =>
    ts.isMethodDeclaration(other) && decoratorsOf(other).some((name) => decoratorsOf(node).includes(name));
  return ts.isClassLike(node.parent)
    ? node.parent.members.flatMap((one) => (isFunctionNode(one) && isFellow(one) ? one : []))
    : [];
}

/** The method itself, if such a call can ask. Its promise then waits for something that is not known. */
function behindOtherCalls(
  m: Machine,
  closure: Closure,
  fellows: FunctionNode[],
  { node, self }: Call,
): Value | undefined {
  const [object] = atomsOf(self, 'object');
  if (object?.lasting === undefined || !isExact(m)) return undefined;
  const calls = fellows.map((fellow) => ({
    callee: { ...closure, key: `f${idOf(fellow)}`, node: fellow, isDecorated: false },
    self: object,
  }));
  if (!anyHoldsUp(m, calls, node)) return undefined;
  return native('decorated', (inner, call) =>
    join(inner.call(only({ ...closure, isDecorated: false }), call), promiseOf(unsettled(inner, call.node), NEVER)),
  );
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
    const trial = tryDecorators(m, closure, home, node, call.self);
    const wrapper = trial.passes
      ? undefined
      : apart(m, closure, () => decorate(m, home, node, closureOf(node, captured, home)));
    if (wrapper) letEscape(wrapper);
    known.set(node, { wrapper, isLate: trial.isLate, fellows: fellowsOf(node, trial) });
  }
  const decorated = known.get(node) ?? {};
  const wrapper = decorated.wrapper ?? behindOtherCalls(m, closure, decorated.fellows ?? [], call);
  if (decorated.isLate && !wrapper)
    note(m, call.node, 'assumes', `the decorators of ${declaredName(node)} wait for no call that asks`);
  return wrapper;
}
