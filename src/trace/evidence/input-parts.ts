// Follows the parts of a tool's input through the code, and notes which properties of its nested records are read.
import type { ts } from 'ts-morph';
import type { Frame } from '../machine/frame.ts';
import type { Call, Machine } from '../machine/machine.ts';
import { note } from '../machine/steps.ts';
import { withOrigin } from '../values/make.ts';
import { inputPart } from '../values/origin.ts';
import type { InputPart, Value } from '../values/value.ts';

/** Marks a value as made from a part of the input. It is no longer that record, and it may now be a URI. */
export function madeFrom(value: Value, { path, isUri: wasUri }: InputPart, isUri = wasUri): Value {
  return withOrigin(value, { about: 'other', part: { key: isUri ? `${path}:` : path, path, isUri } });
}

/** The part of the input that a value comes from, unless the code has settled it on constants. */
export const partBehind = (value: Value | undefined): InputPart | undefined =>
  value?.origin?.part && value.atoms.some(({ kind }) => kind === 'unknown' || kind === 'text')
    ? value.origin.part
    : undefined;

/** The parts of the input among some values, also inside the lists and records that the call has built. */
export function partsIn(values: Iterable<Value>, depth = 2, found: InputPart[] = []): InputPart[] {
  for (const value of values) {
    const part = partBehind(value);
    if (part) found.push(part);
    for (const atom of depth > 0 ? value.atoms : []) {
      if (atom.kind !== 'object' || atom.lasting !== undefined) continue;
      partsIn(atom.fields.values(), depth - 1, found);
      for (const entry of atom.contents?.entries ?? []) partsIn([entry.value], depth - 1, found);
    }
  }
  return found;
}

const isBuiltInMember = (name: string): boolean => name in Array.prototype || name in String.prototype;

/** A list and its entries share one part, so a property that is read from either belongs to the entries. */
export function readPart(m: Machine, receiver: Value, name: string, node: ts.Node, value: Value): Value {
  const part = partBehind(receiver);
  if (!part?.record) return value;
  const { infix, properties } = part.record;
  if (!properties.has(name) && (isBuiltInMember(name) || /^\d+$/.test(name))) return value;
  const path = `${part.path}${infix}${name}`;
  note(m, node, 'reads-part', path);
  return { atoms: value.atoms, origin: { about: 'input', part: inputPart(path, properties.get(name)) } };
}

function noteWhole(m: Machine, node: ts.Node, parts: InputPart[]): void {
  for (const path of new Set(parts.flatMap(({ record, path }) => (record ? path : []))))
    note(m, node, 'uses-part', path);
}

/** Code that is not traced can read every property of the records that it is given. */
export const noteUsedWhole = (m: Machine, node: ts.Node, values: Value[]): void => noteWhole(m, node, partsIn(values));

/** So can a function for which a run with other arguments stands. */
export function noteUnfollowed(m: Machine, { args: traced }: Frame, { args, node }: Call): void {
  const given = m.run.phase === 'call' && traced !== args ? partsIn(args).filter(({ record }) => record) : [];
  if (given.length === 0) return;
  const followed = partsIn(traced).map(({ key }) => key);
  noteWhole(
    m,
    node,
    given.filter(({ key }) => !followed.includes(key)),
  );
}
