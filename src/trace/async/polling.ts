// Code that looks, sleeps and looks again waits for whatever changes what it looks at.

import { ts } from 'ts-morph';
import { quote } from '../../index/names.ts';
import { namesItself, pollShapeOf, readsClock } from '../../index/polls.ts';
import { bare, type FunctionNode, isCallNode, returnedBy } from '../../index/syntax.ts';
import { typesOf } from '../../index/types.ts';
import { noteEndlessPoll } from '../evidence/event-waits.ts';
import { allocate, CONTENTS, isLongLived } from '../machine/heap.ts';
import type { Machine, Poll } from '../machine/machine.ts';
import { markStale } from '../machine/stale.ts';
import { collect, note, unsettled, waitFor } from '../machine/steps.ts';
import { TOKEN_PATH } from '../machine/token.ts';
import { joinWaits } from '../values/join.ts';
import { soleConstant } from '../values/make.ts';
import type { Atom, Obj, Pending, Value } from '../values/value.ts';
import { awaitedSince, remember } from './await-history.ts';
import { knownWaitsForWrites, racedIn, startPoll, waitsForWrites } from './late-writes.ts';
import { isEndedOnlyByPerson } from './person-polls.ts';
import { waitForAll } from './waits.ts';

function during(m: Machine, node: ts.Node, run: () => void): Poll {
  const poll = startPoll(m, node, false);
  m.poll = poll;
  run();
  m.poll = poll.outer;
  return poll;
}

function noteLook(poll: Poll, node: ts.Node, value: Value): void {
  poll.readsSetting ||= value.origin?.about === 'setting';
  const known = soleConstant(value);
  if (known && (known.value === Infinity || known.value === undefined)) poll.endless.add(bare(node));
  const isCallee = node.parent && isCallNode(node.parent) && node.parent.expression === node;
  if (ts.isPropertyAccessExpression(node) && !isCallee && value.atoms.some(({ kind }) => kind === 'unknown'))
    poll.reads.add(node);
}

/** Evaluates part of a poll, and notes what its tests read. */
export function evaluateInPoll({ frame }: Machine, poll: Poll, node: ts.Node, evaluate: () => Value): Value {
  const isDecider = poll.deciders.has(node);
  const [{ clockReads }, calls] = [poll, frame.callees.length];
  if (isDecider) poll.looking++;
  const value = evaluate();
  if (poll.looking === 0) return value;
  if (readsClock(ts.isCallExpression(node) ? node.expression : node)) poll.clockReads++;
  if (poll.clockReads > clockReads && ts.isBinaryExpression(node)) poll.timed.add(node);
  const helper = frame.callees.length > calls ? frame.callees.at(-1) : undefined;
  if (helper?.closure && helper.calledAt === node) poll.helpers.set(node, helper.closure.node);
  noteLook(poll, node, value);
  if (isDecider) poll.looking--;
  return value;
}

/** A long-lived place has taken in what any code can store there, so one that holds a single constant never changes. */
function changesOutside(m: Machine, object: Obj, name: string): boolean {
  if (!isLongLived(m, object)) return false;
  if (name === CONTENTS) return object.contents?.open ?? object.rest !== undefined;
  const { atoms = [] } = object.fields.get(name) ?? {};
  return atoms.length > 1 || (atoms.length === 0 && object.rest !== undefined);
}

function isHostState(m: Machine, access: ts.PropertyAccessExpression): boolean {
  const origin = typesOf(m.world.sourceOf(access)).member(access);
  return origin.kind === 'vscode' && !origin.path.startsWith(`${TOKEN_PATH}.`);
}

function hasLimit({ timed, endless }: Poll, tests: ts.Node): boolean {
  const { limits, comparisons } = pollShapeOf(tests);
  return [...limits, ...comparisons.filter((test) => timed.has(test))].some(
    ({ left, right }) => !endless.has(bare(left)) && !endless.has(bare(right)),
  );
}

