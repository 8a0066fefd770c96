import { ts } from 'ts-morph';
import { cached } from '../../index/cached.ts';
import { quote } from '../../index/names.ts';
import { bare, isAssignment, isCallNode, isIncrement, walk } from '../../index/syntax.ts';
import type { Machine } from '../machine/machine.ts';
import { fork } from '../machine/paths.ts';
import { note } from '../machine/steps.ts';
import { join } from '../values/join.ts';
import { atomIsNullish, isNullish, type Truth, truthOf, whereDefined, whereTruth } from '../values/logic.ts';
import { filter, NEVER, withOrigin } from '../values/make.ts';
import type { Value } from '../values/value.ts';
import { narrowed, refined, type Seen } from './narrow.ts';

export interface Decision {
  node: ts.Node;
  value: Value;
  truth: Truth;
  seen: Seen;
}

/** Notes a test of a promise that was not awaited. Testing a stored one is how code does something once. */
export function notePromiseTest(m: Machine, node: ts.Node, value: Value): void {
  const isPromise = value.atoms.length > 0 && value.atoms.every(({ kind }) => kind === 'promise');
  if (isPromise) note(m, node, 'promise-as-condition', quote(node));
}

/** Notes a test whose outcome is known only because a value is assumed not to be empty. */
export function noteIfAssumed(m: Machine, node: ts.Node, value: Value): void {
  if (value.atoms.some((atom) => atom.kind === 'unknown' && atom.assumed) && truthOf(value))
    note(m, node, 'assumes', `${quote(node)} is not empty, as it is an id or a URI that is declared as present`);
}

function inspect(m: Machine, expression: ts.Node, seen: Seen): void {
  const node = bare(expression);
  const value = seen.get(node);
  if (!value || m.run.phase !== 'call') return;
  const decides = value.origin?.decides;
  m.frame.testsSetup ||= decides !== undefined && m.summaries.varies.has(decides.name);
  if (decides && !m.world.switches.has(decides.name))
    m.world.switches.set(decides.name, { origin: { about: 'setting', decides }, node });
  if (ts.isPrefixUnaryExpression(node)) inspect(m, node.operand, seen);
  else if (ts.isBinaryExpression(node) && isLogical(node))
    for (const side of [node.left, node.right]) inspect(m, side, seen);
  else if (ts.isCallExpression(node) && !/^(get|has)$/.test(quote(node.expression).split('.').at(-1) ?? ''))
    notePromiseTest(m, node, value);
  else noteIfAssumed(m, node, value);
}

const isLogical = ({ operatorToken: { kind } }: ts.BinaryExpression): boolean =>
  kind === ts.SyntaxKind.AmpersandAmpersandToken || kind === ts.SyntaxKind.BarBarToken;

function observeTest(m: Machine, node: ts.Node): Decision {
  const { frame } = m;
  const outer = frame.seen;
  const seen = outer ?? new Map();
  frame.seen = seen;
  const value = m.evaluate(node);
  frame.seen = outer;
  return { node, value, truth: truthOf(value), seen };
}

export function decide(m: Machine, node: ts.Node): Decision {
  const isOutermost = !m.frame.seen;
  const decision = observeTest(m, node);
  if (isOutermost) inspect(m, node, decision.seen);
  return decision;
}

/** Follows the side that a test takes, or both. */
export function branchOn(
  m: Machine,
  { node, value, truth, seen }: Decision,
  then: () => Value,
  otherwise: () => Value,
): Value {
  if (!m.frame.state) return NEVER;
  if (truth !== undefined) return truth ? then() : otherwise();
  const arms = [then, otherwise].map((run, index) => ({
    test: { node, holds: index === 0, origin: value.origin, seen: value.origin && seen },
    state: narrowed(m, seen, node, index === 0),
    run,
  }));
  return fork(m, arms, value.atoms.every(({ kind }) => kind === 'constant') ? 'flag' : 'branch');
}

const hasEffects = cached((root: ts.Node): boolean => {
  let found = false;
  walk(root, (node) => {
    found ||=
      isCallNode(node) ||
      isAssignment(node) ||
      isIncrement(node) ||
      ts.isAwaitExpression(node) ||
      ts.isYieldExpression(node);
    return !found && !ts.isFunctionLike(node);
  });
  return found;
});

function noteDefault(m: Machine, value: Value, node: ts.Node, fallback: ts.Node): void {
  const name = value.origin?.input;
  const isItself = name !== undefined && quote(bare(node)).split(/\??\./).at(-1) === name;
  if (isItself && !m.frame.seen) note(m, node, 'defaults-input', name, quote(fallback));
}

/** `a && b` and `a || b`. */
export function shortCircuit(
  m: Machine,
  left: ts.Node,
  goesOnWhen: boolean,
  right: ts.Node,
  runRight: () => Value,
  isPure = !hasEffects(right),
): Value {
  const decision = decide(m, left);
  const { value, truth } = decision;
  if (!goesOnWhen) noteDefault(m, value, left, right);
  const kept = (): Value => whereTruth(value, !goesOnWhen);
  if (truth !== undefined)
    return truth === goesOnWhen ? withOrigin(runRight(), value.origin?.decides && value.origin) : value;
  if (isPure) return join(kept(), runRight());
  return goesOnWhen ? branchOn(m, decision, runRight, kept) : branchOn(m, decision, kept, runRight);
}

/** `a ?? b`. */
export function coalesce(
  m: Machine,
  left: ts.Node,
  right: ts.Node,
  runRight: () => Value,
  isPure = !hasEffects(right),
): Value {
  const { value, seen } = observeTest(m, left);
  const nullish = isNullish(value);
  noteDefault(m, value, left, right);
  noteIfAssumed(m, left, value);
  if (nullish !== undefined) return nullish ? withOrigin(runRight(), value.origin) : value;
  if (isPure) return join(whereDefined(value), runRight());
  const test = { node: left, origin: value.origin, form: { present: left } };
  return fork(m, [
    { test: { ...test, holds: true }, state: refined(m, seen, left, whereDefined), run: () => whereDefined(value) },
    {
      test: { ...test, holds: false },
      state: refined(m, seen, left, (old) => filter(old, (atom) => atomIsNullish(atom) !== false)),
      run: runRight,
    },
  ]);
}
