// What a call keeps of its arguments when its run is to stand for other calls too.
import { allocate, letEscape } from '../machine/heap.ts';
import type { Machine } from '../machine/machine.ts';
import { behaviourOf } from '../values/behaviour.ts';
import { joinAll } from '../values/join.ts';
import { isBoolean, truthOf } from '../values/logic.ts';
import {
  DATA,
  idOf,
  isLost,
  native,
  only,
  SOME_OBJECT,
  soleConstant,
  TRUTHY_DATA,
  tick,
  unknown,
} from '../values/make.ts';
import { isStateful, ofAtom } from '../values/signature.ts';
import type { Atom, Captured, Closure, Entry, Obj, Value } from '../values/value.ts';
import { holdsLive, isLive, isOfThisCall, sharedIn } from './live.ts';

const DEPTH = 2;
const WITHHELD = native('a function of the caller', () => unknown({ lost: true, fallible: true })).atoms[0] as Atom;

/** A value that covers the given one. Those with one key are equal, and it is made only where it is needed. */
export interface Outline {
  key: string;
  make(): Value;
  /** The value itself, if an unknown one covers it. */
  data?: Atom;
}

export interface Outliner {
  m: Machine;
  /** `constants` keeps them all, and `flags` only true, false and those that are empty. */
  keeps: 'constants' | 'flags' | 'nothing';
  /** Gathers the caller's objects that the callee is not shown. */
  hidden: Obj[];
  /** If present, it gathers the caller's functions, which the callee is not shown either. */
  withheld?: Atom[];
}

function plain(value: Value): Outline {
  const [data] = value.atoms as [Atom];
  return { key: data.key, make: () => value, data };
}

const pinned = (atom: Atom): Outline => ({ key: ofAtom(atom, 'exact'), make: () => only(atom) });

/** Options say whether to ask, and an instance says which code runs. Other data is the first to go. */
function isWorthKeeping({ keeps }: Outliner, { tag, instanceOf, fields, contents }: Obj): boolean {
  if (tag === 'Error') return false;
  if (keeps === 'constants' || instanceOf) return true;
  return tag ? !contents : keeps === 'flags' && [...fields.values()].some(isBoolean);
}

/** A constant that a closure has captured is kept, as it is what tells those of one factory apart. */
function ofClosure(o: Outliner, closure: Closure, depth: number): Outline {
  if (depth === 0 || (closure.captured.size === 0 && !closure.self)) return pinned(closure);
  const self = closure.self && outlineOf(o, closure.self, depth - 1);
  const held = [...closure.captured].map(([binding, one]) => {
    if (!('atoms' in one)) return { binding, key: one.key, make: () => one };
    if (sharedIn(one).length > 0) return { binding, key: one.atoms.map(({ key }) => key).join('|'), make: () => one };
    return { binding, ...(soleConstant(one) ? plain(one) : outlineOf(o, one, depth - 1)) };
  });
  const make = (): Value => {
    const captured: Captured = new Map(held.map((one) => [one.binding, one.make()]));
    return only({ ...closure, key: `f${tick()}`, captured, self: self?.make() });
  };
  return { key: `f${idOf(closure.node)}(${self?.key};${held.map(({ key }) => key)})`, make };
}

function ofObject(o: Outliner, object: Obj, depth: number): Outline {
  if (!isOfThisCall(object) || isLive(object) || isStateful(object)) return pinned(object);
  const isLiveInside = holdsLive(object);
  if (isLiveInside && object.instanceOf) {
    // A copy would lose what its methods do to it. As a long-lived object it is the same for each of their calls.
    letEscape(only(object));
    o.m.world.numerous.add(object.site);
  }
  if (isLiveInside && (object.instanceOf || depth === 0)) return pinned(object);
  if (isLiveInside || (depth > 0 && isWorthKeeping(o, object))) return ofFields(o, object, depth);
  o.hidden.push(object);
  return plain(SOME_OBJECT);
}

function ofFields(o: Outliner, object: Obj, depth: number): Outline {
  o.hidden.push(object);
  const { site, instanceOf, tag, contents, lasting } = object;
  const inner = (value: Value): Outline => outlineOf(o, value, depth - 1);
  const fields = [...object.fields].map(([name, value]) => [name, inner(value)] as const);
  const entries = new Map(
    contents?.entries.map(({ key, value }) => {
      const [name, held] = [key && inner(key), inner(value)];
      return [`${name?.key}=${held.key}`, { name, held }];
    }),
  );
  const [rest, spread] = [object.rest && inner(object.rest), object.spread && inner(object.spread)];
  const isFilled = tag === 'Array' && contents?.entries.some(({ sure }) => sure) === true;
  const make = (): Value => {
    const listed = [...entries.values()].map(
      ({ name, held }): Entry => ({ key: name?.make(), value: held.make(), sure: false }),
    );
    const first = isFilled ? [{ value: joinAll(listed.map(({ value }) => value)), sure: true }] : [];
    const copy = allocate(o.m, site, {
      fields: new Map(fields.map(([name, held]) => [name, held.make()])),
      instanceOf,
      tag,
      contents: contents && { entries: [...first, ...listed], open: true },
      rest: rest?.make(),
      spread: spread?.make(),
    });
    return only(Object.assign(copy, { lasting }));
  };
  const parts = [fields.map(([name, { key }]) => `${name}:${key}`), [...entries.keys()].sort(), rest?.key, spread?.key];
  // What is stored in an object that has escaped depends on where it was made.
  return { key: `${lasting && idOf(site)} ${instanceOf?.key ?? tag} ${isFilled}{${parts.join(';')}}`, make };
}

function ofOne(o: Outliner, atom: Atom, depth: number): Outline {
  if (o.withheld && (atom.kind === 'function' || atom.kind === 'native')) {
    o.withheld.push(atom);
    return pinned(WITHHELD);
  }
  switch (atom.kind) {
    case 'constant':
      if (o.keeps === 'nothing') return plain(DATA);
      return plain(o.keeps === 'constants' || !atom.value || atom.value === true ? only(atom) : TRUTHY_DATA);
    case 'text':
      return plain(TRUTHY_DATA);
    case 'range':
      return plain(DATA);
    case 'input':
      return plain(SOME_OBJECT);
    case 'object':
      return ofObject(o, atom, depth);
    case 'function':
      return ofClosure(o, atom, depth);
    case 'unknown':
      if (atom.holding)
        return { key: `${atom.package}${atom.stage}${isLive(atom) && behaviourOf(atom)}`, make: () => only(atom) };
      return atom.wraps || atom.extension || atom.package || atom.ofHost ? pinned(atom) : plain(only(atom));
    default:
      return pinned(atom);
  }
}

export function outlineOf(o: Outliner, { atoms }: Value, depth = DEPTH): Outline {
  const parts = new Map(atoms.map((atom) => ofOne(o, atom, depth)).map((part) => [part.key, part]));
  const data = [...parts.values()].flatMap((part) => part.data ?? []);
  if (data.some(({ kind }) => kind === 'unknown') && (data.length > 1 || o.keeps !== 'constants')) {
    for (const { key } of data) parts.delete(key);
    const truth = data.every((atom) => truthOf(only(atom))) || undefined;
    const any = plain(unknown({ lost: data.some(isLost), truth, defined: truth }));
    parts.set(any.key, any);
  }
  return {
    key: [...parts.keys()].sort().join('|'),
    make: () => joinAll([...parts.values()].map((part) => part.make())),
  };
}
