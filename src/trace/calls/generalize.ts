import { ts } from 'ts-morph';
import { changesArguments } from '../../index/aliases.ts';
import type { Frame } from '../machine/frame.ts';
import { FOR_GOOD, letEscape } from '../machine/heap.ts';
import { isCoarse, isRough } from '../machine/limits.ts';
import type { Call, Machine } from '../machine/machine.ts';
import { keep, recall, restOn } from '../machine/recall.ts';
import { behaviourOf, canEndAWait } from '../values/behaviour.ts';
import { callbacksIn } from '../values/callbacks.ts';
import { atomsOf, idOf, unknown } from '../values/make.ts';
import type { Closure, Value } from '../values/value.ts';
import { generalized, hasNeverMattered, hasWording, isBottomless } from './costs.ts';
import { deliver } from './deliver.ts';
import { enter, MAX_RERUNS } from './memo.ts';
import { runningFrames } from './recursion.ts';

const WORTH_A_CUT = 60;

export const hasOwnRecord = (value: Value): boolean =>
  atomsOf(value, 'object').some(({ lasting, instanceOf, tag }) => lasting === undefined && !instanceOf && !tag);

/**
 * A run with the data forgotten stands for this one, provided that it too does nothing of note. What it would have
 * changed in its arguments is allowed for by treating them as long-lived from here on.
 */
export function callGeneralized(m: Machine, closure: Closure, exact: Call): Frame | undefined {
  if (ts.isConstructorDeclaration(closure.node)) return undefined;
  const isJoined = isCoarse(m);
  const running = runningFrames(m, closure.node);
  if (running.length > (isJoined ? 1 : 0)) return undefined;
  const { call, key } = generalized(closure, exact, isJoined);
  if (running[0]?.memoKey === key) return running[0];
  const known = recall(m, key);
  const isUsable =
    known &&
    known.staleFor !== FOR_GOOD &&
    // A deferred that one caller has settled would be settled for every later one.
    !canEndAWait(known.result) &&
    !(m.run.isSearch && known.outdated) &&
    (!known.outdated || isJoined || known.reruns >= MAX_RERUNS);
  const frame = isUsable ? known : enter(m, closure, call, key, false);
  keep(m, key, frame);
  if ((frame.matters && !isJoined) || frame.tasks.length > 0) return undefined;
  // The name may be among the data that was forgotten.
  if (frame.lacksName && hasWording(exact.args)) return undefined;
  // What it writes to a record that it was not shown can decide a branch of the caller's.
  if (frame.writesToUnknown && !isJoined && m.run.phase === 'call' && exact.args.some(hasOwnRecord)) return undefined;
  const objects = [
    ...(isUsable && frame.staleFor !== Infinity ? [exact.self] : []),
    ...(changesArguments(m.world.sourceOf(closure.node), closure.node) ? exact.args : []),
  ];
  for (const value of objects) letEscape(value);
  return frame;
}

/**
 * On a route that has grown too large, one run of a function stands for every call that gives it the same functions.
 * That can hide a prompt, so the route is marked as cut, and is never called quiet.
 */
export function callOnce(m: Machine, closure: Closure, call: Call): Value | undefined {
  if (!(isRough(m) || isBottomless(m, closure)) || runningFrames(m, closure.node).length > 0) return undefined;
  if (hasNeverMattered(m, closure) && callbacksIn(call.args).atoms.length === 0) {
    restOn(m.frame, ['cut']);
    return unknown({ lost: true, fallible: true });
  }
  const key = `once ${idOf(closure.node)} ${[call.self, ...call.args].map(({ atoms }) => [...new Set(atoms.map(behaviourOf))].filter((part) => /\d/.test(part)).sort())}`;
  const known = recall(m, key);
  if (known && known.cost > WORTH_A_CUT) {
    restOn(m.frame, ['cut']);
    return deliver(m, known, call);
  }
  const frame = enter(m, closure, call, key, false);
  keep(m, key, frame);
  return deliver(m, frame, call);
}
