import type { ts } from 'ts-morph';
import { listOf } from '../machine/collections.ts';
import { record } from '../machine/heap.ts';
import type { Machine } from '../machine/machine.ts';
import { constant, UNDEFINED } from './make.ts';
import type { Primitive, Value } from './value.ts';

/** A value from a profile or a manifest, where null stands for undefined. */
export function fromJson(m: Machine, site: ts.Node, json: unknown): Value {
  if (json === null) return UNDEFINED;
  if (Array.isArray(json))
    return listOf(
      m,
      site,
      json.map((item) => fromJson(m, site, item)),
    );
  if (typeof json !== 'object') return constant(json as Primitive);
  return record(
    m,
    site,
    Object.fromEntries(Object.entries(json).map(([name, item]) => [name, fromJson(m, site, item)])),
  );
}
