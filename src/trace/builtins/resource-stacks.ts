import { awaitValue } from '../async/await.ts';
import { runByHost } from '../calls/call-by-host.ts';
import { deliver } from '../calls/deliver.ts';
import { addEntry, collection, contentsOf, EMPTY } from '../machine/collections.ts';
import type { Call, Machine } from '../machine/machine.ts';
import { forEachEntry } from '../machine/repeat.ts';
import { join } from '../values/join.ts';
import { atomsOf, filter, isCallable, UNDEFINED } from '../values/make.ts';
import type { Value } from '../values/value.ts';
import { arg, handlers } from './table.ts';

function keep(m: Machine, call: Call, disposer: Value, self: Value, ...args: Value[]): Value {
  const value = m.callMethod('bind', { node: call.node, self: disposer, args: [self, ...args] });
  for (const stack of atomsOf(call.self, 'object'))
    addEntry(m, stack, { value, sure: true }, call.self.atoms.length === 1);
  return arg(call, 0);
}

function disposeAll(m: Machine, { self, node }: Call, settle: (result: Value) => void): Value {
  forEachEntry(m, node, contentsOf(m, self, node), (disposer) =>
    settle(m.call(disposer, { node, self: UNDEFINED, args: [] })),
  );
  return UNDEFINED;
}

export const STACK_METHODS = handlers({
  defer: (m, call) => keep(m, call, arg(call, 0), UNDEFINED),
  adopt: (m, call) => keep(m, call, arg(call, 1), UNDEFINED, arg(call, 0)),
  use(m, call) {
    const member = (name: string): Value => m.read(arg(call, 0), name, call.node);
    const disposer = filter(join(member('[Symbol.asyncDispose]'), member('[Symbol.dispose]')), isCallable);
    return disposer.atoms.length > 0 ? keep(m, call, disposer, arg(call, 0)) : arg(call, 0);
  },
  move: (_, { self }) => self,
  'dispose [Symbol.dispose]': (m, call) => disposeAll(m, call, () => undefined),
  'disposeAsync [Symbol.asyncDispose]'(m, call) {
    const run = (): Value => disposeAll(m, call, (result) => awaitValue(m, result, call.node));
    return deliver(m, runByHost(m, call.node, true, run), call);
  },
});

export const STACK_FUNCTIONS = handlers({
  'DisposableStack AsyncDisposableStack': (m, { node }) => collection(m, node, EMPTY, 'DisposableStack'),
});
