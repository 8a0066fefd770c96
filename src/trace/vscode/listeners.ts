import type { ts } from 'ts-morph';
import { quote } from '../../index/names.ts';
import { makeTask, schedule } from '../async/tasks.ts';
import { listenerOf } from '../builtins/events.ts';
import { noteClosing } from '../builtins/processes.ts';
import { handlers } from '../builtins/table.ts';
import { type Frame, rootOf, type Trigger } from '../machine/frame.ts';
import { record } from '../machine/heap.ts';
import type { Call, Machine } from '../machine/machine.ts';
import { note, waitFor } from '../machine/steps.ts';
import { isCancelled, TOKEN_PATH } from '../machine/token.ts';
import { canEndAWait } from '../values/behaviour.ts';
import { atomsOf, DATA, FALSE, fromTruth, SOME_DATA, TRUTHY_DATA, UNDEFINED, withOrigin } from '../values/make.ts';
import type { Value } from '../values/value.ts';

/** Events of closing, saving, typing, selecting and signing in. */
const MAY_NEED_A_PERSON =
  /^on(Did|Will)(Dispose|Close|Save|Change(Active(TextEditor|Terminal)|TextDocument|TextEditorSelection|Selection|CheckboxState|Tabs|ViewState|Visibility|WindowState|Sessions))/;

const isOfThisCall = (m: Machine, frame: Frame): boolean => rootOf(frame) === rootOf(m.frame);

/** An event that only a person causes, and for which no traced step stands. */
export function listenForPerson(m: Machine, call: Call, target: string): Value {
  const widget = /webview/i.test(target) ? 'webview' : /Trust/.test(target) ? 'trust request' : 'quick pick';
  const byPerson = { effect: { effect: 'ui', target, widget }, isAnswer: true } as const;
  const trigger = (): Trigger => ({ name: call.name, waits: [], pace: 'work', byPerson });
  const task = makeTask(m, call.node, listenerOf(m, call), () => [withOrigin(DATA, { about: 'answer' })], trigger);
  // A panel that this call has opened is itself the step that waits.
  const waits = atomsOf(call.self, 'object')
    .flatMap(({ actions = [] }) => actions.filter((action) => isOfThisCall(m, action.owner)))
    .flatMap(waitFor);
  if (m.run.phase === 'call')
    m.frame.tasks.push(
      waits.length > 0 ? { ...task, trigger: () => ({ name: call.name, waits, pace: 'work' }) } : task,
    );
  if (!m.world.dormant.some(({ node }) => node === call.node) || m.run.phase === 'activation')
    m.world.dormant.push(task);
  return TRUTHY_DATA;
}

/** Any other event of VS Code's. A listener is part of the call only if it can settle a promise or close a picker. */
export function listenForEvent(m: Machine, call: Call): Value {
  if (
    call.name === 'onDidGrantWorkspaceTrust' &&
    m.run.phase === 'call' &&
    call.args.some((value) => canEndAWait(value))
  )
    return listenForPerson(m, call, 'workspace.onDidGrantWorkspaceTrust');
  if (m.run.phase === 'call' && call.args.some((value) => canEndAWait(value)))
    schedule(
      m,
      call.node,
      listenerOf(m, call),
      () => [SOME_DATA],
      () => ({ name: call.name, waits: [], pace: 'work', perhapsByPerson: MAY_NEED_A_PERSON.test(call.name ?? '') }),
    );
  return TRUTHY_DATA;
}

export function readCancellation(m: Machine, node: ts.Node): Value {
  note(m, node, 'uses-token', quote(node));
  return withOrigin(fromTruth(isCancelled(m)), { about: 'cancellation' });
}

/** A token of the extension's own, or of a progress notification. It does not fire in a scenario. */
export const ownToken = (m: Machine, node: ts.Node): Value =>
  record(m, node, { isCancellationRequested: m.supposed.active ? FALSE : SOME_DATA }, 'OwnToken');

function listenForCancellation(m: Machine, call: Call, name: string, canFire: () => boolean): Value {
  if (m.run.phase === 'call')
    schedule(
      m,
      call.node,
      listenerOf(m, call),
      () => [],
      () => (canFire() ? { name, waits: [], pace: 'cancel' } : undefined),
      () => false,
    );
  return TRUTHY_DATA;
}

export const listenToOwnToken = (m: Machine, call: Call): Value =>
  listenForCancellation(m, call, 'a token of its own', () => !m.supposed.active);

export const TOKEN_SOURCE_METHODS = handlers({
  cancel(m, { self, node }) {
    for (const token of atomsOf(m.read(self, 'token', node), 'object')) noteClosing(m, token);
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
