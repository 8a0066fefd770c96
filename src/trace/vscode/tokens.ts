import type { ts } from 'ts-morph';
import { quote } from '../../index/names.ts';
import { lookingPoll, noteLateWrite } from '../async/late-writes.ts';
import { idleListeners, makeTask } from '../async/tasks.ts';
import { noteIfOnTimer } from '../async/timers.ts';
import { listenerOf } from '../builtins/events.ts';
import { noteClosing } from '../builtins/processes.ts';
import { handlers } from '../builtins/table.ts';
import type { Trigger } from '../machine/frame.ts';
import { record } from '../machine/heap.ts';
import type { Call, Machine } from '../machine/machine.ts';
import { markStale } from '../machine/stale.ts';
import { note } from '../machine/steps.ts';
import { isCancelled, TOKEN_PATH } from '../machine/token.ts';
import { atomsOf, FALSE, fromTruth, SOME_DATA, TRUTHY_DATA, UNDEFINED, withOrigin } from '../values/make.ts';
import type { Value } from '../values/value.ts';
import { personEvent } from './listeners.ts';
import { ENTRANCES } from './tables/events.ts';

export function readCancellation(m: Machine, node: ts.Node): Value {
  note(m, node, 'uses-token', quote(node));
  return withOrigin(fromTruth(isCancelled(m)), { about: 'cancellation' });
}

/** A token of the extension's own, or of a progress notification, does not fire in a scenario. */
const hasFired = (m: Machine): Value => (m.supposed.active ? FALSE : SOME_DATA);

export const ownToken = (m: Machine, node: ts.Node): Value =>
  record(m, node, { isCancellationRequested: hasFired(m) }, 'OwnToken');

/** The token of a progress that has a Cancel button. */
export const progressToken = (m: Machine, node: ts.Node): Value => record(m, node, {}, 'ProgressToken');

export function readProgressToken(m: Machine): Value {
  const poll = lookingPoll(m);
  if (poll) poll.seesButton = true;
  // A later poll would not see the read in a helper that the memo answers.
  if (!m.frame.isAsync) markStale([m.frame], m.frame.id);
  return hasFired(m);
}

function listenForCancellation(m: Machine, call: Call, name: string, canFire: () => boolean): Value {
  const hasButton = atomsOf(call.self, 'object').some(({ tag }) => tag === 'ProgressToken');
  const byPerson = hasButton ? personEvent('window.withProgress', ENTRANCES['window.withProgress']) : undefined;
  if (m.run.phase !== 'call') return TRUTHY_DATA;
  const trigger = (): Trigger | undefined => (canFire() ? { name, waits: [], pace: 'cancel', byPerson } : undefined);
  const task = { ...makeTask(m, call.node, listenerOf(m, call), () => [], trigger), lingers: () => false };
  m.frame.tasks.push(task);
  if (hasButton) idleListeners(m.run).add(task);
  return TRUTHY_DATA;
}

export const listenToOwnToken = (m: Machine, call: Call): Value =>
  listenForCancellation(m, call, 'a token of its own', () => !m.supposed.active);

export const TOKEN_SOURCE_METHODS = handlers({
  cancel(m, { self, node }) {
    const tokens = atomsOf(m.read(self, 'token', node), 'object');
    for (const token of tokens) {
      noteClosing(m, token);
      noteLateWrite(m, token, 'isCancellationRequested');
    }
    if (tokens[0] && tokens.length === 1) noteIfOnTimer(m, tokens[0]);
    return UNDEFINED;
  },
});

export const TOKEN_FUNCTIONS = handlers({
  [`${TOKEN_PATH}.onCancellationRequested`](m, call) {
    if (!call.self.atoms.some(({ kind }) => kind === 'api')) return listenToOwnToken(m, call);
    note(m, call.node, 'uses-token', quote(call.node));
    return listenForCancellation(m, call, 'onCancellationRequested', () => isCancelled(m) !== false);
  },
  'vscode.CancellationTokenSource': (m, { node }) =>
    record(m, node, { token: ownToken(m, node) }, 'CancellationTokenSource'),
});
