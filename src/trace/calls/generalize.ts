import { ts } from 'ts-morph';
import { changesArguments } from '../../index/aliases.ts';
import { fitsRoom } from '../joining/room.ts';
import type { Frame } from '../machine/frame.ts';
import { letEscape } from '../machine/heap.ts';
import type { Call, Machine } from '../machine/machine.ts';
import { keep, recall } from '../machine/recall.ts';
import { FOR_GOOD } from '../machine/stale.ts';
import { canEndAWait } from '../values/behaviour.ts';
import { atomsOf } from '../values/make.ts';
import { someAtom } from '../values/signature.ts';
import type { Closure, Value } from '../values/value.ts';
import { generalized, hasWording } from './costs.ts';
import { enter, MAX_RERUNS } from './memo.ts';
import { runningFrames } from './recursion.ts';

export const hasOwnRecord = (value: Value): boolean =>
  atomsOf(value, 'object').some(({ lasting, instanceOf, tag }) => lasting === undefined && !instanceOf && !tag);

/** Whether a value holds a process or a picker. */
export const holdsStep = (value: Value): boolean =>
  someAtom(value, (atom) => atom.kind === 'object' && atom.actions !== undefined);

/**
 * A run with the data forgotten stands for this one, provided that it too does nothing of note. What it would have
 * changed in its arguments is allowed for by treating them as long-lived from here on.
 */
export function callGeneralized(m: Machine, closure: Closure, exact: Call): Frame | undefined {
  if (ts.isConstructorDeclaration(closure.node)) return undefined;
  const { isNeutral } = m;
  const running = runningFrames(m, closure.node);
  if (running.length > (isNeutral ? 1 : 0)) return undefined;
  const { call, key } = generalized(closure, exact, isNeutral);
  if (running[0]?.memoKey === key) return running[0];
  const known = recall(m, key);
  const isUsable =
    known &&
    fitsRoom(m, known, closure, exact) &&
    known.staleFor !== FOR_GOOD &&
    // A deferred that one caller has settled would be settled for every later one.
    !canEndAWait(known.result) &&
    !(m.run.isSearch && known.outdated) &&
    (!known.outdated || isNeutral || known.reruns >= MAX_RERUNS);
  const frame = isUsable ? known : enter(m, closure, call, key, false);
  keep(m, key, frame);
  if ((frame.matters && !isNeutral) || frame.tasks.length > 0) return undefined;
  // Each caller waits for a process of its own.
  if (holdsStep(frame.result)) return undefined;
  // The name may be among the data that was forgotten.
  if (frame.lacksName && hasWording(exact.args)) return undefined;
  // What it writes to a record that it was not shown can decide a branch of the caller's.
  if (frame.writesToUnknown && !isNeutral && m.run.phase === 'call' && exact.args.some(hasOwnRecord)) return undefined;
  const objects = [
    ...(isUsable && frame.staleFor !== Infinity ? [exact.self] : []),
    ...(changesArguments(m.world.sourceOf(closure.node), closure.node) ? exact.args : []),
  ];
  for (const value of objects) letEscape(value);
  return frame;
}
