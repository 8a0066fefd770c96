// A poll that only looks at the Cancel button, or at flags that a person's events set, waits for that person. Beside any
// other test, these are only a way out.

import { ts } from 'ts-morph';
import { cached } from '../../index/cached.ts';
import { localWrites, writeTo } from '../../index/captures.ts';
import { pollShapeOf } from '../../index/polls.ts';
import { bindingOf } from '../../index/scopes.ts';
import { bare, isLiteral, lastName, returnedBy } from '../../index/syntax.ts';
import type { Task } from '../machine/frame.ts';
import { BOXED } from '../machine/heap.ts';
import type { Machine, Poll, Run } from '../machine/machine.ts';
import type { Obj } from '../values/value.ts';
import { type FlagWrite, flagWritesTo } from './flag-writes.ts';
import { runTask } from './tasks.ts';
import { touches } from './touches.ts';

type Place = [object: Obj, name: string];

/** The listeners of a tool call that hold no resolver. They are traced only if a poll looks at what they refer to. */
export const idleListeners = cached((_: Run) => new Set<Task>());

const isToken = (node: ts.Node): boolean =>
  ts.isPropertyAccessExpression(node) && node.name.text === 'isCancellationRequested';

/** What the tests of a loop or a function read beside tokens, with the tests of each helper in the place of its call. */
function operandsOf({ helpers }: Poll, tests: ts.Node): ts.Node[] {
  const nodes = new Set([...pollShapeOf(tests).deciders].map(bare));
  const operands: ts.Node[] = [];
  for (const node of nodes) {
    const helper = helpers.get(node);
    if (helper) for (const part of [...returnedBy(helper), ...pollShapeOf(helper).deciders]) nodes.add(bare(part));
    else if (ts.isPrefixUnaryExpression(node) && !writeTo(node.operand)) nodes.add(bare(node.operand));
    else if (ts.isBinaryExpression(node)) nodes.add(bare(node.left)).add(bare(node.right));
    else if (!isLiteral(node) && !isToken(node) && node.kind !== ts.SyntaxKind.ThisKeyword) {
      operands.push(node);
      if (ts.isPropertyAccessExpression(node)) nodes.add(bare(node.expression));
    }
  }
  return operands;
}

/** The flags that an operand reads. Undefined where it can change in some other way. */
function placesOf({ places }: Poll, operand: ts.Node): Place[] | undefined {
  const binding = ts.isIdentifier(operand) ? bindingOf(operand) : undefined;
  const name = ts.isIdentifier(operand) ? BOXED : lastName(operand);
  if (name === undefined) return undefined;
  const read = [...places]
    .filter(([object, names]) => names.has(name) && !object.tag && (name !== BOXED || object.site === binding))
    .map(([object]): Place => [object, name]);
  const isFixed = name === BOXED && (!binding || localWrites(binding).length === 0);
  return read.length > 0 || isFixed ? read : undefined;
}

function runListenersOf(m: Machine, places: Place[]): void {
  for (const task of idleListeners(m.run)) {
    const trigger = places.some(([object]) => touches(m, task.callback, object)) && task.trigger();
    if (!trigger) continue;
    idleListeners(m.run).delete(task);
    runTask(m, task, trigger);
  }
}

/** Whether other code can set a flag as a person does. One that only resets it ends no wait for that person. */
function hasRival(writes: FlagWrite[]): boolean {
  const own = writes.filter(({ cause }) => cause === 'person');
  const resets = ({ truth }: FlagWrite): boolean =>
    truth !== undefined && own.length > 0 && own.every((write) => write.truth === !truth);
  return writes.some((write) => (write.cause === 'step' || write.cause === 'program') && !resets(write));
}

/** `tests` is the loop or the function that decides whether the poll goes on. */
export function isEndedOnlyByPerson(m: Machine, poll: Poll, tests: ts.Node): boolean {
  if (ts.isForOfStatement(tests) || ts.isForInStatement(tests) || pollShapeOf(tests).deciders.size === 0) return false;
  const flags = operandsOf(poll, tests).map((operand) => placesOf(poll, operand));
  if (!flags.every((places) => places !== undefined)) return false;
  runListenersOf(m, flags.flat());
  const writes = flags.flat().map(([object, name]) => flagWritesTo(m, name).get(object) ?? []);
  return (poll.seesButton || writes.flat().some(({ cause }) => cause === 'person')) && !writes.some(hasRival);
}
