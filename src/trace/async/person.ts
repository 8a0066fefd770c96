// A promise that only events of a person's making settle is a wait on that person, though no prompt is shown.
import type { ts } from 'ts-morph';
import { quote } from '../../index/names.ts';
import type { Action, Frame } from '../machine/frame.ts';
import type { Machine } from '../machine/machine.ts';
import type { Pending, Settler } from '../values/value.ts';

/** Whether the current callback was set up on every path since a tick. Tests inside the callback do not count. */
export function isArmedSince(m: Machine, since: number): boolean {
  let isArmed = true;
  let isInCallback = false;
  for (let guard = m.guard; guard && guard.id > since; guard = guard.parent) {
    if (guard.kind === 'task') [isArmed, isInCallback] = [true, true];
    else if (guard.kind === 'branch' && isInCallback) isArmed = false;
  }
  return isArmed;
}

/** The step that stands for a person's part in settling a promise, if a person has or may have one. */
export function stepForPerson(settlers: Settler[], place: ts.Node): Partial<Action> | undefined {
  const answer = settlers.find(({ byPerson }) => byPerson?.isAnswer)?.byPerson;
  if (answer) return { effect: answer.effect };
  const slow = settlers.filter(({ pace, byPerson }) => pace === 'work' || byPerson);
  const rivals = slow.filter(({ byPerson, perhapsByPerson }) => !byPerson && !perhapsByPerson);
  if (rivals.length === slow.length || rivals.some(({ isArmed }) => isArmed)) return undefined;
  const effect = slow.every(({ byPerson }) => byPerson) ? slow[0]?.byPerson?.effect : undefined;
  return effect ? { effect, onlyShows: true } : { unresolved: { reason: 'unsettled-promise', subject: quote(place) } };
}

/** A wait for something like a closed panel is only a way out where it is raced against work. */
export const isWayOut = ({ on }: Pending): boolean => waitsOnlyForAnEvent(on, new Set());

function waitsOnlyForAnEvent({ callee, effect, onlyShows }: Action, seen: Set<Frame>): boolean {
  if (!callee) return onlyShows === true && effect?.until !== undefined;
  if (seen.has(callee)) return false;
  seen.add(callee);
  const awaited = callee.actions.filter(({ wait, moved, replaced }) => wait === 'blocks' && !moved && !replaced);
  return awaited.length > 0 && awaited.every((action) => waitsOnlyForAnEvent(action, seen));
}
