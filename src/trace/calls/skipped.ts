// The calls that the set-up comes to and does not follow.
import { ts } from 'ts-morph';
import { userOf } from '../../index/syntax.ts';
import { declaresPromise } from '../joining/room.ts';
import type { Call, Machine } from '../machine/machine.ts';
import { act, foreignError, promiseOf } from '../machine/steps.ts';
import { api, atomsOf, LOST, unknown } from '../values/make.ts';
import type { Api, Closure, Value } from '../values/value.ts';

export function noteSkipped({ run, world }: Machine, node: ts.Node): void {
  if (run.phase !== 'activation') return;
  world.activated.delete(node);
  world.skipped.add(node);
}

/** Stands for a call that has no room. Its promise carries it, so that it is traced once a tool waits for that. */
export function skipInSetup(m: Machine, closure: Closure, call: Call): Value {
  noteSkipped(m, call.node);
  if (m.run.phase === 'activation') m.world.skipped.add(closure.node);
  const result = unknown({ lost: true, fallible: true });
  if (declaresPromise(closure.node))
    return promiseOf(act(m, call.node, { postponed: { callee: closure, call } }), result, foreignError(m));
  // A field takes in the result when it is read. A variable does not, so a wait for it is unresolved.
  return ts.isVariableDeclaration(userOf(call.node)) ? LOST : result;
}

/** Stands for a call by name, which the set-up never follows. It too is traced once a tool waits for its promise. */
export function skipApiCall(m: Machine, path: string, call: Call, result: Value): Value {
  const [callee] = atomsOf(api(path), 'api') as [Api];
  return promiseOf(act(m, call.node, { postponed: { callee, call } }), result, foreignError(m));
}
