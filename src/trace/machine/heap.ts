import type { ts } from 'ts-morph';
import { append } from '../../index/cached.ts';
import { enclosingFunction } from '../../index/syntax.ts';
import { noteEarlyRead, noteOvertaking } from '../async/early-reads.ts';
import { lookingPoll, noteLateWrite } from '../async/late-writes.ts';
import { addsBehaviour, addsCode } from '../values/behaviour.ts';
import { join } from '../values/join.ts';
import { ESCAPED, filter, idOf, LOST, only, tick } from '../values/make.ts';
import { ofAtom, ofValue, visitAtoms } from '../values/signature.ts';
import { isCoveredBy } from '../values/twins.ts';
import type { Deferred, Obj, Value } from '../values/value.ts';
import type { Frame } from './frame.ts';
import { isExact } from './limits.ts';
import type { Machine } from './machine.ts';
import { tellOfWrite } from './on-write.ts';
import { FOR_GOOD, LONG_LIVED, markStale } from './stale.ts';

/** Stands for the entries of a collection, and for the set of an object's property names. */
export const CONTENTS = '[contents]';
/** The one field of a variable's box. */
export const BOXED = '[value]';
const HOLDERS = '[holders]';
/** Past this, what a long-lived place holds is followed by its type. */
const MAX_STORED = 32;
const MAX_KEEPERS = 4;

export function allocate(m: Machine, site: ts.Node, parts: Partial<Obj> = {}): Obj {
  const id = tick();
  const { fields = new Map(), instanceOf, tag, contents, rest, spread, live, actions, raisedAt, completed } = parts;
  // Every field is set, so that all objects have one shape and the engine reads them quickly.
  return {
    kind: 'object',
    key: `#${id}`,
    id,
    site,
    guard: m.guard,
    lasting: m.run.lasting,
    part: m.run.part,
    fields,
    instanceOf,
    tag,
    contents,
    rest,
    spread,
    live,
    actions,
    raisedAt,
    completed,
    definition: undefined,
    readers: undefined,
    timers: parts.timers,
    contested: false,
    expires: false,
    isStored: false,
    hasGained: false,
  };
}

export const record = (m: Machine, site: ts.Node, fields: Record<string, Value>, tag?: string): Value =>
  only(allocate(m, site, { fields: new Map(Object.entries(fields)), tag }));

/** Whether calls and events that were not traced can have changed this object since it was made. */
export const isLongLived = (m: Machine, object: Obj): boolean =>
  object.lasting !== undefined && object.lasting !== m.run.lasting && m.run.phase !== 'activation';

/** When an object was really made. What is worked out on first use was there before the code that uses it. */
export const bornAt = (m: Machine, { id, lasting = 0, part }: Obj): number =>
  lasting > 0 && part !== m.run.part ? m.world.id : id;

const ageOf = (m: Machine, object: Obj): number =>
  object.lasting !== undefined && object.lasting !== m.run.lasting ? LONG_LIVED : object.id;

/** Records that the current frame's outcome rests on this field. */
export function observe(m: Machine, object: Obj, name: string): void {
  const poll = lookingPoll(m);
  poll?.places.set(object, (poll.places.get(object) ?? new Set<string>()).add(name));
  if (ageOf(m, object) > m.frame.id) return;
  // A variable allows for later writes when it is read.
  if (object.id < m.suspendedAt && object.lasting === undefined && name !== BOXED) noteEarlyRead(m, object, name);
  object.readers ??= new Map();
  if (object.readers.get(name)?.at(-1) !== m.frame) append(object.readers, name, m.frame);
}

/** Records that the memo hands this object out, so that a caller's change to it does not reach the next caller. */
export function holdForMemo(object: Obj, frame: Frame): void {
  object.readers ??= new Map();
  append(object.readers, HOLDERS, frame);
}

export function changed(m: Machine, object: Obj, name: string): void {
  const age = ageOf(m, object);
  // A memo hit would skip the write. Long-lived objects only ever gain values, so there it is not missed.
  if (!isLongLived(m, object)) markStale([m.frame], age);
  const { readers } = object;
  if (!readers) return;
  noteOvertaking(m, object, name);
  markStale(readers.get(name) ?? [], age);
  readers.delete(name);
  for (const holder of readers.get(HOLDERS) ?? []) holder.staleFor = Math.min(holder.staleFor, holder.id);
  readers.delete(HOLDERS);
}

/** Tells the loops under way that they have not yet seen every value. */
export function grew(m: Machine, object: Obj): void {
  // What is long-lived has been read with all that can be stored in it.
  if (!isLongLived(m, object)) m.grownAt = Math.min(m.grownAt, ageOf(m, object));
  if (object.id < m.wideningAt) letEscape(only(object));
}

/** Whether a write here certainly happens, once, before whatever is traced after it. */
export const isCertain = (m: Machine, object: Obj): boolean =>
  object.lasting === m.run.lasting &&
  !object.contested &&
  bornAt(m, object) > m.suspendedAt &&
  object.id > m.repeatingAt &&
  // A lasting object can be made on first use, and so be older than its id says.
  (object.lasting === undefined ? (m.guard?.id ?? 0) < object.id : object.guard === m.guard);

