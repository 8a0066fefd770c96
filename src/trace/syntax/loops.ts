import { ts } from 'ts-morph';
import { bindingsIn } from '../../index/scopes.ts';
import { awaitValue, suspend } from '../async/await.ts';
import { noteWorker } from '../async/find-settlers.ts';
import { awaitIterable, isEndless } from '../async/iteration.ts';
import { runLoop } from '../async/polling.ts';
import { mayBeOwn, servicesIn } from '../calls/by-type.ts';
import { isLaboured, isSetupOutOfRoom } from '../joining/room.ts';
import { anyNumberOf, concatenated, contentsOf, elementOf } from '../machine/collections.ts';
import type { JumpTarget } from '../machine/frame.ts';
import { BOXED, isLongLived } from '../machine/heap.ts';
import { isSpent } from '../machine/limits.ts';
import type { Machine } from '../machine/machine.ts';
import { joinStates } from '../machine/paths.ts';
import { forEachEntry, repeat, unrollLimit } from '../machine/repeat.ts';
import { propertiesOf } from '../objects/properties.ts';
import { declareLocal } from '../objects/variables.ts';
import { NOTHING_PENDING } from '../values/join.ts';
import { atomsOf, constant, NEVER, only, SOME_DATA } from '../values/make.ts';
import type { Contents, Obj, Value } from '../values/value.ts';
import { assign } from './assignment.ts';
import { type Decision, decide } from './conditions.ts';
import { breakable, dropFinalJump } from './jumps.ts';
import { noteUse } from './missing-values.ts';
import { narrowed } from './narrow.ts';
import { declaresResources, withResources } from './using.ts';

function runBody(m: Machine, node: ts.IterationStatement, target: JumpTarget): void {
  m.execute(node.statement);
  if (!target.continues) return;
  dropFinalJump(m);
  m.frame.state = joinStates(m.frame.state, target.continues);
  target.continues = undefined;
}

/** Lets the path leave where the test can fail, and goes on where it can hold. */
function passTest(m: Machine, decision: Decision | undefined, target: JumpTarget): void {
  if (!decision || decision.truth) return;
  const { seen, node, truth } = decision;
  target.breaks = joinStates(target.breaks, narrowed(m, seen, node, false));
  m.frame.state = truth === false ? undefined : narrowed(m, seen, node, true);
}

function counts(condition: ts.Node | undefined): boolean {
  const subject = condition && ts.isPrefixUnaryExpression(condition) ? condition.operand : condition;
  const isField =
    subject && ts.isPropertyAccessExpression(subject) && subject.expression.kind === ts.SyntaxKind.ThisKeyword;
  return subject !== undefined && !isField;
}

type Loop = ts.ForStatement | ts.WhileStatement | ts.DoStatement;

/** Each round of `for (let …)` has variables of its own, which its closures keep. */
function renewVariables(m: Machine, node: Loop): void {
  const list = ts.isForStatement(node) ? node.initializer : undefined;
  if (!list || !ts.isVariableDeclarationList(list) || !(list.flags & ts.NodeFlags.Let)) return;
  for (const binding of list.declarations.flatMap(bindingsIn)) {
    const value = m.frame.boxes?.get(binding)?.fields.get(BOXED);
    if (value) declareLocal(m, binding, value);
  }
}

export const executeLoop = (m: Machine, node: Loop): void => runLoop(m, node, () => runRounds(m, node));

