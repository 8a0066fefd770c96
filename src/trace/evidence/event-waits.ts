// Finds the waits that only one event can end, where that event may never come.

import { ts } from 'ts-morph';
import { cached } from '../../index/cached.ts';
import { writeTo } from '../../index/captures.ts';
import { pollShapeOf } from '../../index/polls.ts';
import { bindingOf } from '../../index/scopes.ts';
import { bare, isCallNode, walk } from '../../index/syntax.ts';
import { type NoteStep, noteStep, OWN_EVENT } from '../../model/flow.ts';
import { arg } from '../builtins/table.ts';
import type { Locate } from '../export/outcomes.ts';
import type { Action, Moment, Task } from '../machine/frame.ts';
import type { Call, Machine } from '../machine/machine.ts';
import { act, note, waitFor } from '../machine/steps.ts';
import { atomsOf, soleString } from '../values/make.ts';
import type { Deferred, Pending, Settler, Value } from '../values/value.ts';
import { markSentinel } from './cancel-sentinels.ts';
import { useOfCode } from './exit-codes.ts';

const SUBSCRIBES = /^(on|once|addListener|prependListener|addEventListener)$/;
const POLLS = 'setInterval';
const ENDS_A_PROCESS = /^onDidEnd(Task|TaskProcess|TerminalShellExecution)$/;

function eventOf(path: string, call: Call): string | undefined {
  const name = path.slice(path.lastIndexOf('.') + 1);
  if (SUBSCRIBES.test(name)) return soleString(call.args[0]);
  return /^on[A-Z]/.test(name) || name === POLLS ? name : undefined;
}

/** `events.once` also ends on `error`, which is enough for anything but a process, and on a signal. */
const endsOtherwise = ({ args: [emitter, , options] }: Call): boolean =>
  options !== undefined || !atomsOf(emitter, 'object').some(({ tag }) => tag?.startsWith('Process'));

/** A callback is traced for one round, in which a count or a clock has not reached its limit yet. */
function mayGiveUp(callback: Value): boolean {
  let compares = false;
  for (const { node } of atomsOf(callback, 'function'))
    walk(node, (inner) => {
      compares ||= ts.isBinaryExpression(inner) && /^[<>]=?$/.test(inner.operatorToken.getText());
      return !compares;
    });
  return compares;
}

/** Names the event on the tasks that a call has just scheduled, so that what they settle knows what it followed. */
export function noteSubscription(m: Machine, path: string, call: Call, tasks: Task[]): void {
  if (path === 'node:events.once') {
    if (endsOtherwise(call)) nameEvent(tasks, undefined);
    return;
  }
  const event = eventOf(path, call);
  if (!event || (event === POLLS && mayGiveUp(arg(call, 0)))) return;
  if (ENDS_A_PROCESS.test(event))
    note(
      m,
      call.node,
      'hears-exit',
      event,
      event === 'onDidEndTask' ? 'ignored' : useOfCode(arg(call, 0), call.node, 'exitCode'),
    );
  nameEvent(tasks, event);
}

function nameEvent(tasks: Task[], event: string | undefined): void {
  for (const task of tasks) {
    const { trigger } = task;
    task.trigger = () => {
      const due = trigger();
      return due && { ...due, event };
    };
  }
}

/** For each place that settles a promise, the events that it follows. Undefined stands for any other work. */
const causesOf = cached((_: Deferred) => new Map<ts.Node, Set<string | undefined>>());

export function noteCause(deferred: Deferred, settler: Settler, history: Moment[]): void {
  const { site, pace } = settler;
  markSentinel(settler);
  if (pace === 'ready' || pace === 'cancel') return;
  const causes = causesOf(deferred);
  // A timer that an event starts only delays what that event causes.
  causes.set(site, (causes.get(site) ?? new Set()).add(history.findLast(({ event }) => event)?.event));
}

/** A process, a stream or a request always comes to one of these. */
const COMES_AT_LAST = /^(close|exit|end|finish|done|complete|timeout)$/;

const listensToOwn = ({ escaped }: Deferred): boolean => escaped?.into?.tag === 'EventEmitter';

function doubtfulEvent(deferred: Deferred, settlers: Settler[]): string | undefined {
  const causes = causesOf(deferred);
  const events = new Set([...causes.values()].flatMap((some) => [...some]));
  const effects = settlers.flatMap(({ waits }) => waits.flatMap(({ on }) => on.effect?.effect ?? []));
  if (settlers.some(({ byPerson }) => byPerson) || effects.includes('ui')) return undefined;
  if (listensToOwn(deferred) && settlers.every(({ perhapsByPerson }) => perhapsByPerson)) return OWN_EVENT;
  // `error` says that a process did not start, and not that it ended.
  if (effects.includes('process')) events.delete('error');
  const [event] = events;
  const isSole = events.size === 1 && (event !== POLLS || causes.size === 1);
  return isSole && event && !COMES_AT_LAST.test(event) ? event : undefined;
}

/** The step is carried by the promise, so that a race further up can still bound it. */
export function eventWaits(m: Machine, deferred: Deferred, settlers: Settler[], place: ts.Node): Pending[] {
  const event = m.run.phase === 'call' ? doubtfulEvent(deferred, settlers) : undefined;
  return event ? waitFor(act(m, place, { event })) : [];
}

/** The resolver listens to one of the extension's own emitters, and nothing else is known to settle the promise. */
export const ownEventOf = (deferred: Deferred): string | undefined =>
  listensToOwn(deferred) && deferred.settlers.length === 0 ? OWN_EVENT : undefined;

/** A wait that a timer or the token can end leaves no note. Nor does one for which a settler was found later. */
export const eventNote = ({ event, node, wait, abandoned, callee, effect }: Action, locate: Locate): NoteStep[] =>
  event && wait === 'blocks' && !abandoned && !callee && !effect ? [noteStep(locate(node), 'awaits-event', event)] : [];

function variablesIn(root: ts.Node): ts.Identifier[] {
  const names: ts.Identifier[] = [];
  walk(root, (node) => {
    if (ts.isIdentifier(node) && bindingOf(node)) names.push(node);
    return true;
  });
  return names;
}

/** A pause is given its length, and nothing of what the loop tests. Any other call may work towards the loop's end. */
function onlyPauses(statement: ts.Statement | undefined, tested: ts.Identifier[]): boolean {
  const awaited = statement && ts.isExpressionStatement(statement) ? bare(statement.expression) : undefined;
  const call = awaited && ts.isAwaitExpression(awaited) ? bare(awaited.expression) : undefined;
  const given = call && isCallNode(call) ? [...(call.arguments ?? [])] : [];
  const bindings = new Set(tested.map(bindingOf));
  return given.length > 0 && !given.flatMap(variablesIn).some((name) => bindings.has(bindingOf(name)));
}

/** `while (!isReady()) await sleep(100)`: one test that is no count, clock or token, and a body that only sleeps. */
export function noteEndlessPoll(m: Machine, loop: ts.Node): void {
  if (!ts.isWhileStatement(loop) || pollShapeOf(loop).limits.length > 0) return;
  const [sleep, other] = ts.isBlock(loop.statement) ? loop.statement.statements : [loop.statement];
  const test = bare(loop.expression);
  const isSoleTest = !/&&|\|\||isCancellationRequested|aborted|^true$/.test(test.getText());
  const tested = variablesIn(test);
  if (isSoleTest && !tested.some(writeTo) && !other && onlyPauses(sleep, tested)) note(m, test, 'awaits-event', POLLS);
}
