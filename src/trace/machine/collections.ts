import type { ts } from 'ts-morph';
import { cached } from '../../index/cached.ts';
import { isInModel } from '../../source/code/models.ts';
import { noteLateWrite } from '../async/late-writes.ts';
import { join, joinAll, mapAtoms } from '../values/join.ts';
import {
  atomsOf,
  DATA,
  filter,
  NEVER,
  only,
  range,
  SOME_DATA,
  soleConstant,
  unknown,
  withOrigin,
} from '../values/make.ts';
import { ofAtom, ofValue } from '../values/signature.ts';
import type { Atom, Contents, Entry, Obj, Unknown, Value } from '../values/value.ts';
import { allocate, CONTENTS, changed, grew, isCertain, isLongLived, observe, store } from './heap.ts';
import type { Machine } from './machine.ts';
import { tellOfWrite } from './on-write.ts';

const MAX_ENTRIES = 400;
export const EMPTY: Contents = { entries: [], open: false };

const MAX_IN_A_LOOP = 3;

/** A list that is built anew from itself in each round of a loop would never stop growing. */
function bounded(contents: Contents): Contents {
  const { entries } = contents;
  if (entries.length <= MAX_IN_A_LOOP || (!contents.open && entries.every(({ sure }) => sure))) return contents;
  const others = new Map<string, Value>();
  for (const { value } of entries) {
    const key = value.atoms.map((atom) => ofAtom(atom, 0)).join();
    others.set(key, join(others.get(key) ?? NEVER, value));
  }
  return {
    entries: [
      ...entries.filter(({ sure }) => sure).slice(0, 1),
      ...[...others.values()].map((value) => ({ value, sure: false })),
    ],
    open: true,
  };
}

export const collection = (m: Machine, site: ts.Node, contents: Contents, tag = 'Array'): Value =>
  only(allocate(m, site, { tag, contents: m.repeatingAt > 0 && tag === 'Array' ? bounded(contents) : contents }));

export const exactly = (values: Value[]): Contents => ({
  entries: values.map((value) => ({ value, sure: true })),
  open: false,
});
export const anyNumberOf = (value: Value): Contents =>
  value.atoms.length === 0 ? EMPTY : { entries: [{ value, sure: false }], open: true };

export const listOf = (m: Machine, site: ts.Node, values: Value[]): Value => collection(m, site, exactly(values));

/** A part of something unknown comes from the same place. */
export const partOf = ({ lost, package: from, extension, wraps, holding, stage }: Unknown): Value =>
  unknown({ lost, package: from, extension, wraps, holding, stage: stage === 'built' ? 'pending' : stage });

export function readContents(m: Machine, object: Obj): Contents {
  observe(m, object, CONTENTS);
  const contents = object.contents ?? EMPTY;
  // Nothing that we found fills it, yet somebody keeps it: it is filled through another name.
  const isFilledElsewhere =
    contents.entries.length === 0 && isLongLived(m, object) && !contents.open && !isInModel(object.site);
  return isFilledElsewhere ? anyNumberOf(unknown({ lost: true })) : contents;
}

/** The method with which an object makes itself iterable. */
export function iteratorMethodOf(m: Machine, object: Obj, symbol: string, site: ts.Node): Value | undefined {
  const method = filter(m.read(only(object), symbol, site), ({ kind }) => kind === 'function');
  return method.atoms.length > 0 ? method : undefined;
}

function ownContents(m: Machine, object: Obj, node: ts.Node): Contents {
  const method = iteratorMethodOf(m, object, '[Symbol.iterator]', node);
  if (!method) return anyNumberOf(unknown({ lost: true }));
  const iterator = m.call(method, { node, self: only(object), args: [] });
  if (iterator.atoms.every((atom) => atom.kind !== 'object' || atom.contents)) return contentsOf(m, iterator, node);
  // One call of a `next` that is written out stands for all, so any other value is possible too.
  const first = m.read(m.callMethod('next', { node, self: iterator, args: [] }), 'value', node);
  return anyNumberOf(join(first, unknown({ lost: true })));
}

function iterated(m: Machine, atom: Atom, site: ts.Node): Contents | undefined {
  if (atom.kind === 'unknown') {
    if (atom.truth === false) return undefined;
    return concatenated([exactly(atom.filled ? [partOf(atom)] : []), anyNumberOf(partOf(atom))]);
  }
  if (atom.kind === 'constant') return typeof atom.value === 'string' ? anyNumberOf(SOME_DATA) : undefined;
  if (atom.kind !== 'object') return atom.kind === 'promise' ? undefined : anyNumberOf(DATA);
  if (!atom.contents) return ownContents(m, atom, site);
  const contents = readContents(m, atom);
  if (atom.tag !== 'Map') return contents;
  const pairs = contents.entries.map(({ key, value, sure }) => ({
    value: listOf(m, site, [key ?? DATA, value]),
    sure,
  }));
  return { entries: pairs, open: contents.open };
}

export const uncertain = (entries: Entry[]): Entry[] => entries.map((entry) => ({ ...entry, sure: false }));

