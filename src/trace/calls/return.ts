import type { ts } from 'ts-morph';
import { mentionsPromise } from '../../index/declared-types.ts';
import { accountForLost, settlementOf } from '../async/settlement.ts';
import { runTasks } from '../async/tasks.ts';
import { waitForAll } from '../async/waits.ts';
import { noteEmptyResult } from '../evidence/tool-results.ts';
import { collection } from '../machine/collections.ts';
import type { Frame } from '../machine/frame.ts';
import { isLongLived } from '../machine/heap.ts';
import type { Machine } from '../machine/machine.ts';
import { join, makePromise, slower } from '../values/join.ts';
import { atomsOf, filter, NEVER } from '../values/make.ts';
import type { Deferred, Value } from '../values/value.ts';

/** A promise that the function only hands on can gain ways to settle before anyone awaits it. */
function isStillOpen(m: Machine, { cell, settlers }: Deferred): boolean {
  const { id, tasks, isAsync } = m.frame;
  if (tasks.length > 0) return true;
  return (
    cell.id < id && !settlers.some(({ tick }) => tick > id) && !(isAsync && isLongLived(m, cell) && settlers.length > 0)
  );
}

const mayReturnPromise = ({ node, isAsync }: Frame): boolean => {
  const { type } = node as ts.FunctionLikeDeclaration;
  return isAsync || !type || mentionsPromise(type);
};

/** Whoever waits for a function waits for the promise that it returns. */
export function returnValue(m: Machine, given: Value, node: ts.Node): void {
  const { frame } = m;
  if (!frame.state) return;
  noteEmptyResult(m, given, node);
  const value =
    given.atoms.some((atom) => atom.kind === 'unknown' && atom.lost) && mayReturnPromise(frame)
      ? accountForLost(m, given, node)
      : given;
  const promised = frame.isAsync ? value : filter(value, ({ kind }) => kind === 'promise');
  if (promised.atoms.length === 0) {
    frame.result = join(frame.result, value);
    return;
  }
  runTasks(m);
  frame.tasks = frame.tasks.filter(({ lingers }) => lingers?.() !== false);
  const sources: Deferred[] = [];
  const settlement = settlementOf(
    m,
    promised,
    node,
    (source, isSettled) => (!isSettled || isStillOpen(m, source)) && sources.push(source) > 0,
  );
  waitForAll(m, settlement.waits);
  const plain = frame.isAsync ? NEVER : filter(value, ({ kind }) => kind !== 'promise');
  frame.result = join(frame.result, join(plain, makePromise({ ...settlement, waits: [], sources })));
}

/** Turns what a function returned and threw into what its caller gets. */
export function conclude(m: Machine, isGenerator: boolean): void {
  const { frame } = m;
  if (isGenerator) {
    const items = collection(m, frame.node, frame.yielded);
    // An async generator holds up only the code that iterates over it.
    const failsAtOnce = frame.result.atoms.length + frame.yielded.entries.length === 0 && frame.thrown.atoms.length > 0;
    frame.result = frame.isAsync ? makePromise({ value: failsAtOnce ? NEVER : items }) : items;
  }
  const [promise] = atomsOf(frame.result, 'promise');
  if (frame.isAsync || promise) {
    const error = join(promise?.error ?? NEVER, frame.isAsync ? frame.thrown : NEVER);
    const pace = slower(promise?.pace ?? 'ready', frame.pace);
    const whole = makePromise({
      ...promise,
      error,
      pace,
      waits: frame.inherited,
      timed: frame.timed || promise?.timed === true,
    });
    frame.result = join(
      filter(frame.result, ({ kind }) => kind !== 'promise'),
      whole,
    );
    if (frame.isAsync) frame.thrown = NEVER;
    frame.tasks = frame.tasks.filter(({ lingers }) => lingers?.() !== false);
  }
}
