import { collection, concatenated, contentsOf, elementOf, uncertain } from '../machine/collections.ts';
import { allocate, BOXED, readField, writeField } from '../machine/heap.ts';
import type { Call, Machine } from '../machine/machine.ts';
import { forEachEntry } from '../machine/repeat.ts';
import { notePromiseTest } from '../syntax/conditions.ts';
import { join, joinAll } from '../values/join.ts';
import { not, type Truth, truthOf } from '../values/logic.ts';
import {
  atomsOf,
  constant,
  filter,
  fromTruth,
  isLost,
  NEVER,
  only,
  SOME_DATA,
  UNDEFINED,
  withOrigin,
} from '../values/make.ts';
import type { Contents, Value } from '../values/value.ts';
import { arg, handlers } from './table.ts';

const MAX_SPLIT = 12;

function positionOf({ entries, open }: Contents, index: number): Value {
  return open || index < 0 || entries.slice(0, index).some(({ sure }) => !sure) ? SOME_DATA : constant(index);
}

const apply = (m: Machine, call: Call, args: Value[]): Value =>
  m.call(arg(call, 0), { node: call.node, self: arg(call, 1), args: [...args, call.self] });

function mapped(m: Machine, call: Call): Contents {
  const contents = contentsOf(m, call.self, call.node);
  const results = new Map<number, Value>();
  forEachEntry(m, call.node, contents, (value, index) =>
    results.set(index, apply(m, call, [value, positionOf(contents, index)])),
  );
  const entries = contents.entries.map(({ sure }, index) => ({ value: results.get(index) ?? NEVER, sure }));
  return {
    entries: entries.filter(({ value }) => value.atoms.length > 0),
    open: contents.open || results.size < contents.entries.length,
  };
}

/** The entries that can pass the callback, or fail it. An entry is sure if it is there and certainly does. */
function tested(m: Machine, call: Call, wanted: boolean, stopsAtFirst: boolean): Contents {
  const contents = contentsOf(m, call.self, call.node);
  const results = new Map<number, { value: Value; sure: boolean }>();
  let isOver = false;
  let isIdentified = false;
  forEachEntry(m, call.node, contents, (value, index) => {
    if (isOver) return;
    const parts =
      value.atoms.length > 1 && value.atoms.length <= MAX_SPLIT && value.atoms.every(({ kind }) => kind !== 'promise')
        ? value.atoms.map(only)
        : [value];
    const truths = parts.map((part): Truth => {
      const answer = apply(m, call, [withOrigin(part, value.origin), positionOf(contents, index)]);
      notePromiseTest(m, call.node, answer);
      return truthOf(answer);
    });
    isIdentified ||=
      stopsAtFirst && wanted && parts.some((part, at) => truths[at] === true && atomsOf(part, 'object').length > 0);
    const sure =
      contents.entries[index]?.sure === true &&
      contents.entries[index].value === value &&
      truths.every((truth) => truth === wanted);
    results.set(index, {
      value: withOrigin(joinAll(parts.filter((_, at) => truths[at] !== !wanted)), value.origin),
      sure,
    });
    isOver = stopsAtFirst && sure && !contents.open;
  });
  // Where a search names a known object, one that the tracer knows nothing of is taken not to answer to the same.
  const entries = [...results.values()].map(({ value, sure }) => ({
    value: isIdentified ? filter(value, (atom) => !isLost(atom)) : value,
    sure,
  }));
  return {
    entries: entries.filter(({ value }) => value.atoms.length > 0),
    open: contents.open || (!isOver && results.size < contents.entries.length),
  };
}

const anyPasses = ({ entries }: Contents): Truth =>
  entries.some(({ sure }) => sure) ? true : entries.length === 0 ? false : undefined;

function reduce(m: Machine, call: Call): Value {
  const { entries, open } = contentsOf(m, call.self, call.node);
  const isBackwards = call.name === 'reduceRight';
  const contents = { entries: isBackwards ? entries.toReversed() : entries, open };
  const first = call.args[1] || open || !contents.entries[0]?.sure ? undefined : contents.entries[0].value;
  const total = allocate(m, call.node, { fields: new Map([[BOXED, call.args[1] ?? first ?? elementOf(contents)]]) });
  forEachEntry(m, call.node, first ? { entries: contents.entries.slice(1), open } : contents, (value, index) => {
    const position = isBackwards || first ? SOME_DATA : positionOf(contents, index);
    const args = [readField(m, total, BOXED) ?? UNDEFINED, value, position];
    writeField(m, total, BOXED, m.call(arg(call, 0), { node: call.node, self: UNDEFINED, args }), UNDEFINED);
  });
  const result = total.fields.get(BOXED);
  return result?.atoms.length ? result : UNDEFINED;
}

/** Lists among some entries give their own entries. */
export function flattened(m: Machine, { node }: Call, { entries, open }: Contents): Contents {
  const parts = entries.map(({ value, sure }): Contents => {
    const isList = value.atoms.map(
      (atom) => atom.kind === 'unknown' || (atom.kind === 'object' && atom.tag === 'Array'),
    );
    const inner = contentsOf(m, { ...value, atoms: value.atoms.filter((_, at) => isList[at]) }, node);
    const plain = { ...value, atoms: value.atoms.filter((_, at) => !isList[at]) };
    const both = concatenated([
      inner,
      { entries: plain.atoms.length > 0 ? [{ value: plain, sure }] : [], open: false },
    ]);
    const isExact = sure && (isList.every(Boolean) || !isList.some(Boolean));
    return { entries: isExact ? both.entries : uncertain(both.entries), open: both.open || open };
  });
  return concatenated(parts);
}

export const ARRAY_CALLBACK_METHODS = handlers({
  map: (m, call) => collection(m, call.node, mapped(m, call)),
  flatMap: (m, call) => collection(m, call.node, flattened(m, call, mapped(m, call))),
  forEach(m, call) {
    mapped(m, call);
    return UNDEFINED;
  },
  filter: (m, call) => collection(m, call.node, tested(m, call, true, false)),
  'find findLast'(m, call) {
    const found = tested(m, call, true, call.name === 'find');
    return join(elementOf(found), anyPasses(found) ? NEVER : UNDEFINED);
  },
  'findIndex findLastIndex': (m, call) =>
    anyPasses(tested(m, call, true, false)) === false ? constant(-1) : SOME_DATA,
  some: (m, call) => fromTruth(anyPasses(tested(m, call, true, true))),
  every: (m, call) => fromTruth(not(anyPasses(tested(m, call, false, true)))),
  'reduce reduceRight': reduce,
});
