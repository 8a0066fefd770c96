// The web's events, on the same emitter as Node's and VS Code's.

import type { ts } from 'ts-morph';
import { noteLateWrite } from '../async/late-writes.ts';
import { collection, contentsOf, EMPTY, elementOf } from '../machine/collections.ts';
import { makeError } from '../machine/errors.ts';
import { record, writeField } from '../machine/heap.ts';
import type { Call, Machine } from '../machine/machine.ts';
import { join } from '../values/join.ts';
import { atomsOf, constant, DATA, filter, isCallable, NEVER, native, SOME_DATA, UNDEFINED } from '../values/make.ts';
import type { Value } from '../values/value.ts';
import { arg, handlers } from './table.ts';

const ABORT = constant('abort');

function makeSignal(m: Machine, node: ts.Node): { signal: Value; abort: Value } {
  const signal = collection(m, node, EMPTY, 'EventEmitter');
  const reason = join(makeError(m, node, 'AbortError', constant('This operation was aborted')), DATA);
  for (const { fields } of atomsOf(signal, 'object')) fields.set('aborted', SOME_DATA).set('reason', reason);
  const abort = (inner: Machine, { node: at, args: [given = NEVER] }: Call): Value => {
    const own = filter(given, ({ kind }) => kind === 'object');
    for (const object of atomsOf(signal, 'object')) {
      noteLateWrite(inner, object, 'aborted');
      if (own.atoms.length > 0) writeField(inner, object, 'reason', own, reason, false);
    }
    const handler = filter(inner.read(signal, 'onabort', at), isCallable);
    if (handler.atoms.length > 0) inner.callMethod('on', { node: at, self: signal, args: [ABORT, handler] });
    return inner.callMethod('emit', { node: at, self: signal, args: [ABORT, DATA] });
  };
  return { signal, abort: native('abort', abort, signal) };
}

export const EVENT_TARGET_FUNCTIONS = handlers({
  EventTarget: (m, { node }) => collection(m, node, EMPTY, 'EventEmitter'),
  'Event CustomEvent': (m, call) =>
    record(
      m,
      call.node,
      { type: arg(call, 0), detail: call.args[1] ? m.read(arg(call, 1), 'detail', call.node) : UNDEFINED },
      'Event',
    ),
  AbortController: (m, { node }) => record(m, node, makeSignal(m, node)),
  'AbortSignal.any'(m, call) {
    const { signal, abort } = makeSignal(m, call.node);
    const self = elementOf(contentsOf(m, arg(call, 0), call.node));
    if (self.atoms.length > 0) m.callMethod('addEventListener', { node: call.node, self, args: [ABORT, abort] });
    return signal;
  },
  'AbortSignal.timeout'(m, { node }) {
    const { signal, abort } = makeSignal(m, node);
    m.callApi('setTimeout', { node, self: UNDEFINED, args: [abort] });
    return signal;
  },
});
