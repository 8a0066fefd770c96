// The more a function has cost, the less its calls are told apart, until one run stands for all of them.
import { ts } from 'ts-morph';
import { isInModel } from '../../source/code/models.ts';
import { type Cost, costOf, hasWording } from '../calls/costs.ts';
import { deliver } from '../calls/deliver.ts';
import { MAX_RERUNS } from '../calls/memo.ts';
import { followCallbacks } from '../calls/outside.ts';
import { link, runRecursively } from '../calls/recursion.ts';
import type { Frame } from '../machine/frame.ts';
import { noteInputUnseen } from '../machine/handed-over.ts';
import { letEscape } from '../machine/heap.ts';
import { scaled } from '../machine/limits.ts';
import type { Call, Machine } from '../machine/machine.ts';
import { keep, recall, restOn } from '../machine/recall.ts';
import { FOR_GOOD } from '../machine/stale.ts';
import { canEndAWait } from '../values/behaviour.ts';
import { join, joinAll } from '../values/join.ts';
import { atomsOf, LOST, NEVER, only } from '../values/make.ts';
import type { Atom, Closure, Obj, Value } from '../values/value.ts';
import { codeOf, flagsOf, stateOf } from './live.ts';
import { type Outline, type Outliner, outlineOf } from './outline.ts';
import { canSettle, declaresPromise, fitsRoom } from './room.ts';
import { allowForCopies, allowForWrites, changedBy } from './unseen-writes.ts';

/**
 * What tells two calls apart. `constants` and `flags`: their outlines. `code`: their flags, functions and classes.
 * `classes`: their classes alone, and the caller runs the functions that it passes.
 */
type Level = 'constants' | 'flags' | 'code' | 'classes';

const RUNS_PER_LEVEL = 3;
/** A wrapper of prompts or commands keeps their titles and ids apart for this many runs. */
const MAX_WORDINGS = 60;
/** In steps. A cheap function is always traced exactly. */
const COSTLY = { each: 150, inAll: 3000, forLastLevel: 40_000, recursion: 10_000 };

function levelOf(m: Machine, { runs, steps, open, usesWording }: Cost, call: Call): Level | undefined {
  const levels = Math.floor(runs / Math.max(1, scaled(m, RUNS_PER_LEVEL)));
  const isInLongRecursion = open[0] !== undefined && m.steps - open[0].since > scaled(m, COSTLY.recursion);
  const isCostly = levels > 0 && steps >= scaled(m, Math.max(COSTLY.inAll, COSTLY.each * runs));
  if (!isInLongRecursion && !isCostly) return undefined;
  // A promise waits for what the callee had waited for when it called the resolver, so the callee has to call it.
  const last = (): Level => (call.args.some((value) => canEndAWait(value)) ? 'code' : 'classes');
  if (isInLongRecursion && open.length > 1) return last();
  if (usesWording && runs < MAX_WORDINGS && hasWording(call.args)) return 'constants';
  if (levels >= 4 && steps > scaled(m, COSTLY.forLastLevel)) return last();
  return levels >= 3 ? 'code' : levels >= 2 ? 'flags' : 'constants';
}

interface Joined {
  key: string;
  make(): [Closure, Call];
  hidden: Obj[];
  withheld: Atom[];
}

function joinedAt(m: Machine, level: Level, closure: Closure, call: Call): Joined {
  const o: Outliner = { m, keeps: level === 'constants' ? level : 'flags', hidden: [] };
  const withheld: Atom[] = [];
  const forArguments: Outliner = level === 'classes' ? { ...o, keeps: 'nothing', withheld } : o;
  const [callee, self] = [outlineOf(o, only(closure)), outlineOf(o, call.self)];
  const args = call.args.map((value) => outlineOf(forArguments, value));
  const more = call.more && outlineOf(forArguments, call.more);
  const keyOf = (value: Value, outline: Outline, isArgument: boolean): string => {
    if (level === 'classes') return codeOf(value, !isArgument);
    return level === 'code' ? `${codeOf(value)}/${flagsOf(value)}` : outline.key;
  };
  const parts = [
    keyOf(only(closure), callee, false),
    keyOf(call.self, self, false),
    atomsOf(call.self, 'object').map(stateOf),
    ...call.args.map((value, index) => keyOf(value, args[index] as Outline, true)),
    call.more && more && `…${keyOf(call.more, more, true)}`,
  ];
  const make = (): [Closure, Call] => [
    callee.make().atoms[0] as Closure,
    { ...call, self: self.make(), args: args.map((one) => one.make()), more: more?.make() },
  ];
  return { key: `${level} ${parts.join(' ')}`, make, hidden: o.hidden, withheld };
}

const isWorthAnotherRun = ({ outdated, staleFor, reruns }: Frame, level: Level): boolean =>
  ((outdated && level !== 'classes') || staleFor === FOR_GOOD) && reruns < MAX_RERUNS;

/** Undefined where the function has cost so little that this call is traced exactly. */
export function callJoined(m: Machine, closure: Closure, call: Call): Value | undefined {
  const cost = costOf(m, closure.node);
  const level =
    ts.isConstructorDeclaration(closure.node) || isInModel(closure.node) ? undefined : levelOf(m, cost, call);
  if (!level) return undefined;
  // Its room bounds a function that gives no promise, so that can be shown what it changes or settles.
  if (!declaresPromise(closure.node) && (changedBy(m, closure, call).length > 0 || canSettle(closure, call)))
    return undefined;
  const { key, make, hidden, withheld } = joinedAt(m, level, closure, call);
  let frame = cost.open.find((one) => one.frame.memoKey === key)?.frame ?? recall(m, key);
  // Each caller gets a promise of its own to settle.
  if (frame && !frame.isAsync && canEndAWait(frame.result)) return undefined;
  const isReused = frame && (frame.running || (fitsRoom(m, frame, closure, call) && !isWorthAnotherRun(frame, level)));
  if (frame && isReused) letEscape(frame.result);
  else {
    const reruns = frame ? frame.reruns + 1 : 0;
    frame = runRecursively(m, ...make(), key);
    if (!frame.running) keep(m, key, Object.assign(frame, { reruns }));
  }
  restOn(m.frame, ['joined']);
  noteInputUnseen(m, call);
  allowForWrites(m, closure, call);
  if (frame.running || frame.staleFor !== Infinity || frame.writesToUnknown) allowForCopies(m, hidden);
  // What the run does to the things that it is given has not been done to these.
  if (isReused && (level === 'code' || level === 'classes' || frame.staleFor !== Infinity))
    letEscape(joinAll([only(closure), call.self, ...call.args]));
  const result = (frame.running ? link : deliver)(m, frame, call);
  if (withheld.length === 0 || !m.frame.state) return result;
  const late = followCallbacks(m, { atoms: withheld }, call, LOST, undefined);
  return join(join(result, atomsOf(result, 'promise').length > 0 ? NEVER : LOST), late);
}
