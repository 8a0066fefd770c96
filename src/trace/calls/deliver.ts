import { isInModel } from '../../source/code/models.ts';
import { noteUnfollowed } from '../evidence/input-parts.ts';
import { mayThrowIfCaught } from '../machine/errors.ts';
import type { EffectDetails, Frame } from '../machine/frame.ts';
import type { Call, Machine } from '../machine/machine.ts';
import { leave, mayThrow } from '../machine/paths.ts';
import { restOn } from '../machine/recall.ts';
import { act, waitFor } from '../machine/steps.ts';
import { holdsToken } from '../machine/token.ts';
import { makePromise, mapAtoms } from '../values/join.ts';
import { LOST, NEVER, only } from '../values/make.ts';
import type { AbstractPromise, Pending, Value } from '../values/value.ts';

const withWaits = ({ value, error, pace, timed, timers, sources }: AbstractPromise, waits: Pending[]): Value =>
  makePromise({ value, error, pace, timed, timers, sources, waits });

/** Gives a finished call's outcome to the current function. With `effect`, the call is a command or a nested tool. */
export function deliver(
  m: Machine,
  callee: Frame,
  call: Call,
  effect?: EffectDetails,
  { result, thrown }: Pick<Frame, 'result' | 'thrown'> = callee,
): Value {
  const { frame } = m;
  if (!effect) noteUnfollowed(m, callee, call);
  frame.callees.push(callee);
  // Most have one user, and a `push` would make room for many.
  if (!callee.isSummary && callee.users.length === 0) callee.users = [frame];
  else if (!callee.isSummary) callee.users.push(frame);
  frame.weight += callee.weight;
  frame.callsUnknown ||= callee.callsUnknown;
  frame.writesToUnknown ||= callee.writesToUnknown;
  // Detached work that has put off calls stays detached, whoever calls the function that started it.
  const staysDetached = !frame.room?.isDetached && callee.marks.includes('postponed');
  restOn(frame, staysDetached ? callee.marks.filter((mark) => mark !== 'postponed') : callee.marks);
  frame.height = Math.max(frame.height, callee.height + 1);
  for (const task of callee.isSummary ? [] : callee.tasks)
    if (!frame.tasks.some(({ id }) => id === task.id))
      frame.tasks.push(isInModel(task.node) ? { ...task, node: call.node } : task);
  const isPromised = result.atoms.some(({ kind }) => kind === 'promise');
  const wait = isPromised || call.trigger ? 'detached' : 'blocks';
  const watched = m.supposed.marked.has(callee.node) || m.supposed.marked.has(call.node);
  const action =
    callee.notable || effect || watched || (isPromised && frame.phase !== 'call')
      ? act(m, call.node, { callee, effect, wait, watched, trigger: call.trigger, passesToken: holdsToken(call.args) })
      : undefined;
  if (callee.parent === frame) callee.entry ??= action;
  mayThrow(m, thrown);
  if (callee.mayThrowIfCaught) mayThrowIfCaught(m);
  if (result.atoms.length === 0) {
    if (thrown.atoms.length === 0) return LOST;
    leave(m, call.node, 'throw');
    return NEVER;
  }
  if (!action || !isPromised) return result;
  return mapAtoms(result, (atom) =>
    atom.kind === 'promise' ? withWaits(atom, [...waitFor(action), ...atom.waits]) : only(atom),
  );
}
