import { quote } from '../../index/names.ts';
import { followCallbacks } from '../calls/outside.ts';
import { noteInputUnseen } from '../machine/handed-over.ts';
import { letEscape } from '../machine/heap.ts';
import type { Call, Machine } from '../machine/machine.ts';
import { mayThrow } from '../machine/paths.ts';
import { restOn } from '../machine/recall.ts';
import { act, perhapsPromised, promiseOf, unsettled } from '../machine/steps.ts';
import { canEndAWait } from '../values/behaviour.ts';
import { callbacksIn } from '../values/callbacks.ts';
import { join } from '../values/join.ts';
import { LOST, NEVER, only, SOME_OBJECT } from '../values/make.ts';
import type { Closure, Value } from '../values/value.ts';
import { declaresPromise, isLeft, mayGivePromise } from './room.ts';
import { allowForWrites } from './unseen-writes.ts';

/** Stands for a call that has no room. Its result, and all that it was given, are from here on followed by type. */
export function skim(m: Machine, closure: Closure, call: Call): Value {
  restOn(m.frame, ['joined']);
  noteInputUnseen(m, call);
  allowForWrites(m, closure, call);
  for (const value of [only(closure), call.self, ...call.args]) letEscape(value);
  mayThrow(m, m.supposed.active ? NEVER : SOME_OBJECT);
  if (m.frame.room?.isDetached) restOn(m.frame, ['postponed']);
  if (m.frame.room?.isDetached || (isLeft(m, closure, call) && mayGivePromise(m, closure, call)))
    return postpone(m, closure, call);
  const callbacks = callbacksIn(call.args);
  if (callbacks.atoms.length === 0) return LOST;
  // It is not known what the function waits for before it calls a resolver.
  const first = canEndAWait(callbacks) ? unsettled(m, call.node) : undefined;
  return join(LOST, followCallbacks(m, callbacks, call, LOST, first));
}

/** Detached work can still turn out to be waited for, through a promise that it stores, or settles afterwards. */
function postpone(m: Machine, closure: Closure, call: Call): Value {
  if (!mayGivePromise(m, closure, call)) return LOST;
  const unresolved = { reason: 'cut', subject: quote(call.node) } as const;
  const action = act(m, call.node, { unresolved, postponed: { callee: closure, call } });
  return (declaresPromise(closure.node) ? promiseOf : perhapsPromised)(action, LOST);
}