export function readField(m: Machine, object: Obj, name: string): Value | undefined {
  if (isLongLived(m, object) && !object.completed?.has(name)) {
    object.completed = (object.completed ?? new Set<string>()).add(name);
    m.complete(object, name);
  }
  observe(m, object, name);
  return object.fields.get(name);
}

/** What goes into a long-lived object outlives the call too, and code that is not traced can change or call it. */
export function letEscape(value: Value, into?: Obj, slot?: string): boolean {
  let found = false;
  visitAtoms(
    value,
    (atom) => {
      if (atom.kind === 'object' && !atom.live) atom.lasting ??= ESCAPED;
      if (atom.kind === 'unknown' && atom.holding) atom.holding.isStored = true;
      if (atom.kind !== 'native' || !atom.settles) return;
      atom.settles.escaped ??= { at: tick(), into, slot };
      found = true;
      atom.settles.cell.lasting ??= ESCAPED;
    },
    Infinity,
  );
  return found;
}

/** The promises, settled by hand, that a value is, or that it holds or can settle directly. */
export function deferredsIn(value: Value): Deferred[] {
  const atoms = value.atoms.flatMap((atom) =>
    atom.kind === 'object' && atom.fields.size < 12
      ? [...atom.fields.values()].flatMap((field) => field.atoms)
      : [atom],
  );
  return atoms.flatMap((atom) =>
    atom.kind === 'promise' ? atom.sources : atom.kind === 'native' && atom.settles ? [atom.settles] : [],
  );
}

export function notePeers(m: Machine, object: Obj, name: string, value: Value): void {
  // A local variable is only on the way to where the promise is kept.
  if (name === BOXED && enclosingFunction(object.site)) return;
  for (const deferred of deferredsIn(value)) {
    // An object of code that runs once goes by its identity. Any other goes by its site, as it may be a copy.
    const place = `${m.world.runOnce.has(object.lasting) ? object.key : idOf(object.site)} ${name}`;
    if (!deferred.peers) append(m.world.storedPromises, place, deferred);
    deferred.peers ??= m.world.storedPromises.get(place);
  }
}

/** A costly run stays in the memo when it is only out of date. It must not if it could now call other code, or wait for another prompt. */
function forgetReaders(m: Machine, object: Obj, name: string): void {
  if (isExact(m)) markStale(object.readers?.get(name) ?? [], FOR_GOOD);
}

/**
 * Adds to what a long-lived place can hold. A read of it has allowed for any data already, so only new behaviour
 * makes earlier readers out of date.
 */
export function store(m: Machine, object: Obj, name: string, old: Value, value: Value, slot = name): Value {
  const hasResolver = letEscape(value, object, slot);
  if (hasResolver && m.run.phase === 'call')
    m.effort.keepers = [object, ...m.effort.keepers.filter((other) => other !== object)].slice(0, MAX_KEEPERS);
  notePeers(m, object, name, value);
  const joined = join(old, old.atoms.length < MAX_STORED ? value : LOST);
  const isNew = addsBehaviour(old, joined);
  if (isNew && addsCode(old, value)) forgetReaders(m, object, name);
  object.hasGained ||= isNew && m.run.phase === 'call' && value.atoms.some(({ kind }) => kind === 'function');
  if (isNew || (hasResolver && !m.supposed.active)) changed(m, object, name);
  return joined;
}

function addPossibility(m: Machine, object: Obj, name: string, old: Value, value: Value): void {
  const grain = object.id;
  const newer = new Map(value.atoms.map((atom) => [ofAtom(atom, grain), atom]));
  // Of two that look alike, the newer is the one that the current code is about to use.
  const kept = filter(old, (atom) => {
    const twin = atom.kind === 'promise' || value.atoms.includes(atom) ? undefined : newer.get(ofAtom(atom, grain));
    return !twin || !isCoveredBy(only(atom), only(twin));
  });
  const joined = join(kept, value);
  object.fields.set(name, joined);
  if (joined === old) return;
  if (ofValue(joined, grain) !== ofValue(old, grain)) {
    grew(m, object);
    changed(m, object, name);
  } else if (joined.atoms.some((atom) => atom.kind !== 'constant' && !old.atoms.some(({ key }) => key === atom.key))) {
    changed(m, object, name);
  }
}

/** `absent` is what the field reads as before its first write. */
export function writeField(m: Machine, object: Obj, name: string, value: Value, absent: Value, sole = true): void {
  const old = object.fields.get(name);
  noteLateWrite(m, object, name, value);
  tellOfWrite(object, value);
  if (isLongLived(m, object)) {
    object.fields.set(name, store(m, object, name, old ?? absent, value));
    if (!old && addsCode(absent, value)) forgetReaders(m, object, CONTENTS);
    return;
  }
  if (!old) changed(m, object, CONTENTS);
  if (sole && isCertain(m, object)) {
    object.fields.set(name, value);
    changed(m, object, name);
    return;
  }
  if (bornAt(m, object) < m.suspendedAt) object.contested = true;
  addPossibility(m, object, name, old ?? absent, value);
  observe(m, object, name);
}
