// A package that is given a record or a list by name sees what the extension puts into it later.

import type { ts } from 'ts-morph';
import { cached } from '../../index/cached.ts';
import { bare, contains, isCallNode, lastName } from '../../index/syntax.ts';
import { partsCarriedBy } from '../../index/uses-by-name.ts';
import { CONTENTS, readField } from '../machine/heap.ts';
import type { Call, Machine } from '../machine/machine.ts';
import { onWrite } from '../machine/on-write.ts';
import type { Obj, Value } from '../values/value.ts';
import { isContainer, keep, ownAmong, partsOf } from './holding.ts';

/** The names by which an object was given records before any tool call. A command can have filled them since. */
export const recordsNamedFor = cached((_: Obj) => new Set<ts.Expression>());

function containersIn({ atoms }: Value): Obj[] {
  const found = new Set(atoms.filter(isContainer));
  for (const container of found) for (const part of partsOf(container).filter(isContainer)) found.add(part);
  return [...found];
}

const namesIn = (node: ts.Node): ts.Expression[] =>
  lastName(node) === undefined ? partsCarriedBy(bare(node)).flatMap(namesIn) : [node as ts.Expression];

/** `holdings` is asked only if the call passes such a record. */
export function shareRecords(m: Machine, { node, args }: Call, holdings: () => Obj[]): void {
  const named = (value: Value): Obj[] => containersIn(value).filter(({ site }) => !contains(node, site));
  for (const [position, records] of args.map(named).entries()) {
    const part = isCallNode(node) && m.run.phase !== 'call' ? node.arguments?.[position] : undefined;
    for (const holding of records.length > 0 ? holdings() : []) {
      for (const record of records) onWrite(record, holding, (value) => keep(m, holding, ownAmong([value])));
      for (const name of part ? namesIn(part) : []) recordsNamedFor(holding).add(name);
    }
  }
}

/** A long-lived record takes in a property that other code adds only once its names are asked for. */
export function completeRecords(m: Machine, values: Value[]): void {
  for (const record of values.flatMap(containersIn)) readField(m, record, CONTENTS);
}
