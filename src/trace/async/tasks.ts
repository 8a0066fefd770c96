import type { ts } from 'ts-morph';
import { cached } from '../../index/cached.ts';
import type { Frame, Task, Trigger } from '../machine/frame.ts';
import type { Call, Machine, Run } from '../machine/machine.ts';
import { copyState, forgetFleetingFacts, pushGuard } from '../machine/paths.ts';
import { markStale } from '../machine/stale.ts';
import { canEndAWait } from '../values/behaviour.ts';
import { idOf, NEVER, tick, UNDEFINED } from '../values/make.ts';
import { visitAtoms } from '../values/signature.ts';
import type { Deferred, Value } from '../values/value.ts';
import { awaitedSince, remember } from './await-history.ts';
import { rerunOvertaken } from './early-reads.ts';
import { startPoll } from './late-writes.ts';

export const makeTask = (
  m: Machine,
  node: ts.Node,
  callback: Value,
  args: Task['args'],
  trigger: Task['trigger'],
): Task => ({
  id: tick(),
  history: awaitedSince(m, 0),
  guard: m.guard,
  node,
  callback,
  args,
  trigger,
});

/** Keeps a callback until the function next waits or ends. By then, what the callback uses has been set up. */
export function schedule(
  m: Machine,
  node: ts.Node,
  callback: Value,
  args: Task['args'],
  trigger: Task['trigger'],
  lingers?: Task['lingers'],
): void {
  m.frame.tasks.push({ ...makeTask(m, node, callback, args, trigger), lingers });
}

const standingAt = cached((_: Task[]) => new Set<Task['node']>());

/** Keeps a callback for the calls to come. Outside activation one place is traced many times, and counts once. */
export function keepStanding(m: Machine, task: Task): void {
  const places = standingAt(m.world.dormant);
  if (m.run.phase === 'activation' || !places.has(task.node)) m.world.dormant.push(task);
  places.add(task.node);
}

export interface Ending {
  value: Value;
  error: Value;
}

/** Calls back after a trigger. What the callback throws comes back as a value, and the current path goes on. */
export function callBack(m: Machine, callback: Value, call: Call, trigger: Trigger, isInOrder = false): Ending {
  const { frame, guard, suspendedAt } = m;
  const { state, thrown, catching, exits } = frame;
  if (!state) return { value: NEVER, error: NEVER };
  forgetFleetingFacts(m);
  Object.assign(frame, { state: copyState(state), thrown: NEVER, catching: undefined });
  remember(m, trigger);
  if (!isInOrder) pushGuard(m, 'task');
  m.suspendedAt = isInOrder ? Math.max(suspendedAt, frame.concurrentSince) : tick();
  const value = m.call(callback, call);
  if (!frame.state && frame.out.at(-1)?.kind === 'exit') frame.out.pop();
  const error = frame.thrown;
  Object.assign(frame, { state, thrown, catching, exits });
  Object.assign(m, { guard, suspendedAt });
  return { value, error };
}

/** The listeners of a tool call that have not been traced. One that holds no resolver is traced only for a poll. */
export const idleListeners = cached((_: Run) => new Set<Task>());

export function runTask(m: Machine, task: Task, trigger: Trigger): void {
  idleListeners(m.run).delete(task);
  const { frame, guard } = m;
  const { state } = frame;
  const steps = frame.out.length;
  // A callback runs even after the function that set it up has ended.
  frame.state = { variables: new Map(), facts: new Map(), history: task.history };
  m.guard = task.guard;
  const call = { node: task.node, self: UNDEFINED, args: task.args(), trigger: trigger.name };
  const { poll } = m;
  if (trigger.timer && m.run.phase === 'call') m.poll = startPoll(m, task.node, true);
  callBack(m, task.callback, call, trigger);
  m.poll = poll;
  frame.state = state;
  m.guard = guard;
  // It belongs before the exit, since nothing follows one.
  if (frame.out[steps - 1]?.kind === 'exit') frame.out.push(...frame.out.splice(steps - 1, 1));
}

export function runListenersIf(m: Machine, isDue: (task: Task) => boolean): void {
  for (const task of idleListeners(m.run)) {
    const trigger = isDue(task) && task.trigger();
    if (!trigger) continue;
    for (let frame: Frame | undefined = m.frame; frame; frame = frame.parent)
      frame.tasks = frame.tasks.filter((other) => other !== task);
    markStale([m.frame], task.id);
    runTask(m, task, trigger);
  }
}

/** From here on, a callback runs only if it differs from those before it. Else it has scheduled itself again. */
const MAX_GENERATIONS = 4;

/** The code that a callback is or holds. */
function likenessOf({ callback }: Task): string {
  const nodes = new Set<number>();
  visitAtoms(callback, (atom) => void (atom.kind === 'function' && nodes.add(idOf(atom.node))));
  return [...nodes].sort().join();
}

function runReady(m: Machine, holder: Frame, isDue: (task: Task) => boolean): boolean {
  const waiting: Task[] = [];
  const ran: Task[] = [];
  for (let generation = 0; holder.tasks.length > 0; generation++) {
    const known = new Set(generation < MAX_GENERATIONS ? [] : ran.map(likenessOf));
    for (const task of holder.tasks
      .splice(0)
      .filter((one) => generation < MAX_GENERATIONS || known.size < known.add(likenessOf(one)).size)) {
      const trigger = isDue(task) ? task.trigger() : undefined;
      if (trigger) runTask(m, task, trigger);
      (trigger ? ran : waiting).push(task);
    }
  }
  holder.tasks = waiting;
  return ran.length > 0;
}

export function runTasks(m: Machine): void {
  rerunOvertaken(m);
  if (m.frame.tasks.length > 0) runReady(m, m.frame, () => true);
}

/** Runs the callbacks that can settle a promise, also those that callers have set up. */
export function runTasksFor(m: Machine, deferred: Deferred): void {
  const { frame } = m;
  const { id } = deferred.cell;
  const isDue = (task: Task): boolean => canEndAWait(task.callback, deferred);
  for (let inner = frame; inner.parent && inner.id > id; inner = inner.parent) {
    if (inner.parent.tasks.length > 0 && runReady(m, inner.parent, isDue)) markStale([frame], inner.id);
  }
  if (frame.tasks.length > 0) runReady(m, frame, isDue);
}
