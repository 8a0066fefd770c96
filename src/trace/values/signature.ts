import { ESCAPED, idOf, only } from './make.ts';
import { originKey } from './origin.ts';
import type { AbstractPromise, Atom, Captured, Obj, Value } from './value.ts';

export const DEPTH = 3;
const MAX_WIDTH = 24;
/** How many objects and functions one signature looks into. */
const MAX_OPENED = 40;

/**
 * How finely values are told apart.
 * `exact`: equal only if a function cannot behave differently on them; the key of the memo.
 * A number: things made after that tick count as equal if they look alike; this is what ends loops.
 */
export type Grain = 'exact' | number;

let opened = 0;
const mayOpen = (depth: number): boolean => depth > 0 && opened++ < MAX_OPENED;

function ofCaptured(captured: Captured, grain: Grain, depth: number): string {
  let key = '';
  for (const held of captured.values()) {
    if ('atoms' in held) key += `${ofUnion(held, grain, depth)};`;
    else key += grain === 'exact' || held.id < grain ? held.key : 'box';
  }
  return key;
}

export const isStateful = ({ tag, actions, live }: Obj): boolean =>
  live === true ||
  actions !== undefined ||
  tag === 'EventEmitter' ||
  tag === 'Channel' ||
  tag === 'Timeout' ||
  tag === 'Symbol';

const isFlag = (atom: Atom): boolean => atom.kind === 'constant' && typeof atom.value === 'boolean';

function flagsIn({ fields }: Obj): string {
  let key = '';
  for (const [name, { atoms }] of fields) for (const atom of atoms) if (isFlag(atom)) key += `${name}${atom.key}`;
  return key;
}

function ofObject(object: Obj, grain: Grain, depth: number): string {
  const width = object.fields.size + (object.contents?.entries.length ?? 0);
  if (grain === 'exact') {
    const hasIdentity = object.lasting !== undefined || object.definition || object.instanceOf || isStateful(object);
    if (hasIdentity || width > MAX_WIDTH || !mayOpen(depth)) return object.key;
  } else if (object.id < grain) return object.key;
  else if (
    object.live ||
    (object.instanceOf && (object.lasting ?? ESCAPED) === ESCAPED) ||
    width > MAX_WIDTH * 2 ||
    !mayOpen(depth)
  )
    return `o${idOf(object.site)}${object.instanceOf ? flagsIn(object) : ''}`;
  // Results and errors are reported by where they were made.
  let key = grain !== 'exact' || (object.tag && !object.contents) ? `o${idOf(object.site)}` : (object.tag ?? '');
  for (const [name, value] of object.fields) key += `${name}:${ofUnion(value, grain, depth - 1)},`;
  for (const { key: name, value, sure } of object.contents?.entries ?? []) {
    key += `${name ? ofUnion(name, grain, depth - 1) : ''}${sure ? '!' : '~'}${ofUnion(value, grain, depth - 1)},`;
  }
  if (object.rest) key += `…${ofUnion(object.rest, grain, depth - 1)}`;
  if (object.spread) key += `^${ofUnion(object.spread, grain, depth - 1)}`;
  return `{${key}${object.contents?.open ? '*' : ''}}`;
}

function ofPromise(
  { waits, sources, value, error, pace, timed }: AbstractPromise,
  grain: Grain,
  depth: number,
): string {
  const given = `${ofUnion(value, grain, depth - 1)}/${pace}${timed ? '!' : ''}`;
  if (grain !== 'exact')
    return `p(${given}${error.atoms.length > 0}${[...new Set(waits.map(({ on }) => idOf(on.node)))].sort()})`;
  const awaited = waits.map(({ on, bounded, abandoned }) => `${on.id}${bounded}${abandoned}`);
  return `p(${given}${ofUnion(error, grain, 0)}${awaited}${sources.map(({ cell }) => cell.key)})`;
}

