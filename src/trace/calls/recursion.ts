import type { ts } from 'ts-morph';
import { cached } from '../../index/cached.ts';
import { isInModel } from '../../source/code/models.ts';
import { noteRecursion } from '../async/polling.ts';
import type { Frame } from '../machine/frame.ts';
import { cut, isExact, isJoined } from '../machine/limits.ts';
import type { Call, Machine } from '../machine/machine.ts';
import { recall, restOn } from '../machine/recall.ts';
import { act, foreignError, perhapsPromised, waitFor } from '../machine/steps.ts';
import { join, joinAll, makePromise } from '../values/join.ts';
import { filter, idOf, isCallable, LOST, tick, UNDEFINED, unknown } from '../values/make.ts';
import { ofValue, visitAtoms } from '../values/signature.ts';
import type { Closure, Value } from '../values/value.ts';
import { deliver } from './deliver.ts';
import { enter, isCurrent, keyOf } from './memo.ts';

const EXACT_LEVELS = 2;
const MAX_LEVELS = 8;
const MAX_ROUNDS = 30;
/** With calls joined, and outside a tool call. */
const MAX_ROUGH_ROUNDS = 3;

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

export function runningFrames(m: Machine, node: ts.Node): Frame[] {
  const frames: Frame[] = [];
  for (let frame: Frame | undefined = m.frame; frame; frame = frame.parent)
    if (frame.node === node && frame.parent) frames.push(frame);
  return frames;
}

/** Arguments that cover this level of a recursion and every deeper one. */
function widened(call: Call, outer: Frame): Call {
  const general = (value: Value, earlier: Value | undefined): Value =>
    earlier && ofValue(value, 'exact') === ofValue(earlier, 'exact')
      ? value
      : join(
          filter(value, (atom) => isCallable(atom) || atom.kind === 'promise'),
          LOST,
        );
  return { ...call, args: call.args.map((value, index) => general(value, outer.args[index])) };
}

export function link(m: Machine, callee: Frame, call: Call): Value {
  const action = act(m, call.node, { callee, trigger: call.trigger });
  const value = unknown({ lost: true, fallible: true });
  return callee.isAsync
    ? makePromise({ value, error: foreignError(m), waits: waitFor(action), pace: 'work' })
    : perhapsPromised(action, value);
}

/** For the last level of a recursion, the calls from within it that it has had to stand for. */
const deeperCalls = cached((_: Frame): Call[] => []);

function covering(call: Call, deeper: Call[], frame: Frame): Call {
  const all = [call, ...deeper.map((one) => widened(one, frame))];
  const args = Array.from({ length: Math.max(...all.map((one) => one.args.length)) }, (_, index) =>
    joinAll(all.map((one) => one.args[index] ?? one.more ?? UNDEFINED)),
  );
  return { ...call, self: joinAll(all.map(({ self }) => self)), args };
}

/** The last level stands for all deeper ones, so it runs until its arguments and what it changes gain nothing more. */
function enterWidened(m: Machine, closure: Closure, first: Call): Frame {
  const key = `widened ${keyOf(closure, first)}`;
  const known = recall(m, key);
  if (known && isCurrent(m, known)) return known;
  const { repeatingAt } = m;
  let { grownAt } = m;
  const start = tick();
  const likenessOf = ({ self, args }: Call): string => [self, ...args].map((value) => ofValue(value, start)).join();
  const isThorough = isExact(m);
  m.repeatingAt = start;
  let [call, rounds, isOpen] = [first, 0, false];
  let frame: Frame;
  do {
    m.grownAt = Infinity;
    frame = enter(m, closure, call, key, true);
    grownAt = Math.min(grownAt, m.grownAt);
    const next = isThorough ? covering(call, deeperCalls(frame), frame) : call;
    isOpen = m.grownAt < start || (next !== call && likenessOf(next) !== likenessOf(call));
    call = next;
  } while (isOpen && ++rounds < (isThorough ? MAX_ROUNDS : MAX_ROUGH_ROUNDS));
  Object.assign(m, { repeatingAt, grownAt });
  if (isOpen && isThorough) cut(m, first.node);
  else if (isJoined(m)) restOn(m.frame, ['joined']);
  return frame;
}

const MAX_LINKS = 24;

/** A model's function runs once for each link of a chain, such as a stream's operators, and that is no recursion. */
const isLinkOfChain = (closure: Closure, { self }: Call, running: Frame[]): boolean =>
  running.length < MAX_LINKS &&
  isInModel(closure.node) &&
  running.every((frame) => frame.closure?.key !== closure.key || frame.self.atoms[0] !== self.atoms[0]);

/** Runs a function that may be under way already. A recursion is traced exactly for two levels, then widened. */
export function runRecursively(m: Machine, closure: Closure, call: Call, key: string): Frame {
  const running = runningFrames(m, closure.node);
  if (running.length === 0 || isLinkOfChain(closure, call, running)) return enter(m, closure, call, key, false);
  const nestingKey = nestingKeyOf(call);
  const levels =
    running.length > MAX_LEVELS
      ? running
      : running.filter(({ self, args }) => nestingKeyOf({ ...call, self, args }) === nestingKey);
  const same =
    running.find(({ memoKey, staleFor }) => memoKey === key && staleFor === Infinity) ??
    levels.find((frame) => frame.widened);
  const [outer] = levels.length >= EXACT_LEVELS ? levels : [];
  // A recursion that the values end by the second level, such as one retry, is no poll.
  if (same || outer) noteRecursion(m, closure.node);
  if (same?.widened) deeperCalls(same).push(call);
  return same ?? (outer ? enterWidened(m, closure, widened(call, outer)) : enter(m, closure, call, key, false));
}

export function callRecursively(m: Machine, closure: Closure, call: Call, key: string): Value {
  const frame = runRecursively(m, closure, call, key);
  return (frame.running ? link : deliver)(m, frame, call);
}
