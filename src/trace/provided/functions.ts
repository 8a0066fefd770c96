import { callNode } from '../builtins/node.ts';
import { callOutside } from '../calls/outside.ts';
import { mayThrowIfCaught } from '../machine/errors.ts';
import { noteHandedOver } from '../machine/handed-over.ts';
import type { Call, Machine } from '../machine/machine.ts';
import { truthOf } from '../values/logic.ts';
import { SOME_DATA, withOrigin } from '../values/make.ts';
import type { Value } from '../values/value.ts';
import { FUNCTIONS } from './tables.ts';

/** The globals whose functions take any arguments. */
const NEVER_THROW = ['console', 'Math', 'Number', 'Date', 'performance', 'parseInt', 'parseFloat', 'isNaN', 'isFinite'];

export function callApi(m: Machine, path: string, given: Call): Value {
  const call = { ...given, name: path.slice(Math.max(path.lastIndexOf('.'), path.lastIndexOf(':')) + 1) };
  const handler = FUNCTIONS.get(path);
  if (handler) return handler(m, call);
  // `Array.prototype.slice.call(list)`.
  if (/^(Array|Map|Set|Promise)\.prototype\.\w+$/.test(path) && truthOf(call.self))
    return m.callMethod(call.name, call);
  if (m.host.owns(path)) return m.host.callApi(m, path, call);
  if (path.startsWith('node:')) return callNode(m, path, call);
  if (/^(fetch|process\.(on|once))$/.test(path)) return callOutside(m, call, {});
  if (!path.startsWith('console.')) noteHandedOver(m, call);
  if (!NEVER_THROW.includes(path.split('.')[0] ?? '')) mayThrowIfCaught(m);
  return withOrigin(SOME_DATA, call.args[0]?.origin);
}
