import { isLate } from '../async/late-writes.ts';
import {
  addEntry,
  anyNumberOf,
  collection,
  concatenated,
  contentsOf,
  disturb,
  elementOf,
  exactly,
  lengthOf,
  listOf,
  readContents,
  uncertain,
} from '../machine/collections.ts';
import { CONTENTS, changed, isCertain, record } from '../machine/heap.ts';
import type { Call, Machine } from '../machine/machine.ts';
import { entryAt } from '../syntax/patterns.ts';
import { join } from '../values/join.ts';
import { equal, holdsForAll, type Truth } from '../values/logic.ts';
import { atomsOf, constant, fromTruth, NEVER, SOME_DATA, soleConstant, soleString, UNDEFINED } from '../values/make.ts';
import type { Contents, Obj, Value } from '../values/value.ts';
import { concatenate, literal, wordings } from '../values/wording.ts';
import { ARRAY_CALLBACK_METHODS, flattened } from './array-callbacks.ts';
import { runForEffects } from './side-effects.ts';
import { arg, handlers } from './table.ts';

const own = (m: Machine, call: Call): Contents => contentsOf(m, call.self, call.node);
const isExact = ({ entries, open }: Contents): boolean => !open && entries.every(({ sure }) => sure);
const given = ({ args, more }: Call, from = 0): Contents =>
  concatenated([exactly(args.slice(from)), anyNumberOf(more ?? NEVER)]);

/** The one list that a method changes, if it certainly does and all of the list is known. */
function exactTarget(m: Machine, { self }: Call): Obj | undefined {
  const [list] = atomsOf(self, 'object');
  return list && self.atoms.length === 1 && isCertain(m, list) && isExact(readContents(m, list)) ? list : undefined;
}

function replace(m: Machine, list: Obj, contents: Contents): void {
  list.contents = contents;
  changed(m, list, CONTENTS);
}

function add(m: Machine, call: Call, added: Contents, isAtEnd: boolean): Value {
  for (const list of atomsOf(call.self, 'object')) {
    if (!isAtEnd) disturb(m, list);
    for (const entry of added.entries) addEntry(m, list, entry, call.self.atoms.length === 1);
    // Callbacks are traced in one order and can run in any, so others may have added theirs first.
    if ((added.open || isLate(m, list)) && added.entries.length > 0)
      list.contents = { entries: list.contents?.entries ?? [], open: true };
  }
  return SOME_DATA;
}

function take(m: Machine, call: Call): Value {
  const contents = own(m, call);
  const list = exactTarget(m, call);
  const isFirst = call.name === 'shift';
  if (list) {
    replace(m, list, { entries: isFirst ? contents.entries.slice(1) : contents.entries.slice(0, -1), open: false });
    return contents.entries.at(isFirst ? 0 : -1)?.value ?? UNDEFINED;
  }
  for (const each of atomsOf(call.self, 'object')) disturb(m, each);
  return join(elementOf(contents), UNDEFINED);
}

export function includes({ entries }: Contents, value: Value): Truth {
  return holdsForAll(value, (atom) => {
    const truths = entries.map((entry) => ({
      truth: equal(entry.key ?? entry.value, { atoms: [atom] }),
      sure: entry.sure,
    }));
    return truths.some(({ truth, sure }) => truth && sure)
      ? true
      : truths.every(({ truth }) => truth === false)
        ? false
        : undefined;
  });
}

function slice(m: Machine, call: Call): Value {
  const contents = own(m, call);
  const bounds = call.args.map((bound) => soleConstant(bound)?.value);
  if (bounds.length === 0) return collection(m, call.node, contents);
  const isKnown = isExact(contents) && bounds.every((bound) => typeof bound === 'number');
  return collection(m, call.node, {
    entries: isKnown ? contents.entries.slice(...(bounds as number[])) : uncertain(contents.entries),
    open: contents.open,
  });
}

const MAX_JOINED = 16;

/** Lines and parts that are joined make a message, so the wording is kept as far as it is known. */
export function joinedText({ entries, open }: Contents, separator: string): Value {
  const shown = entries.slice(0, MAX_JOINED).filter(({ sure, value }) => sure || wordings(value).length > 0);
  const pieces = shown.flatMap(({ value }, index) => [literal(index > 0 ? separator : ''), { value, name: '…' }]);
  const isWhole = !open && shown.length === entries.length && shown.every(({ sure }) => sure);
  if (!isWhole && !entries.some(({ sure }) => sure) && shown.length === 0) return SOME_DATA;
  const joined = concatenate(
    isWhole ? pieces : [...pieces, literal(pieces.length > 0 ? separator : ''), { value: SOME_DATA, name: '…' }],
  );
  return entries.length === 0 || entries.some(({ sure }) => sure) ? joined : join(joined, SOME_DATA);
}

