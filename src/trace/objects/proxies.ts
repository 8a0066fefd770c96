import type { ts } from 'ts-morph';
import { allocate, readField } from '../machine/heap.ts';
import type { Machine } from '../machine/machine.ts';
import { join } from '../values/join.ts';
import { constant, LOST, NEVER, only } from '../values/make.ts';
import type { Obj, Value } from '../values/value.ts';

const TARGET = '[target]';
const HANDLER = '[handler]';

/** A proxy whose only trap is `get`. Under a key that is not known, it can give anything. */
export function proxyOf(m: Machine, site: ts.Node, target: Value, handler: Value): Value {
  const fields = new Map([
    [TARGET, target],
    [HANDLER, handler],
  ]);
  return only(allocate(m, site, { fields, spread: target, rest: LOST }));
}

export const targetOf = ({ fields }: Obj): Value | undefined => fields.get(TARGET);

/** Undefined where the object is no proxy. */
export function readThroughTrap(m: Machine, proxy: Obj, name: string, node: ts.Node): Value | undefined {
  const target = targetOf(proxy);
  if (!target) return undefined;
  const self = proxy.fields.get(HANDLER) ?? LOST;
  const given = m.callMethod('get', { node, self, args: [target, constant(name), only(proxy)] });
  // What other code writes through a long-lived proxy is found on the proxy.
  return join(given, readField(m, proxy, name) ?? NEVER);
}
