import { ts } from 'ts-morph';
import { cached } from '../../index/cached.ts';
import { isConsumedAtOnce } from '../async/await.ts';
import { type EffectDetails, Frame } from '../machine/frame.ts';
import { FOR_GOOD, holdForMemo, letEscape } from '../machine/heap.ts';
import { librariesOf } from '../../index/libraries.ts';
import { callOutside } from './outside.ts';
import { BUDGET, cut, MAX_CALL_HEIGHT } from '../machine/limits.ts';
import type { Call, Machine } from '../machine/machine.ts';
import { forgetFleetingFacts, leave, mayThrow } from '../machine/paths.ts';
import { act, foreignError, perhapsPromised, waitFor } from '../machine/steps.ts';
import { holdsToken } from '../machine/token.ts';
import { usesThis } from '../objects/variables.ts';
import { join, mapAtoms, pledge } from '../values/join.ts';
import { filter, idOf, isCallable, LOST, NEVER, only, tick, UNDEFINED, unknown } from '../values/make.ts';
import { ofAtom, ofValue, visitAtoms } from '../values/signature.ts';
import type { Closure, Obj, Pending, Pledge, Value } from '../values/value.ts';
import { generalized, isHot, isWasteful, recordCost } from './costs.ts';
import { ownParameters, runFunction } from './run-function.ts';

/** Below this many steps, making new objects again is better than sharing them between callers. */
const WORTH_SHARING = 400;
const MAX_RERUNS = 2;
const EXACT_LEVELS = 2;
const MAX_WIDENED_ROUNDS = 3;