function ofOne(atom: Atom, grain: Grain, depth: number): string {
  switch (atom.kind) {
    case 'object':
      return ofObject(atom, grain, depth);
    case 'promise':
      return ofPromise(atom, grain, depth);
    case 'native':
      if (grain === 'exact') return atom.key;
      return `${atom.name}(${atom.holds && mayOpen(depth) ? ofUnion(atom.holds, grain, depth - 1) : ''})`;
    case 'unknown':
      if (atom.holding)
        return `?${atom.package}${atom.stage}${atom.truth}${atom.defined}${ofObject(atom.holding, grain, depth)}`;
      return atom.wraps && grain !== 'exact' ? `?(${ofUnion(atom.wraps, grain, depth - 1)})` : atom.key;
    case 'function':
      if (atom.captured.size === 0 && !atom.self) return atom.key;
      if (!mayOpen(depth)) return grain === 'exact' ? atom.key : `f${idOf(atom.node)}`;
      return `f${idOf(atom.node)}(${atom.self ? ofUnion(atom.self, grain, depth - 1) : ''};${ofCaptured(atom.captured, grain, depth - 1)})`;
    default:
      return atom.key;
  }
}

function ofUnion({ atoms, origin }: Value, grain: Grain, depth: number): string {
  if (depth < -1) return atoms.map(({ kind, key }) => (grain === 'exact' ? key : kind)).join();
  const about = grain === 'exact' && origin ? originKey(origin) : '';
  if (atoms.length === 1) return about + ofOne(atoms[0] as Atom, grain, depth);
  return about + [...new Set(atoms.map((atom) => ofOne(atom, grain, depth)))].sort().join('|');
}

export function ofAtom(atom: Atom, grain: Grain): string {
  opened = 0;
  return ofOne(atom, grain, DEPTH);
}

export function ofValue({ atoms, origin }: Value, grain: Grain): string {
  const about = grain === 'exact' && origin ? originKey(origin) : '';
  if (atoms.length === 1) return about + ofAtom(atoms[0] as Atom, grain);
  return about + [...new Set(atoms.map((atom) => ofAtom(atom, grain)))].sort().join('|');
}

/** Whether a value is or holds an atom of some kind. It does not enter objects that outlive the call. */
export function someAtom(root: Value, test: (atom: Atom) => boolean, levels = Infinity): boolean {
  let seen: Set<Atom> | undefined;
  const isIn = ({ atoms }: Value, depth: number): boolean => {
    for (const atom of atoms) {
      // Asked first, as a visit can make the object long-lived.
      const isClosed = depth === 0 || (atom.kind === 'object' && atom.lasting !== undefined);
      if (test(atom) || (!isClosed && isInside(atom, depth - 1))) return true;
    }
    return false;
  };
  const isInside = (atom: Atom, depth: number): boolean => {
    if (atom.kind === 'unknown') return atom.holding !== undefined && isIn(only(atom.holding), depth);
    if (atom.kind !== 'object' && atom.kind !== 'promise' && atom.kind !== 'native' && atom.kind !== 'function')
      return false;
    seen ??= new Set();
    if (seen.size === seen.add(atom).size) return false;
    if (atom.kind === 'promise') return isIn(atom.value, depth);
    if (atom.kind === 'native') return atom.holds !== undefined && isIn(atom.holds, depth);
    if (atom.kind === 'function') {
      for (const held of atom.captured.values()) if (isIn('atoms' in held ? held : only(held), depth)) return true;
      return false;
    }
    for (const field of atom.fields.values()) if (isIn(field, depth)) return true;
    return atom.contents?.entries.some(({ key, value }) => (key && isIn(key, depth)) || isIn(value, depth)) ?? false;
  };
  return isIn(root, levels);
}

/** Visits the same atoms, by default a few levels down. */
export function visitAtoms(root: Value, visit: (atom: Atom) => void, levels = DEPTH): void {
  const goOn = (atom: Atom): boolean => {
    visit(atom);
    return false;
  };
  someAtom(root, goOn, levels);
}