/** What a poll waits for. `tests` is the loop or function whose count or deadline may end it. */
export function waitsOfPoll(m: Machine, poll: Poll, tests: ts.Node, place: ts.Node): Pending[] {
  const { places, reads } = poll;
  const bounded = hasLimit(poll, tests);
  const isOpen =
    poll.readsSetting ||
    [...places].some(([object, names]) => [...names].some((name) => changesOutside(m, object, name))) ||
    [...reads].some((access) => isHostState(m, access)) ||
    isEndedOnlyByPerson(m, poll, tests);
  // The memo does not tell records apart that look alike, though only one of them may be written to.
  for (const { id, lasting } of places.keys()) if (lasting === undefined) markStale([m.frame], id);
  const waits = [
    ...(places.size > 0 ? waitsForWrites(m, places, allocate(m, place), place) : []),
    ...(isOpen ? waitFor(unsettled(m, place)) : []),
  ];
  // A file, a port or state that lies deep is not watched.
  if (!isOpen && !bounded) note(m, place, 'assumes', `the poll of ${quote(place)} waits for no person but as shown`);
  return waits.map((wait) => ({ ...wait, bounded: wait.bounded || bounded }));
}

function waitWhilePolling(m: Machine, poll: Poll): void {
  const [test = poll.node] = poll.deciders;
  const waits = waitsOfPoll(m, poll, poll.node, test);
  waitForAll(m, waits);
  if (waits.every(({ on }) => on.unresolved)) noteEndlessPoll(m, poll.node);
  // Its sleeps must not make it pass for a timer, which would bound whoever waits for it.
  if (waits.some(({ bounded }) => !bounded)) m.frame.pace = 'work';
  if (waits.length > 0) remember(m, { waits, pace: 'work' });
}

/** A loop with no limit outlasts a step that it races with a timer again and again, and the writer of its only test. */
function outlasted(m: Machine, poll: Poll): Pending[] {
  const raced = racedIn(poll).map((wait) => ({ ...wait, bounded: false }));
  const hasOneTest = !poll.hasSlept && poll.deciders.size === 1 && poll.places.size === 1;
  const isFlag = hasOneTest && [...poll.places.values()].every((names) => names.size === 1 && !names.has(CONTENTS));
  const waits = joinWaits(
    raced,
    isFlag ? knownWaitsForWrites(m, poll.places).filter(({ on }) => on.id < poll.start) : [],
  );
  return waits.length > 0 && hasLimit(poll, poll.node) ? [] : waits;
}

export function runLoop(m: Machine, node: ts.IterationStatement, run: () => void): void {
  if (m.run.phase !== 'call' || !pollShapeOf(node).canPoll) {
    run();
    return;
  }
  const { out } = m.frame;
  const start = out.length;
  const poll = during(m, node, run);
  // The wait stands before the loop, as the loop may be left by a `return`.
  // Work between the looks does not end a wait for a person any more than a sleep does.
  if (poll.hasSlept || isEndedOnlyByPerson(m, poll, node))
    out.splice(start, 0, ...collect(m, () => waitWhilePolling(m, poll)));
  const waits = outlasted(m, poll);
  if (waits.length === 0) return;
  out.splice(start, 0, ...collect(m, () => waitForAll(m, waits)));
  m.frame.pace = 'work';
  remember(m, { waits, pace: 'work' });
}

/** Unread code that is given a test with no parameters may look again and again, until it holds. */
export function startPollOfTest(m: Machine, test: Atom): Poll | undefined {
  if (m.run.phase !== 'call' || test.kind !== 'function' || test.node.parameters.length > 0) return undefined;
  const results = returnedBy(test.node);
  const types = typesOf(m.world.sourceOf(test.node));
  if (results.length === 0 || !results.every((result) => types.isTruthValue(result))) return undefined;
  m.poll = { ...startPoll(m, test.node, false), deciders: new Set(results) };
  return m.poll;
}

export function endPollOfTest(m: Machine, poll: Poll, place: ts.Node): Pending[] {
  m.poll = poll.outer;
  return poll.places.size + poll.reads.size > 0 || poll.readsSetting ? waitsOfPoll(m, poll, poll.node, place) : [];
}

/** A function polls if it calls itself after a sleep. Whoever calls this ends the poll when the body is over. */
export function startBody(m: Machine, node: FunctionNode): void {
  const poll = m.poll?.run === m.run ? m.poll : undefined;
  if (m.run.phase === 'call' && !poll?.looking && poll?.node !== node && namesItself(node))
    m.poll = startPoll(m, node, false);
}

export function noteRecursion(m: Machine, node: FunctionNode): void {
  const { poll } = m;
  if (poll?.node !== node || poll.run !== m.run) return;
  const history = awaitedSince(m, poll.start);
  const hasAsked = history.some(({ waits }) =>
    waits.some(({ on }) => on.callee?.matters ?? on.effect?.effect === 'ui'),
  );
  if (!hasAsked && history.some(({ pace }) => pace === 'timer')) waitWhilePolling(m, poll);
}
