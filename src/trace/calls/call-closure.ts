import { ts } from 'ts-morph';
import { cached } from '../../index/cached.ts';
import { isReference, sizeOf, someNode } from '../../index/syntax.ts';
import { isInModel } from '../../source/code/models.ts';
import { callJoined } from '../joining/joined-call.ts';
import { fitsRoom, isSetupOutOfRoom, mustSkim } from '../joining/room.ts';
import { skim } from '../joining/skim.ts';
import { turnToJoiningIfLarge } from '../joining/turn.ts';
import { deferredsIn } from '../machine/heap.ts';
import { cut, isJoined, isSpent, MAX_CALL_HEIGHT } from '../machine/limits.ts';
import type { Call, Machine } from '../machine/machine.ts';
import { forgetFleetingFacts } from '../machine/paths.ts';
import { recall } from '../machine/recall.ts';
import { usesThis } from '../objects/variables.ts';
import { NEVER, UNDEFINED, unknown } from '../values/make.ts';
import type { Closure, Value } from '../values/value.ts';
import { isWasteful } from './costs.ts';
import { wrapperOf } from './decorated-call.ts';
import { deliver } from './deliver.ts';
import { callGeneralized } from './generalize.ts';
import { callLibrary, libraryOf } from './libraries.ts';
import { isCurrent, keyOf, share } from './memo.ts';
import { factsFor } from './passed-facts.ts';
import { callRecursively, link } from './recursion.ts';
import { ownParameters } from './run-function.ts';
import { skipInSetup } from './skipped.ts';
import { callSummary } from './summaries.ts';

const takesAnyArguments = cached(
  (node: ts.FunctionLikeDeclaration): boolean =>
    node.parameters.some(({ dotDotDotToken }) => dotDotDotToken) ||
    someNode(node, (inner) => ts.isIdentifier(inner) && inner.text === 'arguments' && isReference(inner)),
);

/** Leaves out what the function cannot see, so that more calls look alike. */
function asSeenBy({ node, self }: Closure, call: Call): Call {
  const own = ts.isArrowFunction(node)
    ? (self ?? UNDEFINED)
    : ts.isConstructorDeclaration(node) || usesThis(node)
      ? call.self
      : UNDEFINED;
  const count = ownParameters(node).length;
  const args = call.args.length <= count || takesAnyArguments(node) ? call.args : call.args.slice(0, count);
  return { node: call.node, self: own, args, more: call.more, trigger: call.trigger };
}

const SETTLER_SIZE = 50;

/** The small functions that make up a deferred are never skipped, or its promise would be lost or stay open for good. */
const isSettling = ({ node }: Closure, { self, args }: Call): boolean =>
  sizeOf(node) < SETTLER_SIZE &&
  (ts.isConstructorDeclaration(node) || [self, ...args].some((value) => deferredsIn(value).length > 0));

export function callClosure(m: Machine, closure: Closure, given: Call): Value {
  if (!m.frame.state) return NEVER;
  // A summary that is not quiet is not used, so the rest of it need not be traced.
  if (m.isNeutral && m.run.phase === 'call' && m.frame.isSilent === false) return unknown({ fallible: true });
  const wrapper = closure.isDecorated && m.run.phase === 'call' ? wrapperOf(m, closure, given) : undefined;
  if (wrapper) return m.call(wrapper, given);
  const call = asSeenBy(closure, given);
  const facts = factsFor(m, closure, given, call.self);
  forgetFleetingFacts(m);
  turnToJoiningIfLarge(m);
  const library = libraryOf(m, closure.node);
  const summarized = m.run.phase === 'call' && !library && !isJoined(m) ? callSummary(m, closure, call) : undefined;
  if (summarized) return summarized;
  const exact = facts ? { ...call, facts } : call;
  const key = keyOf(closure, exact);
  const known = recall(m, key);
  if (known && isCurrent(m, known) && fitsRoom(m, known, closure, call))
    return known.height + m.frame.depth < MAX_CALL_HEIGHT ? deliver(m, share(m, known), call) : cut(m, call.node);
  if (mustSkim(m, closure, call)) return skim(m, closure, call);
  const isOut = isSpent(m) || m.frame.depth >= MAX_CALL_HEIGHT;
  if (isOut && m.run.phase === 'call') return cut(m, call.node, true);
  if (library && !libraryOf(m, m.frame.node)) return callLibrary(m, closure, call, key, library);
  if (
    m.run.phase !== 'call' &&
    !isSettling(closure, call) &&
    !isInModel(closure.node) &&
    (isOut || isSetupOutOfRoom(m, closure.node) || isWasteful(m, closure, call))
  )
    return skipInSetup(m, closure, call);
  const joined = isJoined(m) ? callJoined(m, closure, call) : undefined;
  if (joined) return joined;
  if (isWasteful(m, closure, call)) {
    const general = callGeneralized(m, closure, call);
    if (general) return (general.running ? link : deliver)(m, general, call);
  }
  return callRecursively(m, closure, exact, key);
}
