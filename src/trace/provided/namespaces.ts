import type { ts } from 'ts-morph';
import type { Machine } from '../machine/machine.ts';
import { readOwnGlobal } from '../objects/receivers.ts';
import { join } from '../values/join.ts';
import { api, LOST, SOME_DATA, UNDEFINED } from '../values/make.ts';
import type { Value } from '../values/value.ts';
import { FUNCTIONS } from './tables.ts';

export function readApi(m: Machine, path: string, name: string, node: ts.Node, isCalled = false): Value {
  const member = path === 'globalThis' || path === 'global' ? name : name === 'default' ? path : `${path}.${name}`;
  if (member === name && !(name in globalThis)) return readOwnGlobal(m, name, node) ?? LOST;
  const added = member === name || path.endsWith('.prototype') ? undefined : m.world.patches.get(member);
  if (added) return isCalled ? added : join(added, UNDEFINED);
  if (m.host.owns(path) && member !== path) return m.host.readApi(m, path, name, node, isCalled);
  if (
    isCalled ||
    m.host.owns(path) ||
    FUNCTIONS.has(member) ||
    path === 'Symbol' ||
    /^(prototype|promises|posix|win32|scheduler)$/.test(name)
  )
    return api(member.replace(/\.(posix|win32)$/, ''));
  if (path === 'process' || path === 'node:process' || /^(EOL|sep|delimiter|constants)$/.test(name)) return SOME_DATA;
  return api(member);
}
