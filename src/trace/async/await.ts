import { ts } from 'ts-morph';
import { quote } from '../../index/names.ts';
import { isFunctionNode, userOf } from '../../index/syntax.ts';
import type { Machine } from '../machine/machine.ts';
import { forgetFleetingFacts, leave, mayThrow } from '../machine/paths.ts';
import { note, unsettled, waitFor } from '../machine/steps.ts';
import { mayAsk } from '../values/behaviour.ts';
import { slower } from '../values/join.ts';
import { LOST } from '../values/make.ts';
import type { Settlement, Value } from '../values/value.ts';
import { remember } from './await-history.ts';
import { noteEarlyAwait, rerunOvertaken, withLaterResults } from './early-reads.ts';
import { noteWorkAtPrompt } from './find-settlers.ts';
import { racedIn } from './late-writes.ts';
import { isWayOut } from './person.ts';
import { settlementOf } from './settlement.ts';
import { runTasks } from './tasks.ts';
import { waitForAll } from './waits.ts';

/** Whether the value of an expression goes straight to an `await` or a `return`. */
export function isConsumedAtOnce(node: ts.Node): boolean {
  const user = node.parent && userOf(node);
  return (
    !user || ts.isAwaitExpression(user) || ts.isReturnStatement(user) || isFunctionNode(user) || isFunctionNode(node)
  );
}

function noteTimeout(m: Machine, node: ts.Node): void {
  if (!ts.isAwaitExpression(node)) return;
  const user = userOf(node);
  if (ts.isReturnStatement(user) || isFunctionNode(user)) m.frame.timed = true;
  else
    note(
      m,
      node.expression,
      'timeout',
      quote(node.expression),
      ts.isExpressionStatement(user) ? 'unchecked' : 'checked',
    );
}

/** Suspends the current function until a settlement has come about. It does not look at how that ended. */
export function suspend(m: Machine, { waits, pace }: Settlement): void {
  waitForAll(m, waits);
  if (m.run.phase === 'activation' && waits.some(({ on }) => mayAsk(on))) noteWorkAtPrompt(m);
  if (pace === 'timer')
    for (let { poll } = m; poll?.run === m.run; poll = poll.outer) poll.hasSlept ||= poll.looking === 0;
  const { poll: loop } = m;
  if (pace === 'timer' && loop?.run === m.run)
    racedIn(loop).push(...waits.filter(({ on, bounded }) => bounded && on.id < loop.start));
  m.frame.pace = slower(m.frame.pace, pace);
  if (waits.length > 0 || pace !== 'ready') remember(m, { waits, pace });
  m.suspendedAt = Math.max(m.suspendedAt, m.frame.concurrentSince);
  forgetFleetingFacts(m);
}

export function awaitValue(m: Machine, value: Value, node: ts.Node): Value {
  if (!m.frame.state) return value;
  rerunOvertaken(m, value);
  runTasks(m);
  const place = ts.isAwaitExpression(node) ? node.expression : node;
  const settlement = settlementOf(m, value, place);
  if (settlement.pace === 'cancel' && !m.supposed.cancelled && !settlement.waits.some(isWayOut)) {
    waitForAll(m, waitFor(unsettled(m, place)));
  }
  suspend(m, settlement);
  noteEarlyAwait(m, settlement.waits);
  if (settlement.timed) noteTimeout(m, node);
  mayThrow(m, settlement.error);
  if (settlement.value.atoms.length > 0) return withLaterResults(m, settlement);
  if (settlement.error.atoms.length === 0) return LOST;
  leave(m, node, 'throw');
  return settlement.value;
}
