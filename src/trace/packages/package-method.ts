import { ARRAY_CALLBACK_METHODS } from '../builtins/array-callbacks.ts';
import { PROMISE_METHODS } from '../builtins/promise-chains.ts';
import type { Call, Handler, Machine } from '../machine/machine.ts';
import { joinAll } from '../values/join.ts';
import { atomsOf } from '../values/make.ts';
import type { Atom } from '../values/value.ts';
import { callPackage } from './call-package.ts';
import { holdsAnything, ownAmong } from './holding.ts';

const callAsMethod: Handler = (m, call) =>
  joinAll(atomsOf(call.self, 'unknown').map((receiver) => callPackage(m, receiver, call)));

/** Data that came out of a package has the methods of a promise, a list or a string. Its events are VS Code's kind. */
export function methodOfPackage(m: Machine, receiver: Atom, name: string, call: Call): Handler | undefined {
  if (receiver.kind !== 'unknown' || !receiver.package || receiver.lost) return undefined;
  if (PROMISE_METHODS.has(name) || m.host.methodOf(receiver, name)) return undefined;
  if (receiver.wraps && name in Function.prototype) return undefined;
  if (name in String.prototype && !holdsAnything(receiver) && ownAmong(call.args).length === 0) return undefined;
  const isData = m.run.phase !== 'call' || receiver.stage === 'settled' || receiver.builtIn;
  return isData && ARRAY_CALLBACK_METHODS.has(name) ? undefined : callAsMethod;
}
