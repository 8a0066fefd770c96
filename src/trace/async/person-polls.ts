// A poll that only looks at the Cancel button, or at flags that a person's events set, waits for that person. Beside any
// other test, these are only a way out.

import { ts } from 'ts-morph';
import { localWrites } from '../../index/captures.ts';
import { pollShapeOf } from '../../index/polls.ts';
import { bindingOf, isModuleLevel } from '../../index/scopes.ts';
import { bare, isLiteral, lastName, returnedBy } from '../../index/syntax.ts';
import { BOXED } from '../machine/heap.ts';
import type { Machine, Poll } from '../machine/machine.ts';
import type { Obj } from '../values/value.ts';
import { type FlagWrite, flagWritesTo } from './flag-writes.ts';
import { runListenersIf } from './tasks.ts';
import { touches } from './touches.ts';

type Place = [object: Obj, name: string];

const isToken = (node: ts.Node): boolean =>
  ts.isPropertyAccessExpression(node) && node.name.text === 'isCancellationRequested';

/** The initializer of a local variable that keeps it. */
function definitionOf(name: ts.Identifier): ts.Node[] | undefined {
  const binding = bindingOf(name);
  if (!binding) return [];
  const isKept = ts.isVariableDeclaration(binding) && !isModuleLevel(binding) && localWrites(binding).length === 0;
  return isKept && binding.initializer ? [binding.initializer] : undefined;
}

/** The expressions that alone decide the value of a node. Undefined where it reads something or does work itself. */
function partsOf({ helpers }: Poll, node: ts.Node): ts.Node[] | undefined {
  const helper = helpers.get(node);
  if (helper) return [...returnedBy(helper), ...pollShapeOf(helper).deciders];
  if (ts.isPrefixUnaryExpression(node)) return [node.operand];
  if (ts.isBinaryExpression(node)) return [node.left, node.right];
  if (ts.isIdentifier(node)) return definitionOf(node);
  return isLiteral(node) || isToken(node) ? [] : undefined;
}

/** What can change in the tests of a loop or a function, beside tokens. */
function operandsOf(poll: Poll, tests: ts.Node): ts.Node[] {
  const nodes = new Set([...pollShapeOf(tests).deciders].map(bare));
  for (const node of nodes) for (const part of partsOf(poll, node) ?? []) nodes.add(bare(part));
  return [...nodes].filter((node) => !partsOf(poll, node));
}

function placesOf({ places }: Poll, operand: ts.Node): Place[] {
  const [name = '', binding] = ts.isIdentifier(operand) ? [BOXED, bindingOf(operand)] : [lastName(operand)];
  return [...places]
    .filter(([object, names]) => names.has(name) && (!binding || object.site === binding))
    .map(([object]) => [object, name]);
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
  if (flags.some((places) => places.length === 0)) return false;
  if (flags.length === 0) return poll.seesButton;
  runListenersIf(m, ({ callback }) => flags.flat().some(([object]) => touches(m, callback, object)));
  const writes = flags.map((places) => places.flatMap(([object, name]) => flagWritesTo(m, name).get(object) ?? []));
  // A flag that nothing traced so far sets may be set by anything.
  if (writes.some((all) => all.length === 0 || hasRival(all))) return false;
  return poll.seesButton || writes.flat().some(({ cause }) => cause === 'person');
}
