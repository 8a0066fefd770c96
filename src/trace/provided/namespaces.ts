import type { ts } from 'ts-morph';
import type { Machine } from '../machine/machine.ts';
import { TOKEN_PATH } from '../machine/token.ts';
import { api, DATA, LOST, SOME_DATA } from '../values/make.ts';
import type { Value } from '../values/value.ts';
import { readCancellation } from '../vscode/listeners.ts';
import { FUNCTIONS } from './tables.ts';

/** The properties of VS Code's namespaces that are objects or functions rather than data. */
const IS_API =
  /^([A-Z]|(show|create|register|on|get|open|execute|with|set|find|apply|save|as|invoke|select|start|stop|request|t$|fs$|clipboard$))/;

export function readApi(m: Machine, path: string, name: string, node: ts.Node, isCalled = false): Value {
  const member = path === 'globalThis' || path === 'global' ? name : name === 'default' ? path : `${path}.${name}`;
  if (member === name && !(name in globalThis)) return m.world.patches.get(name) ?? LOST;
  if (member === `${TOKEN_PATH}.isCancellationRequested`) return readCancellation(m, node);
  if (
    isCalled ||
    path === 'vscode' ||
    FUNCTIONS.has(member) ||
    path === 'Symbol' ||
    /^(prototype|promises|posix|win32|scheduler)$/.test(name)
  )
    return api(member.replace(/\.(posix|win32)$/, ''));
  if (path.startsWith('vscode.')) return IS_API.test(name) ? api(member) : DATA;
  if (path === 'process' || path === 'node:process' || /^(EOL|sep|delimiter|constants)$/.test(name)) return SOME_DATA;
  return api(member);
}
