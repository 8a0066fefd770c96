import { ts } from 'ts-morph';
import { joinAll } from './join.ts';
import { atomsOf, filter, isCallable } from './make.ts';
import type { Value } from './value.ts';

/** The functions among some arguments, also those in an options record. */
export function callbacksIn(args: Value[]): Value {
  const records = args
    .flatMap((value) => atomsOf(value, 'object'))
    .filter((object) => !object.instanceOf && !object.definition && !object.tag);
  const isMethod = (value: Value): Value =>
    filter(value, (atom) => isCallable(atom) && !(atom.kind === 'function' && ts.isAccessor(atom.node)));
  return joinAll([...args, ...records.flatMap(({ fields }) => [...fields.values()])].map(isMethod));
}
