import { callNode } from '../builtins/node.ts';
import { arg } from '../builtins/table.ts';
import { callbacksIn, callOutside, noteHandedOver } from '../calls/outside.ts';
import { record } from '../machine/heap.ts';
import type { Call, Machine } from '../machine/machine.ts';
import { perhapsPromised, unresolved } from '../machine/steps.ts';
import { DATA, SOME_DATA, TRUTHY_DATA, withOrigin } from '../values/make.ts';
import type { Value } from '../values/value.ts';
import { listenForEvent } from '../vscode/listeners.ts';
import { WINDOW_SURFACE } from '../vscode/surface.ts';
import { BY_NAME, FUNCTIONS, IS_SYNCHRONOUS, isEvent } from './tables.ts';

function callVsCode(m: Machine, path: string, call: Call): Value {
  const name = call.name ?? '';
  const known = BY_NAME.get(name) ?? (isEvent(name) ? listenForEvent : undefined);
  if (known) return known(m, call);
  if (call.isNew)
    return callbacksIn(call.args).atoms.length > 0 && name === 'Disposable'
      ? record(m, call.node, { dispose: arg(call, 0) })
      : TRUTHY_DATA;
  // A later version of VS Code can have prompts that the table does not know.
  if (/^vscode\.window\.show\w+$/.test(path) && !Object.hasOwn(WINDOW_SURFACE, name))
    return perhapsPromised(unresolved(m, call.node, 'unknown-callee', path), DATA);
  if (/^(register|create)/.test(name) || path.startsWith('vscode.Uri.')) return TRUTHY_DATA;
  if (IS_SYNCHRONOUS.test(name)) return DATA;
  return callOutside(m, call, {});
}

export function callApi(m: Machine, path: string, given: Call): Value {
  const call = { ...given, name: path.slice(Math.max(path.lastIndexOf('.'), path.lastIndexOf(':')) + 1) };
  const handler = FUNCTIONS.get(path);
  if (handler) return handler(m, call);
  if (path.startsWith('vscode.')) return callVsCode(m, path, call);
  if (path.startsWith('node:')) return callNode(m, path, call);
  if (/^(fetch|process\.(on|once))$/.test(path)) return callOutside(m, call, {});
  if (!path.startsWith('console.')) noteHandedOver(m, call);
  return withOrigin(SOME_DATA, call.args[0]?.origin);
}
