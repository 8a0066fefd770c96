import { ts } from 'ts-morph';
import { cached } from '../../index/cached.ts';
import { lastName, someNode } from '../../index/syntax.ts';
import { isConsumedAtOnce } from '../async/await.ts';
import { noteEarlyReactions, placesForReruns, rerunOvertaken, withLaterResults } from '../async/early-reads.ts';
import { settlementOf } from '../async/settlement.ts';
import { callBack } from '../async/tasks.ts';
import { canBeCalled } from '../calls/call-value.ts';
import { passesHandler } from '../machine/choices.ts';
import type { Call, Machine } from '../machine/machine.ts';
import { collect, foreignError } from '../machine/steps.ts';
import { hasUncheckedRead } from '../syntax/missing-values.ts';
import { join, joinSettlements, joinWaits, makePromise, slower } from '../values/join.ts';
import { atomIsNullish } from '../values/logic.ts';
import { atomsOf, filter, NEVER, UNDEFINED } from '../values/make.ts';
import type { Deferred, Settlement, Value } from '../values/value.ts';
import { arg, handlers } from './table.ts';

/** Runs a reaction to a promise, and gives how the promise that it makes can end. */
function react(
  m: Machine,
  call: Call,
  callback: Value,
  args: Value[],
  { waits, pace, timed }: Settlement,
  isInOrder: boolean,
): Settlement {
  const before = m.frame.callees.length;
  const { value, error } = callBack(
    m,
    callback,
    { node: call.node, self: UNDEFINED, args },
    { waits, pace, timed },
    isInOrder,
  );
  const reactions = m.frame.callees.slice(before);
  noteEarlyReactions(reactions, waits);
  const places = placesForReruns(m, reactions);
  const settlement = settlementOf(m, value, call.node);
  return { ...settlement, waits: joinWaits(settlement.waits, places), error: join(settlement.error, error) };
}

const mayRethrow = cached((handler: ts.Node): boolean =>
  someNode(
    handler,
    (node) => ts.isThrowStatement(node) || (ts.isCallExpression(node) && lastName(node.expression) === 'reject'),
  ),
);

function recover(m: Machine, call: Call, handler: Value, source: Settlement): Settlement {
  let settlement = source;
  const steps = collect(m, () => {
    settlement = react(m, call, handler, [{ atoms: source.error.atoms, origin: { about: 'error' } }], source, false);
  });
  const passesOn = handler.atoms.some((atom) =>
    atom.kind === 'function' ? mayRethrow(atom.node) : atom.kind === 'native' && atom.name === 'reject',
  );
  const rethrows = !passesOn
    ? 'never'
    : settlement.value.atoms.length === 0 || atomsOf(handler, 'native').length > 0
      ? 'always'
      : 'sometimes';
  const { out } = m.frame;
  const first = call.firstStep ?? out.length;
  if (source.value.atoms.length === 0) out.push({ kind: 'exit', node: call.node, how: 'throw' });
  out.push({
    kind: 'try',
    node: call.node,
    steps: out.splice(first),
    handler: steps,
    caught: source.error,
    rethrows,
  });
  return settlement;
}

function chain(m: Machine, call: Call, onValue: Value, onError: Value): Value {
  if (isConsumedAtOnce(call.node)) rerunOvertaken(m, call.self);
  const first = settlementOf(m, call.self, call.node);
  const given = { ...first, value: withLaterResults(m, first) };
  const [fulfil, handle] = [filter(onValue, canBeCalled), filter(onError, canBeCalled)];
  const [fulfils, handles] = [fulfil.atoms.length > 0, handle.atoms.length > 0];
  const mayFail =
    handles &&
    given.error.atoms.length === 0 &&
    (m.frame.mayThrowIfCaught ||
      (m.frame.handlers > 0 && m.frame.thrown.atoms.length > 0) ||
      hasUncheckedRead(m, m.frame.callees.slice(-1)));
  const source = mayFail ? { ...given, error: foreignError(m) } : given;
  let settlement: Settlement = {
    ...source,
    // Where a reaction may be left out, the outcome may pass by it.
    value: fulfils && !onValue.atoms.some(atomIsNullish) ? NEVER : source.value,
    error: handles && !onError.atoms.some(atomIsNullish) ? NEVER : source.error,
    timed: source.timed && !fulfils,
  };
  if (fulfils && source.value.atoms.length > 0) {
    settlement = joinSettlements(
      settlement,
      react(m, call, fulfil, [source.value], source, !handles && isConsumedAtOnce(call.node)),
    );
  }
  if (handles && source.error.atoms.length > 0 && !(passesHandler(m, call.node) && source.value.atoms.length > 0))
    settlement = joinSettlements(settlement, recover(m, call, handle, source));
  return makePromise({ ...settlement, pace: source.pace === 'cancel' ? 'cancel' : settlement.pace });
}

function chainFinally(m: Machine, call: Call): Value {
  const sources: Deferred[] = [];
  const source = settlementOf(
    m,
    call.self,
    call.node,
    (deferred, isSettled) => !isSettled && sources.push(deferred) > 0,
  );
  const after = react(m, call, arg(call, 0), [], sources.length > 0 ? { ...source, pace: 'work' } : source, false);
  const waits = joinWaits(source.waits, after.waits);
  return makePromise({
    ...source,
    waits,
    error: join(source.error, after.error),
    pace: slower(source.pace, after.pace),
    sources,
  });
}

export const PROMISE_METHODS = handlers({
  // biome-ignore lint/suspicious/noThenProperty: this table of method names is never awaited
  then: (m, call) => chain(m, call, arg(call, 0), arg(call, 1)),
  catch: (m, call) => chain(m, call, UNDEFINED, arg(call, 0)),
  finally: chainFinally,
});
