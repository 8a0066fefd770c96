// A resolver that is stored somewhere long-lived is called by code that started before the tool call did.
import type { ts } from 'ts-morph';
import { cached } from '../../index/cached.ts';
import { startSearch } from '../joining/room.ts';
import { rootOf, runningTools, type Task } from '../machine/frame.ts';
import { isolated } from '../machine/isolate.ts';
import { BUDGET } from '../machine/limits.ts';
import type { Machine, Worker } from '../machine/machine.ts';
import { idOf, only } from '../values/make.ts';
import type { Atom, Deferred, Obj, Value } from '../values/value.ts';
import { runTask } from './tasks.ts';
import { touches, touchesAtAll } from './touches.ts';

/** Of the starts of one loop, the latest are kept, and one for each object of the set-up. */
const MAX_WORKERS = 8;
const MAX_REACH = 4;

/** Remembers a loop that was started and not waited for: a worker that serves later calls too. */
export function noteWorker(m: Machine): void {
  const { closure, self, args, isAsync, concurrentSince, node } = m.frame;
  if (!closure || !isAsync || concurrentSince === 0 || m.idleAmong) return;
  const { workers } = m.world;
  const all = [{ closure, self, args }, ...(workers.get(node) ?? [])];
  const ownerOf = (worker: Worker): Atom | undefined => worker.self.atoms[0];
  const isOfItsOwn = (worker: Worker, index: number): boolean => {
    const owner = ownerOf(worker);
    return owner?.kind === 'object' && (owner.lasting ?? 0) > 0 && all.map(ownerOf).indexOf(owner) === index;
  };
  workers.set(
    node,
    all.filter((worker, index) => index < MAX_WORKERS || isOfItsOwn(worker, index)),
  );
}

/** Remembers start-up work that waits at a prompt. It may hold a lock for as long as that is open. */
export function noteWorkAtPrompt({ frame, world }: Machine): void {
  const { closure, self, args, concurrentSince } = frame;
  if (closure && concurrentSince > 0) world.atPrompts.set(frame.id, { closure, self, args });
}

function reachFrom(values: Value[]): Set<Obj> {
  const found = new Set<Obj>();
  let level = values;
  for (let depth = 0; depth <= MAX_REACH; depth++) {
    level = level
      .flatMap(({ atoms }) => atoms)
      .flatMap((atom): Value[] => {
        if (atom.kind === 'function')
          return [
            ...(atom.self ? [atom.self] : []),
            ...[...atom.captured.values()].map((held) => ('atoms' in held ? held : only(held))),
          ];
        return atom.kind === 'object' && !found.has(atom) && found.add(atom) ? [...atom.fields.values()] : [];
      });
  }
  return found;
}

const reachOf = cached(({ closure, self, args }: Worker): Set<Obj> => reachFrom([only(closure), self, ...args]));

function runWorkers(m: Machine, workers: Worker[], holder: Obj, site: ts.Node, isDone = (): boolean => false): void {
  for (const worker of workers) {
    const { closure, self, args } = worker;
    const reach = reachOf(worker);
    if (
      isDone() ||
      !(
        reach.has(holder) ||
        (holder.site.getSourceFile() === closure.node.getSourceFile() &&
          self.atoms.every(({ kind }) => kind !== 'object'))
      )
    )
      continue;
    isolated(m, site, 'call', BUDGET.worker, () => {
      startSearch(m);
      m.idleAmong = new Set(reach).add(holder);
      m.call(only(closure), { node: closure.node, self, args });
      m.idleAmong = undefined;
    });
  }
}

function runListener(m: Machine, task: Task, site: ts.Node): void {
  isolated(m, site, 'call', BUDGET.listener, () => {
    startSearch(m);
    m.run.memo = m.memos.listeners;
    const trigger = task.trigger();
    if (trigger) runTask(m, { ...task, history: [], guard: undefined }, trigger);
  });
}

/** Only the call itself is known to settle it, at once and on some paths. A settler that is missed would leave no mark. */
const mayPassForSettled = (m: Machine, { settlers, cell }: Deferred): boolean =>
  !m.isLarge && cell.id > rootOf(m.frame).id && settlers.length > 0 && !settlers.some(({ sure }) => sure);

/** For each holder, the searches that found nothing. The next promise that is kept in the same way would fare alike. */
const fruitless = cached((_: Obj) => new Set<string>());

/** Runs what can reach a stored resolver: workers, listeners, commands, start-up work and the other tools. */
export function findSettlers(m: Machine, deferred: Deferred): void {
  const { escaped, settlers, cell, maker } = deferred;
  if (maker && settlers.length === 0 && m.run.phase === 'call') {
    deferred.maker = undefined;
    maker();
  }
  if (!escaped || deferred.probed || m.run.phase !== 'call' || m.probing) return;
  deferred.probed = true;
  const [tools, isThorough] = [runningTools(m.frame), mayPassForSettled(m, deferred)];
  const { workers, dormant } = m.world;
  const search = [escaped.slot, idOf(cell.site), workers.size, dormant.length, isThorough, m.isLarge || tools].join(
    ' ',
  );
  if (escaped.into && fruitless(escaped.into).has(search)) return;
  const before = [...settlers];
  m.probing = true;
  const isDone = (): boolean =>
    settlers.some((settler) => {
      const { pace, tick, value, sure } = settler;
      // What the call itself may or may not do at once rules no worker out.
      return (
        pace !== 'cancel' &&
        tick > escaped.at &&
        value.atoms.length > 0 &&
        (sure || pace !== 'ready' || !before.includes(settler))
      );
    });
  const tryReferrers = (rank: Task['tried'], refers = touches): void => {
    for (const task of m.world.dormant.filter(({ tried }) => tried === rank))
      if (escaped.into && refers(m, task.callback, escaped.into)) runListener(m, task, cell.site);
  };
  tryReferrers('first');
  if (escaped.into) runWorkers(m, [...m.world.workers.values()].flat(), escaped.into, cell.site, isDone);
  for (const task of m.world.dormant.filter(({ tried }) => !tried))
    if (!settlers.some(({ byPerson, waits }) => byPerson || waits.some(({ on }) => on.onlyShows)))
      runListener(m, task, cell.site);
  // Any of these may hold a lock, so a quiet one rules out none of the others.
  if (escaped.into && !settlers.some(({ pace }) => pace === 'work')) {
    tryReferrers('last', isThorough ? touchesAtAll : touches);
    runWorkers(m, [...m.world.atPrompts.values()], escaped.into, cell.site);
    for (const [name, task] of m.world.toolCalls)
      if (!tools.includes(name) && touches(m, task.callback, escaped.into)) runListener(m, task, cell.site);
  }
  m.probing = false;
  if (escaped.into && settlers.every((settler, index) => settler === before[index]))
    fruitless(escaped.into).add(search);
}