/** Rounds that certainly happen are traced one by one, and the rest as a loop. */
function runRounds(m: Machine, node: Loop): void {
  const { frame } = m;
  const written = ts.isForStatement(node) ? node.condition : node.expression;
  const condition = written?.kind === ts.SyntaxKind.TrueKeyword ? undefined : written;
  const test = (): Decision | undefined => condition && decide(m, condition);
  if (ts.isForStatement(node) && node.initializer) m.execute(node.initializer);
  else noteWorker(m);
  breakable(m, node, 'loop', (target) => {
    const round = (isUnrolled = false): Decision | undefined => {
      runBody(m, node, target);
      if (isUnrolled) renewVariables(m, node);
      if (ts.isForStatement(node) && node.incrementor) m.evaluate(node.incrementor);
      return test();
    };
    const { exits } = frame;
    let decision = ts.isDoStatement(node) ? undefined : test();
    for (
      let rounds = 0;
      rounds < unrollLimit(m) &&
      frame.state &&
      frame.exits === exits &&
      !isSpent(m) &&
      !isSetupOutOfRoom(m) &&
      !isLaboured(m);
      rounds++
    ) {
      if (decision && !decision.truth) break;
      decision = round(true);
      // A test that reads no local variable is not a count, so further rounds would look the same.
      if (!counts(condition)) break;
    }
    passTest(m, decision, target);
    repeat(m, node, () => passTest(m, round(), target));
    // It is left only where its test fails, or by a jump. One that is never left is taken to end after all.
    if (target.breaks || frame.exits !== exits) frame.state = undefined;
  });
}

function keysOf(m: Machine, value: Value, node: ts.Node): Contents {
  const { known, others } = propertiesOf(m, value, node);
  for (const { spread } of atomsOf(value, 'object'))
    for (const [name, inherited] of spread ? propertiesOf(m, spread, node).known : [])
      if (!known.has(name)) known.set(name, { ...inherited, sure: false });
  const entries = [...known].map(([name, { sure }]) => ({ value: constant(name), sure }));
  return concatenated([{ entries, open: false }, anyNumberOf(others.atoms.length > 0 ? SOME_DATA : NEVER)]);
}

/** Registrations come in tables. Where a row can be one of several, each keeps its own name and value. */
const rowByRow = ({ entries, open }: Contents): Contents => ({
  entries: entries.flatMap((entry): Contents['entries'] =>
    entry.value.atoms.length > 1 && atomsOf(entry.value, 'object').length > 0
      ? entry.value.atoms.map((atom) => ({ value: only(atom), sure: false }))
      : [entry],
  ),
  open,
});

const countEntries = (lists: Obj[]): number =>
  lists.reduce((sum, { contents }) => sum + (contents?.entries.length ?? 0), 0);

export function executeForEach(m: Machine, node: ts.ForOfStatement | ts.ForInStatement): void {
  const { initializer, expression } = node;
  const given = m.evaluate(expression);
  if (ts.isForOfStatement(node)) noteUse(m, given);
  // A search for registrations needs each service of a container's list apart, with its own name.
  const isSearched = m.run.phase === 'background' && m.run.followsTypes && ts.isForOfStatement(node);
  const source = (isSearched && given.atoms.every(mayBeOwn) && servicesIn(m, expression)) || given;
  const isAwaited = ts.isForOfStatement(node) && node.awaitModifier !== undefined;
  const subject = isAwaited ? awaitIterable(m, source, expression) : source;
  const contents = ts.isForInStatement(node) ? keysOf(m, subject, expression) : contentsOf(m, subject, expression);
  // Only its body ends a loop over an endless source, so it can be a poll.
  const canPoll = isAwaited && isEndless(subject);
  const sleeps = canPoll && atomsOf(source, 'promise').some(({ pace }) => pace === 'timer');
  const run = (target: JumpTarget): void => {
    const visit = (entry: Value): void => {
      if (sleeps) suspend(m, { ...NOTHING_PENDING, pace: 'timer' });
      const value = isAwaited ? awaitValue(m, entry, expression) : entry;
      if (!ts.isVariableDeclarationList(initializer)) assign(m, initializer, value);
      else for (const declaration of initializer.declarations) m.bind(declaration, value);
      if (declaresResources(initializer)) withResources(m, initializer, () => runBody(m, node, target));
      else runBody(m, node, target);
    };
    const lists = ts.isForOfStatement(node) ? atomsOf(subject, 'object').filter((list) => !isLongLived(m, list)) : [];
    const before = countEntries(lists);
    forEachEntry(m, node, m.run.phase === 'call' ? contents : rowByRow(contents), visit);
    // A work list: the loop also comes to what its body has added.
    if (countEntries(lists) > before)
      repeat(m, node, () => visit(elementOf(contentsOf(m, { atoms: lists }, expression))));
  };
  if (canPoll) runLoop(m, node, () => breakable(m, node, 'loop', run));
  else breakable(m, node, 'loop', run);
}