const takesAnyArguments = cached(
  (node: ts.FunctionLikeDeclaration): boolean =>
    node.parameters.some(({ dotDotDotToken }) => dotDotDotToken) ||
    (!ts.isArrowFunction(node) && /\barguments\b/.test(node.getText())),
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

function keyOf(closure: Closure, { self, args, more }: Call): string {
  let key = `${ofAtom(closure, 'exact')}${ofValue(self, 'exact')}`;
  for (const value of args) key += `,${ofValue(value, 'exact')}`;
  return more ? `${key}…${ofValue(more, 'exact')}` : key;
}

/** A wizard's runner rightly nests, each time with other steps. Recursion repeats with the same functions. */
function nestingKeyOf({ self, args }: Call): string {
  const nodes = new Set<number>();
  for (const value of [self, ...args]) {
    visitAtoms(
      value,
      (atom) => {
        if (atom.kind === 'function') nodes.add(idOf(atom.node));
        else if (atom.kind === 'object' && atom.lasting !== undefined && self.atoms.includes(atom)) nodes.add(atom.id);
      },
      2,
    );
  }
  return [...nodes].sort().join();
}

function runningFrames(m: Machine, node: ts.Node): Frame[] {
  const frames: Frame[] = [];
  for (let frame: Frame | undefined = m.frame; frame; frame = frame.parent)
    if (frame.node === node && frame.parent) frames.push(frame);
  return frames;
}

/** Arguments that cover this level of a recursion and every deeper one. */
function widened(call: Call, outer: Frame): Call {
  const general = (value: Value, earlier: Value | undefined): Value =>
    earlier && ofValue(value, 'exact') === ofValue(earlier, 'exact') ? value : join(filter(value, isCallable), LOST);
  return { ...call, args: call.args.map((value, index) => general(value, outer.args[index])) };
}

function link(m: Machine, callee: Frame, call: Call): Value {
  const action = act(m, call.node, { callee, trigger: call.trigger });
  const value = unknown({ lost: true, fallible: true });
  return callee.isAsync
    ? pledge({ value, error: foreignError(m), waits: waitFor(action), pace: 'work' })
    : perhapsPromised(action, value);
}

const withWaits = ({ value, error, pace, timed, sources }: Pledge, waits: Pending[]): Value =>
  pledge({ value, error, pace, timed, sources, waits });

/** Gives a finished call's outcome to the current function. With `effect`, the call is a command or a nested tool. */
export function deliver(m: Machine, callee: Frame, call: Call, effect?: EffectDetails): Value {
  const { frame } = m;
  const { result } = callee;
  frame.callees.push(callee);
  callee.users.push(frame);
  frame.height = Math.max(frame.height, callee.height + 1);
  if (callee.tasks.length > 0) frame.tasks.push(...callee.tasks);
  const isPromised = result.atoms.some(({ kind }) => kind === 'promise');
  const wait = isPromised || call.trigger ? 'detached' : 'blocks';
  const watched = m.supposed.marked.has(callee.node) || m.supposed.marked.has(call.node);
  const action =
    callee.notable || effect || watched
      ? act(m, call.node, { callee, effect, wait, watched, trigger: call.trigger, passesToken: holdsToken(call.args) })
      : undefined;
  if (callee.parent === frame) callee.entry ??= action;
  mayThrow(m, callee.thrown);
  if (result.atoms.length === 0) {
    if (callee.thrown.atoms.length === 0) return LOST;
    leave(m, call.node, 'throw');
    return NEVER;
  }
  if (!action || !isPromised) return result;
  return mapAtoms(result, (atom) =>
    atom.kind === 'promise' ? withWaits(atom, [...waitFor(action), ...atom.waits]) : only(atom),
  );
}

function memoize(m: Machine, frame: Frame): void {
  if (frame.staleFor !== Infinity || frame.tasks.length > 0) return;
  const fresh: Obj[] = [];
  visitAtoms(frame.result, (atom) => {
    const objects =
      atom.kind === 'object' ? [atom] : atom.kind === 'promise' ? atom.sources.map(({ cell }) => cell) : [];
    for (const object of objects) if (object.id > frame.id && object.lasting === m.mode.run) fresh.push(object);
  });
  const isPlainData = fresh.every(
    ({ instanceOf, tag, fields, site }) =>
      !instanceOf && (tag === 'Array' || (!tag && (fields.size > 0 || ts.isObjectLiteralExpression(site)))),
  );
  if (fresh.length > 0 && frame.cost < WORTH_SHARING && !(isPlainData && isHot(m, frame))) return;
  for (const object of fresh) holdForMemo(object, frame);
  m.mode.memo.set(frame.memoKey, frame);
}

function enter(m: Machine, closure: Closure, call: Call, memoKey: string, isWidened: boolean): Frame {
  const frame = new Frame(closure.node, m.frame);
  frame.concurrentSince = isConsumedAtOnce(call.node) && !call.trigger ? m.frame.concurrentSince : frame.id;
  Object.assign(frame, { memoKey, widened: isWidened });
  const [steps, { limit }, { registrations }] = [m.steps, m.mode, m.world];
  runFunction(m, frame, closure, call);
  // What was worked out on first use is not this function's cost.
  frame.cost = m.steps - steps - (m.mode.limit - limit);
  frame.reruns = (m.mode.memo.get(memoKey)?.reruns ?? -1) + 1;
  recordCost(m, frame, m.world.registrations > registrations);
  memoize(m, frame);
  return frame;
}

/** The last level stands for all deeper ones, so it runs until the objects that it changes gain nothing more. */
function enterWidened(m: Machine, closure: Closure, call: Call): Frame {
  const key = `widened ${keyOf(closure, call)}`;
  const known = m.mode.memo.get(key);
  if (known && isCurrent(m, known)) return known;
  const { repeatingAt } = m;
  let { grownAt } = m;
  m.repeatingAt = tick();
  let frame: Frame;
  let rounds = 0;
  do {
    m.grownAt = Infinity;
    frame = enter(m, closure, call, key, true);
    grownAt = Math.min(grownAt, m.grownAt);
  } while (m.grownAt < m.repeatingAt && ++rounds < MAX_WIDENED_ROUNDS);
  Object.assign(m, { repeatingAt, grownAt });
  return frame;
}

/**
 * A run with the data forgotten stands for this one, provided that it too does nothing of note. What it would have
 * changed in its arguments is allowed for by treating them as long-lived from here on.
 */
function callGeneralized(m: Machine, closure: Closure, exact: Call): Frame | undefined {
  if (runningFrames(m, closure.node).length > 0 || ts.isConstructorDeclaration(closure.node)) return undefined;
  const { call, key } = generalized(closure, exact);
  const known = m.mode.memo.get(key);
  const isUsable = known && known.staleFor !== FOR_GOOD && !m.idleAmong && (!known.outdated || known.reruns >= MAX_RERUNS);
  const frame = isUsable ? known : enter(m, closure, call, key, false);
  m.mode.memo.set(key, frame);
  if (frame.matters || frame.tasks.length > 0) return undefined;
  const objects = [...(isUsable && frame.staleFor !== Infinity ? [exact.self] : []), ...(mayChangeArguments(closure.node) ? exact.args : [])];
  for (const value of objects) letEscape(m.supposed.cell, value);
  return frame;
}

const mayChangeArguments = cached((node: ts.FunctionLikeDeclaration): boolean => {
  const names = node.parameters.flatMap(({ name }) => (ts.isIdentifier(name) ? name.text.replaceAll('$', '') : []));
  return new RegExp(`\\b(${names.join('|')})(\\.(push|unshift|add|set)\\(|(\\.\\w+|\\[.*\\]) =[^=])`).test(node.getText());
});

/** After a few runs, further growth of long-lived state is taken to change nothing for a costly call. */
const isCurrent = (m: Machine, { staleFor, outdated, reruns, cost }: Frame): boolean =>
  staleFor === Infinity && (!outdated || (reruns >= MAX_RERUNS && cost >= WORTH_SHARING && !(m.idleAmong && !m.frame.parent)));

function libraryOf(m: Machine, node: ts.Node): string | undefined {
  const libraries = librariesOf(m.world.sourceOf(node));
  return libraries.size > 0 ? libraries.get(node.getSourceFile()) : undefined;
}

/** A library's helpers are traced. Its large features cannot prompt, and are as opaque as an installed package. */
function callLibrary(m: Machine, closure: Closure, call: Call, key: string, library: string): Value {
  const { mode, world, frame: caller } = m;
  if (!world.searched.has(closure.node)) {
    const [spared, { staleFor }] = [Math.max(0, mode.limit - m.steps - BUDGET.declaration), caller];
    mode.limit -= spared;
    const frame = enter(m, closure, call, key, false);
    const isWhole = m.steps <= mode.limit;
    mode.limit += spared;
    if (isWhole || spared === 0) return deliver(m, frame, call);
    caller.staleFor = staleFor;
    world.searched.add(closure.node);
  }
  return callOutside(m, call, { package: library });
}

export function callClosure(m: Machine, closure: Closure, given: Call): Value {
  if (!m.frame.state) return NEVER;
  const call = asSeenBy(closure, given);
  const key = keyOf(closure, call);
  forgetFleetingFacts(m);
  const known = m.mode.memo.get(key);
  if (known && isCurrent(m, known)) return known.height < MAX_CALL_HEIGHT ? deliver(m, known, call) : cut(m, call.node);
  if (m.steps > m.mode.limit) return cut(m, call.node, true);
  const library = libraryOf(m, closure.node);
  if (library && !libraryOf(m, m.frame.node)) return callLibrary(m, closure, call, key, library);
  if (isWasteful(m, closure)) {
    if (m.mode.phase !== 'call') return unknown({ lost: true, fallible: true });
    const general = callGeneralized(m, closure, call);
    if (general) return deliver(m, general, call);
  }
  const running = runningFrames(m, closure.node);
  const nestingKey = running.length > 0 ? nestingKeyOf(call) : '';
  const levels = running.filter(
    (frame) =>
      nestingKeyOf({ ...call, self: frame.self, args: frame.args }) === nestingKey ||
      (frame.widened && running.length > 8),
  );
  const same =
    running.find(({ memoKey, staleFor }) => memoKey === key && staleFor === Infinity) ??
    levels.find((frame) => frame.widened);
  if (same) return link(m, same, call);
  const [outer] = running.length > 8 ? running : levels.length >= EXACT_LEVELS ? levels : [];
  return deliver(m, outer ? enterWidened(m, closure, widened(call, outer)) : enter(m, closure, call, key, false), call);
}
