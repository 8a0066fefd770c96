// Listeners, command handlers and the like matter to a tool call only where they settle a promise that it waits for.
import { idleListeners, keepStanding, makeTask } from '../async/tasks.ts';
import { listenerOf } from '../builtins/events.ts';
import { arg, handlers } from '../builtins/table.ts';
import { type Frame, rootOf, type Trigger } from '../machine/frame.ts';
import type { Call, Machine } from '../machine/machine.ts';
import { waitFor } from '../machine/steps.ts';
import { canEndAWait } from '../values/behaviour.ts';
import {
  atomsOf,
  DATA,
  filter,
  isCallable,
  SOME_DATA,
  stringsIn,
  TRUTHY_DATA,
  UNDEFINED,
  withOrigin,
} from '../values/make.ts';
import { someAtom } from '../values/signature.ts';
import type { Atom, PersonEvent, Value } from '../values/value.ts';
import { option } from './options.ts';
import { type ByPerson, type Cause, ENTRANCES } from './tables/events.ts';

export const personEvent = (target: string, { widget, until }: ByPerson, label?: string): PersonEvent => ({
  effect: { effect: 'ui', target, widget, until, label },
  isAnswer: until === undefined,
});

function triggerOf(name: string | undefined, target: string, cause: Cause, label?: string): Trigger {
  const byPerson = typeof cause === 'string' ? undefined : personEvent(target, cause, label);
  return { name, waits: [], pace: 'work', byPerson, perhapsByPerson: cause === 'either' };
}

const isOfThisCall = (m: Machine, frame: Frame): boolean => rootOf(frame) === rootOf(m.frame);

/** The answer to a question, such as a webview's message. */
function listenForAnswer(m: Machine, call: Call, trigger: Trigger): void {
  const answer = withOrigin(DATA, { about: 'answer' });
  const task = makeTask(
    m,
    call.node,
    listenerOf(m, call),
    () => [answer],
    () => trigger,
  );
  // A panel that this call has opened is itself the step that waits.
  const waits = atomsOf(call.self, 'object')
    .flatMap(({ actions = [] }) => actions.filter((action) => isOfThisCall(m, action.owner)))
    .flatMap(waitFor);
  if (m.run.phase === 'call')
    m.frame.tasks.push(
      waits.length > 0 ? { ...task, trigger: () => ({ name: call.name, waits, pace: 'work' }) } : task,
    );
  keepStanding(m, task);
}

/** Whether a handler holds the resolver of a promise that this call has made. Any other is not part of the call. */
function holdsResolver(m: Machine, handler: Value): boolean {
  const selves = atomsOf(handler, 'function').flatMap(({ self }) => self ?? []);
  const isResolver = (atom: Atom): boolean =>
    atom.kind === 'native' && (atom.settles?.cell.id ?? 0) > rootOf(m.frame).id;
  return [handler, ...selves].some((value) => someAtom(value, isResolver, 5));
}

function listenFor(m: Machine, { node }: Call, callback: Value, trigger: Trigger, isCommand = false): void {
  if (callback.atoms.length === 0) return;
  const task = makeTask(
    m,
    node,
    callback,
    () => [SOME_DATA, DATA, DATA],
    () => trigger,
  );
  if (m.run.phase === 'call' && (isCommand ? holdsResolver(m, callback) : canEndAWait(callback)))
    m.frame.tasks.push(task);
  else if (m.run.phase === 'call') idleListeners(m.run).add(task);
  // Other code may settle the promise too, unseen, so a standing listener for a program's event makes no call quiet.
  const standing = { ...trigger, perhapsByPerson: !trigger.byPerson };
  if (m.run.phase !== 'call' || trigger.byPerson) keepStanding(m, { ...task, trigger: () => standing, tried: 'last' });
}

/** Subscribes to an event of VS Code's. */
export function listen(m: Machine, call: Call, target: string, cause: Cause): Value {
  const trigger = triggerOf(call.name, target, cause);
  if (typeof cause !== 'string' && !cause.until && !cause.isGeneral) listenForAnswer(m, call, trigger);
  else listenFor(m, call, listenerOf(m, call), trigger);
  return TRUTHY_DATA;
}

const bound = (m: Machine, { node }: Call, callback: Value, self: Value): Value =>
  atomsOf(self, 'object').length > 0 && callback.atoms.length > 0
    ? m.callMethod('bind', { node, self: callback, args: [self] })
    : callback;

/** Notes a function that VS Code runs when a person acts, though it listens to no event. */
export function enterBy(
  m: Machine,
  call: Call,
  entrance: keyof typeof ENTRANCES,
  callback: Value,
  self: Value,
  label?: string,
): void {
  const trigger = triggerOf(entrance.split('.')[1], entrance, ENTRANCES[entrance], label);
  listenFor(
    m,
    call,
    bound(m, call, filter(callback, isCallable), self),
    trigger,
    entrance === 'commands.registerCommand',
  );
}

/** Another call of a tool can be under way, and hold a lock. */
export function noteTool(m: Machine, call: Call, names: Value): void {
  const self = filter(arg(call, 1), ({ kind }) => kind === 'object');
  if (self.atoms.length === 0 || m.run.phase !== 'activation') return;
  const invoke = bound(m, call, filter(m.read(self, 'invoke', call.node), isCallable), self);
  const trigger: Trigger = { name: 'invoke', waits: [], pace: 'work' };
  const task = makeTask(
    m,
    call.node,
    invoke,
    () => [SOME_DATA, SOME_DATA],
    () => trigger,
  );
  for (const name of stringsIn(names)) m.world.toolCalls.set(name, task);
}

/** A terminal that the extension drives itself hands it what a person types. */
export function listenToTerminal(m: Machine, call: Call, given: Value): void {
  const pty = filter(given, ({ kind }) => kind === 'object');
  if (pty.atoms.length === 0) return;
  const [open, input, close] = ['open', 'handleInput', 'close'].map((name) =>
    filter(m.read(pty, name, call.node), isCallable),
  ) as [Value, Value, Value];
  // What `open` starts may be reading what is typed.
  const cause = input.atoms.length > 0 ? 'either' : 'program';
  listenFor(m, call, bound(m, call, open, pty), triggerOf('open', 'Pseudoterminal.open', cause));
  enterBy(m, call, 'Pseudoterminal.handleInput', input, pty);
  enterBy(m, call, 'Pseudoterminal.close', close, pty);
}

export function createRunProfile(m: Machine, call: Call): Value {
  enterBy(m, call, 'TestController.createRunProfile', arg(call, 2), UNDEFINED);
  return TRUTHY_DATA;
}

export const LISTENER_FUNCTIONS = handlers({
  'vscode.window.registerUriHandler'(m, call) {
    enterBy(m, call, 'UriHandler.handleUri', option(m, arg(call, 0), 'handleUri', call.node), arg(call, 0));
    return TRUTHY_DATA;
  },
});
