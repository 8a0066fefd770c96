import { contains } from '../../index/syntax.ts';
import {
  addEntry,
  collection,
  contentsOf,
  disturb,
  EMPTY,
  elementOf,
  listOf,
  readContents,
} from '../machine/collections.ts';
import { CONTENTS, changed, isCertain, isLongLived } from '../machine/heap.ts';
import type { Call, Machine } from '../machine/machine.ts';
import { forEachEntry, repeat } from '../machine/repeat.ts';
import { entryAt } from '../syntax/patterns.ts';
import { join, joinAll, makePromise, mapAtoms } from '../values/join.ts';
import { equal, holdsForAll } from '../values/logic.ts';
import { atomsOf, DATA, fromTruth, NEVER, only, SOME_DATA, soleConstant, UNDEFINED } from '../values/make.ts';
import type { Contents, Entry, Obj, Pending, Value } from '../values/value.ts';
import { includes, someOf } from './arrays.ts';
import { arg, handlers } from './table.ts';

const keyOf = ({ key, value }: Entry): Value => key ?? value;

function put(m: Machine, { self }: Call, entry: Entry): Value {
  for (const object of atomsOf(self, 'object')) {
    const { entries, open } = object.contents ?? EMPTY;
    const index = soleConstant(keyOf(entry)) ? entries.findIndex((other) => equal(keyOf(other), keyOf(entry))) : -1;
    if (index >= 0 && self.atoms.length === 1 && isCertain(m, object)) {
      object.contents = { entries: entries.with(index, entry), open };
      changed(m, object, CONTENTS);
    } else if (index < 0 || entry.key) {
      // Under a key that may be there already, it may take an earlier entry's place.
      const isNew = isLongLived(m, object) || entries.every((other) => equal(keyOf(other), keyOf(entry)) === false);
      addEntry(m, object, entry, isNew && self.atoms.length === 1);
    }
  }
  return self;
}

function get(m: Machine, map: Obj, key: Value): Value {
  const contents = readContents(m, map);
  const found = contents.entries.filter((entry) => !entry.key || equal(entry.key, key) !== false);
  return join(joinAll(found.map(({ value }) => value)), includes(contents, key) ? NEVER : UNDEFINED);
}

/**
 * A function that keeps its promises by key starts the same work that it finds there. Its own start, with this
 * call's arguments, stands for those of earlier calls.
 */
function withoutOwnWork(m: Machine, value: Value, call: Call): Value {
  if (soleConstant(arg(call, 0)) || !m.frame.parent) return value;
  const isOthers = ({ on }: Pending): boolean => on.owner === m.frame || !contains(m.frame.node, on.node);
  return mapAtoms(value, (atom) =>
    atom.kind === 'promise' ? makePromise({ ...atom, waits: atom.waits.filter(isOthers) }) : only(atom),
  );
}

function project(m: Machine, call: Call, part: (entry: Entry) => Value): Value {
  return mapAtoms(call.self, (atom) => {
    const { entries, open }: Contents = atom.kind === 'object' ? readContents(m, atom) : EMPTY;
    return collection(m, call.node, {
      entries: entries.map((entry) => ({ value: part(entry), sure: entry.sure })),
      open,
    });
  });
}

export const KEYED_METHODS = handlers({
  set: (m, call) => put(m, call, { key: arg(call, 0), value: arg(call, 1), sure: true }),
  add: (m, call) => put(m, call, { value: arg(call, 0), sure: true }),
  get: (m, call) =>
    joinAll(atomsOf(call.self, 'object').map((map) => withoutOwnWork(m, get(m, map, arg(call, 0)), call))),
  has: (m, call) =>
    fromTruth(
      holdsForAll(call.self, (atom) =>
        atom.kind === 'object' ? includes(readContents(m, atom), arg(call, 0)) : undefined,
      ),
    ),
  'delete clear'(m, call) {
    for (const object of atomsOf(call.self, 'object')) disturb(m, object);
    return SOME_DATA;
  },
  'union intersection difference symmetricDifference': (m, call) =>
    someOf(
      m,
      call,
      [call.self, arg(call, 0)].map((set) => contentsOf(m, set, call.node)),
      'Set',
    ),
  '[Symbol.iterator]': (m, call) => collection(m, call.node, contentsOf(m, call.self, call.node)),
  keys: (m, call) => project(m, call, keyOf),
  values: (m, call) => project(m, call, ({ value }) => value),
  entries: (m, call) => project(m, call, (entry) => listOf(m, call.node, [keyOf(entry), entry.value])),
  forEach(m, call) {
    for (const object of atomsOf(call.self, 'object')) {
      const contents = readContents(m, object);
      const visit = (value: Value, key: Value): Value =>
        m.call(arg(call, 0), { node: call.node, self: arg(call, 1), args: [value, key, only(object)] });
      forEachEntry(m, call.node, contents, (value, index) => {
        const entry = contents.entries[index];
        visit(value, entry?.value === value ? keyOf(entry) : DATA);
      });
      // It also comes to what its callback has added.
      if (!isLongLived(m, object) && (object.contents?.entries.length ?? 0) > contents.entries.length)
        repeat(m, call.node, () => visit(elementOf(readContents(m, object)), DATA));
    }
    return UNDEFINED;
  },
});

/** The entries that a list of pairs stands for. */
export function pairsOf(m: Machine, call: Call): Contents {
  const { entries, open } = contentsOf(m, arg(call, 0), call.node);
  const pair = ({ value, sure }: Entry): Entry => {
    const parts = contentsOf(m, value, call.node);
    return { key: entryAt(parts, 0), value: entryAt(parts, 1), sure };
  };
  return { entries: entries.map(pair), open };
}

export const KEYED_FUNCTIONS = handlers({
  'Map WeakMap': (m, call) => collection(m, call.node, pairsOf(m, call), 'Map'),
  'Set WeakSet'(m, call) {
    const { entries, open } = contentsOf(m, arg(call, 0), call.node);
    // An entry that may equal an earlier one may be dropped.
    const distinct = entries.map((entry, index) => ({
      ...entry,
      sure: entry.sure && includes({ entries: entries.slice(0, index), open }, entry.value) === false,
    }));
    return collection(m, call.node, { entries: distinct, open }, 'Set');
  },
});
