import type { ts } from 'ts-morph';
import { allocate, readField } from '../machine/heap.ts';
import type { Machine } from '../machine/machine.ts';
import { join } from '../values/join.ts';
import { constant, LOST, NEVER, only } from '../values/make.ts';
import type { Obj, Value } from '../values/value.ts';

const proxies = new WeakMap<Obj, { target: Value; handler: Value }>();

/** A proxy whose only trap is `get`. Under a key that is not known, it can give anything. */
export function proxyOf(m: Machine, site: ts.Node, target: Value, handler: Value): Value {
  // The field lets whoever is handed the proxy reach the code behind it.
  const fields = new Map([['[parts]', join(target, handler)]]);
  const proxy = allocate(m, site, { fields, spread: target, rest: LOST });
  proxies.set(proxy, { target, handler });
  return only(proxy);
}

export const targetOf = (object: Obj): Value | undefined => object.spread && proxies.get(object)?.target;

/** Undefined where the object is no proxy. */
export function readThroughTrap(m: Machine, proxy: Obj, name: string, node: ts.Node): Value | undefined {
  const parts = proxies.get(proxy);
  if (!parts) return undefined;
  const { target, handler: self } = parts;
  const given = m.callMethod('get', { node, self, args: [target, constant(name), only(proxy)] });
  // What other code writes through a long-lived proxy is found on the proxy.
  return join(given, readField(m, proxy, name) ?? NEVER);
}
