import { ts } from 'ts-morph';
import { bare } from '../../index/syntax.ts';
import { typesOf } from '../../index/types.ts';
import type { Machine } from '../machine/machine.ts';
import { foreignError, perhapsPromised, unsettled } from '../machine/steps.ts';
import { findMethod, lineageOf } from '../objects/class-members.ts';
import { targetOf } from '../objects/proxies.ts';
import { join, joinSettlements, mapAtoms, NOTHING_PENDING } from '../values/join.ts';
import { atomsOf, filter, isCallable, isLost, only, UNDEFINED, unknown, withOrigin } from '../values/make.ts';
import type { Atom, Deferred, Settlement, Value } from '../values/value.ts';
import { settlementOfDeferred, unsettledSettlement } from './deferred.ts';
import { runTasksFor } from './tasks.ts';
import { bundled } from './waits.ts';

const isUnaccounted = (atom: Atom): boolean => atom.kind === 'unknown' && isLost(atom) && !atom.fallible;

/** A value that the tracer lost track of, and that is a promise by its type or by being awaited, can wait for anything. */
export function accountForLost(m: Machine, value: Value, expression: ts.Node): Value {
  if (m.run.phase !== 'call' || !value.atoms.some(isUnaccounted) || !ts.isExpression(expression)) return value;
  const types = typesOf(m.world.sourceOf(expression));
  const shape = types.shape(expression);
  // An element of a list comes here only from `Promise.all` and its like.
  const isAwaited = ts.isAwaitExpression(expression.parent) || ts.isArrayLiteralExpression(expression.parent);
  if (shape !== 'promise' && !(shape === 'untyped' && isAwaited)) return value;
  const rest = filter(value, (atom) => !isUnaccounted(atom));
  const access = bare(expression);
  const origin = ts.isPropertyAccessExpression(access) ? types.member(access) : undefined;
  if (origin?.kind === 'vscode') return join(rest, unknown({ fallible: true }));
  if (origin?.kind === 'project' && ts.isPropertyAccessExpression(access)) {
    const held = origin.implementers.map((node) => m.read(m.instancesOf(node), access.name.text, access));
    if (held.length > 0 && !held.some(({ atoms }) => atoms.some(isUnaccounted))) return held.reduce(join, rest);
  }
  const action = unsettled(m, expression);
  return join(rest, perhapsPromised(action, unknown({ lost: true, fallible: true })));
}

function ofPlain(m: Machine, value: Value): Settlement {
  const canFail = value.atoms.some((atom) => atom.kind === 'unknown' && atom.fallible);
  if (!canFail) return { ...NOTHING_PENDING, value };
  const settled = mapAtoms(value, (atom) =>
    atom.kind === 'unknown' ? unknown({ ...atom, fallible: false }) : only(atom),
  );
  return { ...NOTHING_PENDING, value: settled, error: foreignError(m), pace: 'work' };
}

function isThenable(atom: Atom, heirs: Atom[] = []): boolean {
  if (atom.kind !== 'object' || heirs.includes(atom)) return false;
  const own = atom.fields.get('then');
  if (own) return own.atoms.some(isCallable);
  if (!atom.instanceOf) return atom.spread?.atoms.some((parent) => isThenable(parent, [...heirs, atom])) ?? false;
  return (
    findMethod(atom.instanceOf, 'then', 'get', false) !== undefined ||
    lineageOf(atom.instanceOf).some(({ definition }) => definition?.prototype?.fields.has('then'))
  );
}

const isProxy = (atom: Atom): boolean => atom.kind === 'object' && targetOf(atom) !== undefined;

const mayBeThenable = (atom: Atom): boolean =>
  atom.kind === 'unknown' ? atom.package !== undefined : isThenable(atom) || isProxy(atom);

/** An object with a `then` of its own is awaited as `new Promise(object.then.bind(object))` is. */
function asPromise(m: Machine, atom: Atom, node: ts.Node): Value {
  if (atom.kind === 'unknown' && atom.package) return m.awaitPackage(atom, node);
  if (!(isProxy(atom) ? m.read(only(atom), 'then', node).atoms.some(isCallable) : isThenable(atom))) return only(atom);
  const executor = m.callMethod('bind', { node, self: m.read(only(atom), 'then', node), args: [only(atom)] });
  return m.callApi('Promise', { node, self: UNDEFINED, args: [executor], isNew: true });
}

/** How a value ends when it is awaited. `leave` takes the promises that are to be looked at later. */
export function settlementOf(
  m: Machine,
  given: Value,
  waiter: ts.Node,
  leave?: (source: Deferred, isSettled: boolean) => boolean,
): Settlement {
  const value = given.atoms.some(mayBeThenable) ? mapAtoms(given, (atom) => asPromise(m, atom, waiter)) : given;
  m.frame.waitingAt = waiter;
  let settlement = ofPlain(
    m,
    filter(value, ({ kind }) => kind !== 'promise'),
  );
  for (const promise of atomsOf(value, 'promise')) {
    settlement = joinSettlements(settlement, promise);
    for (const source of promise.sources) {
      if (leave?.(source, true)) continue;
      runTasksFor(m, source);
      const settled = settlementOfDeferred(m, source, waiter);
      if (settled || !leave?.(source, false))
        settlement = joinSettlements(settlement, settled ?? unsettledSettlement(m, source, waiter));
    }
  }
  if (settlement.value.atoms.some((atom) => atom.kind === 'unknown' && atom.fallible))
    settlement = { ...settlement, value: ofPlain(m, settlement.value).value };
  return {
    ...settlement,
    waits: bundled(m, settlement.waits, waiter),
    value: withOrigin(settlement.value, value.origin),
  };
}