/** The entries of one of several collections. Position by position, where none is open. */
function eitherOf(options: Contents[]): Contents {
  const [first = EMPTY] = options;
  if (options.length <= 1) return first;
  const isPlain = ({ entries, open }: Contents): boolean => !open && entries.every(({ sure }) => sure);
  if (options.every(isPlain)) {
    const length = Math.max(...options.map(({ entries }) => entries.length));
    const at = (index: number): Entry => ({
      value: joinAll(options.map(({ entries }) => entries[index]?.value ?? NEVER)),
      sure: options.every(({ entries }) => index < entries.length),
    });
    return { entries: Array.from({ length }, (_, index) => at(index)), open: false };
  }
  const isFilled = options.every(({ entries }) => entries.some(({ sure }) => sure));
  const filled = options.filter(({ entries }) => entries.length > 0);
  const entries = uncertain(filled.flatMap((option) => option.entries));
  if (options.every(({ open }) => !open) && filled.every((option) => option.entries.length === 1)) {
    return { entries: [{ value: elementOf({ entries, open: false }), sure: false }], open: false };
  }
  const atLeast = isFilled ? [{ value: elementOf({ entries, open: false }), sure: true }] : [];
  return { entries: [...atLeast, ...distinct(entries)], open: filled.length > 1 || filled.some(({ open }) => open) };
}

function distinct(entries: Entry[]): Entry[] {
  const byLooks = new Map(entries.map((entry) => [entry.value.atoms.map(({ key }) => key).join(), entry]));
  return [...byLooks.values()];
}

/** What iterating over a value gives. */
export function contentsOf(m: Machine, value: Value, site: ts.Node): Contents {
  const { entries, open } = eitherOf(value.atoms.flatMap((atom) => iterated(m, atom, site) ?? []));
  return {
    open,
    entries: value.origin
      ? entries.map((entry) => ({ ...entry, value: withOrigin(entry.value, value.origin) }))
      : entries,
  };
}

const anyOf = cached((entries: Entry[]): Value => joinAll(entries.map(({ value }) => value)));
export const elementOf = ({ entries }: Contents): Value =>
  entries.length <= 1 ? (entries[0]?.value ?? NEVER) : anyOf(entries);

export const lengthOf = ({ entries, open }: Contents): Value =>
  range(entries.filter(({ sure }) => sure).length, open && entries.length > 0 ? Infinity : entries.length);

export function concatenated(parts: Contents[]): Contents {
  const entries = parts.flatMap((part) => part.entries);
  const open = parts.some((part) => part.open && part.entries.length > 0);
  if (entries.length > MAX_ENTRIES) return anyNumberOf(elementOf({ entries, open }));
  if (!open) return { entries, open };
  return { entries: [...entries.filter(({ sure }) => sure), ...distinct(entries.filter(({ sure }) => !sure))], open };
}

const soleClass = (value: Value | undefined): Obj | undefined =>
  value?.atoms.length === 1 ? atomsOf(value, 'object').find(({ definition }) => definition) : undefined;

/** What is added to a long-lived collection under an unknown key, or under none, shares one entry. */
function storeEntry(m: Machine, object: Obj, { key, value }: Entry): void {
  const { entries } = object.contents ?? EMPTY;
  const known = soleConstant(key) ?? soleClass(key);
  const looks = `stored ${known?.key}`;
  const index = entries.findIndex((entry) => entry.looks === looks);
  const merged = store(m, object, CONTENTS, entries[index]?.value ?? NEVER, value, looks);
  const entry = {
    key: key && (known ? key : join(entries[index]?.key ?? NEVER, key)),
    value: merged,
    sure: false,
    looks,
  };
  object.contents = { entries: index < 0 ? [...entries, entry] : entries.with(index, entry), open: true };
}

export function addEntry(m: Machine, object: Obj, entry: Entry, sole: boolean): void {
  const { entries, open } = object.contents ?? EMPTY;
  noteLateWrite(m, object, CONTENTS);
  tellOfWrite(object, entry.value);
  if (isLongLived(m, object)) {
    storeEntry(m, object, entry);
    return;
  }
  const repeats = open || object.id < m.repeatingAt || entries.length >= MAX_ENTRIES;
  if (!repeats) {
    const sure = entry.sure && sole && isCertain(m, object);
    object.contents = { entries: [...entries, { ...entry, sure }], open };
    changed(m, object, CONTENTS);
    return;
  }
  const grain = object.id;
  const looks = (one: Entry): string => {
    one.looks ??= `${one.key ? ofValue(one.key, grain) : ''}=${ofValue(one.value, grain)}`;
    return one.looks;
  };
  const added = looks({ ...entry, looks: undefined });
  const twin = entries.findIndex((other) => !other.sure && looks(other) === added);
  const earlier = entries[twin];
  if (earlier) {
    const promises = mapAtoms(earlier.value, (atom) => (atom.kind === 'promise' ? only(atom) : NEVER));
    object.contents = {
      entries: entries.with(twin, { ...entry, value: join(promises, entry.value), sure: false, looks: added }),
      open: true,
    };
    if (open) return;
  } else {
    const all = [...entries, { ...entry, sure: false, looks: added }];
    object.contents =
      all.length > MAX_ENTRIES ? anyNumberOf(elementOf({ entries: all, open })) : { entries: all, open: true };
  }
  grew(m, object);
  changed(m, object, CONTENTS);
}

/** After a removal or a reordering, no entry is certain or in its place. */
export function disturb(m: Machine, object: Obj): void {
  const { entries, open } = object.contents ?? EMPTY;
  noteLateWrite(m, object, CONTENTS);
  if (open && entries.every(({ sure }) => !sure)) return;
  object.contents = { entries: uncertain(entries), open: true };
  grew(m, object);
  changed(m, object, CONTENTS);
}