const shuffled = ({ entries, open }: Contents): Contents => ({ entries, open: open || entries.length > 1 });

const MAX_FLATTENED = 5;

/** A new collection of any of the entries of some others. */
export const someOf = (m: Machine, { node }: Call, parts: Contents[], tag?: string): Value =>
  collection(m, node, anyNumberOf(elementOf(concatenated(parts))), tag);

export const ARRAY_METHODS = new Map([
  ...ARRAY_CALLBACK_METHODS,
  ...handlers({
    push: (m, call) => add(m, call, given(call), true),
    unshift(m, call) {
      const list = exactTarget(m, call);
      if (list) replace(m, list, concatenated([given(call), readContents(m, list)]));
      return list ? SOME_DATA : add(m, call, given(call), false);
    },
    fill(m, call) {
      add(m, call, anyNumberOf(arg(call, 0)), false);
      return call.self;
    },
    splice(m, call) {
      const removed = collection(m, call.node, anyNumberOf(elementOf(own(m, call))));
      add(m, call, given(call, 2), false);
      return removed;
    },
    'pop shift': take,
    // An iterator or a generator stands for the list of its values.
    'next return': (m, call) =>
      record(m, call.node, { done: SOME_DATA, value: join(elementOf(own(m, call)), UNDEFINED) }),
    'sort reverse'(m, call) {
      runForEffects(m, call, arg(call, 0), elementOf(own(m, call)));
      for (const list of atomsOf(call.self, 'object'))
        if (list.contents && !list.contents.open) replace(m, list, shuffled(list.contents));
      return call.self;
    },
    'toSorted toReversed': (m, call) => collection(m, call.node, shuffled(own(m, call))),
    concat: (m, call) => collection(m, call.node, concatenated([own(m, call), flattened(m, call, given(call))])),
    'with toSpliced': (m, call) => someOf(m, call, [own(m, call), given(call, call.name === 'with' ? 1 : 2)]),
    'take drop': (m, call) => someOf(m, call, [own(m, call)]),
    flat(m, call) {
      const depth = call.args[0] ? Number(soleConstant(call.args[0])?.value ?? Infinity) : 1;
      let contents = own(m, call);
      const opened = new Set<Obj>();
      for (let level = 0; level < depth; level++) {
        const count = opened.size;
        for (const list of atomsOf(elementOf(contents), 'object')) if (list.tag === 'Array') opened.add(list);
        // A list can hold itself.
        if (level >= MAX_FLATTENED && opened.size === count) break;
        contents = flattened(m, call, contents);
      }
      return collection(m, call.node, contents);
    },
    slice,
    'values toArray [Symbol.iterator] [Symbol.asyncIterator]': (m, call) => collection(m, call.node, own(m, call)),
    entries(m, call) {
      const contents = own(m, call);
      const pairs = contents.entries.map(({ value, sure }, index) => ({
        value: listOf(m, call.node, [isExact(contents) ? constant(index) : SOME_DATA, value]),
        sure,
      }));
      return collection(m, call.node, { ...contents, entries: pairs });
    },
    at(m, call) {
      const [contents, index] = [own(m, call), soleConstant(arg(call, 0))?.value];
      return typeof index === 'number' && (index >= 0 || isExact(contents))
        ? entryAt(contents, index < 0 ? contents.entries.length + index : index)
        : join(elementOf(contents), UNDEFINED);
    },
    includes: (m, call) => fromTruth(includes(own(m, call), arg(call, 0))),
    'indexOf lastIndexOf': (m, call) => (includes(own(m, call), arg(call, 0)) === false ? constant(-1) : SOME_DATA),
    join: (m, call) => joinedText(own(m, call), soleString(arg(call, 0)) ?? ','),
  }),
]);

export const sizeOf = (m: Machine, object: Obj): Value => lengthOf(readContents(m, object));

export const ARRAY_FUNCTIONS = handlers({
  Array: (m, call) => collection(m, call.node, call.args.length === 1 ? anyNumberOf(UNDEFINED) : given(call)),
  'Array.of': (m, call) => collection(m, call.node, given(call)),
  'Array.from Iterator.from'(m, call) {
    const self = collection(m, call.node, contentsOf(m, arg(call, 0), call.node));
    return call.args[1] ? m.callMethod('map', { node: call.node, self, args: call.args.slice(1) }) : self;
  },
  'Array.isArray': (_, call) =>
    fromTruth(
      holdsForAll(arg(call, 0), (atom) =>
        atom.kind === 'unknown' ? undefined : atom.kind === 'object' && atom.tag === 'Array',
      ),
    ),
});
