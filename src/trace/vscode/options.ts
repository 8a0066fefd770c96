import type { ts } from 'ts-morph';
import type { Machine } from '../machine/machine.ts';
import { join } from '../values/join.ts';
import { filter, NEVER, UNDEFINED } from '../values/make.ts';
import type { Value } from '../values/value.ts';

/** A property of an options argument that may be missing. */
export function option(m: Machine, options: Value, name: string, node: ts.Node): Value {
  const given = filter(options, ({ kind }) => kind === 'object' || kind === 'unknown');
  return join(given.atoms.length > 0 ? m.read(given, name, node) : NEVER, given === options ? NEVER : UNDEFINED);
}
