import { idOf, only } from './make.ts';
import type { Atom, Captured, Obj, Pledge, Value } from './value.ts';

const DEPTH = 3;
const MAX_WIDTH = 24;

/**
 * How finely values are told apart.
 * `exact`: equal only if a function cannot behave differently on them; the key of the memo.
 * A number: things made after that tick count as equal if they look alike; this is what ends loops.
 */
export type Grain = 'exact' | number;

function ofCaptured(captured: Captured, grain: Grain, depth: number): string {
  let key = '';
  for (const held of captured.values()) {
    if ('atoms' in held) key += `${ofValue(held, grain, depth)};`;
    else key += grain === 'exact' || held.id < grain ? held.key : 'box';
  }
  return key;
}

function ofObject(object: Obj, grain: Grain, depth: number): string {
  const width = object.fields.size + (object.contents?.entries.length ?? 0);
  if (grain === 'exact') {
    const hasIdentity = object.lasting !== undefined || object.definition || object.instanceOf || isStateful(object);
    if (hasIdentity || depth <= 0 || width > MAX_WIDTH) return object.key;
  } else if (object.id < grain) return object.key;
  // Results and errors are reported by where they were made.
  let key = grain !== 'exact' || (object.tag && !object.contents) ? `o${idOf(object.site)}` : (object.tag ?? '');
  if (depth <= 0 || width > MAX_WIDTH * 4) return key;
  for (const [name, value] of object.fields) key += `${name}:${ofValue(value, grain, depth - 1)},`;
  for (const { key: name, value, sure } of object.contents?.entries ?? []) {
    key += `${name ? ofValue(name, grain, depth - 1) : ''}${sure ? '!' : '~'}${ofValue(value, grain, depth - 1)},`;
  }
  for (const others of [object.rest, object.spread]) key += others ? `…${ofValue(others, grain, depth - 1)}` : '';
  return `{${key}${object.contents?.open ? '*' : ''}}`;
}

const isStateful = ({ tag }: Obj): boolean => tag !== undefined && /Pick|Box|Emitter|Process|Token/.test(tag);

function ofPromise(promise: Pledge, grain: Grain, depth: number): string {
  const { waits, sources, value, error, pace } = promise;
  if (grain === 'exact' && waits.length + sources.length > 0) {
    const awaited = waits.map(({ on, bounded, abandoned }) => `${on.id}${bounded}${abandoned}`);
    return `p(${awaited.join()}${sources.map(({ cell }) => cell.key).join()}${ofValue(value, grain, depth - 1)})`;
  }
  const sites = new Set(waits.map(({ on }) => idOf(on.node)));
  const raises = grain === 'exact' ? ofValue(error, grain, depth - 1) : error.atoms.length > 0;
  return `p(${ofValue(value, grain, depth - 1)}/${raises}/${pace}${[...sites].sort().join()})`;
}

export function ofAtom(atom: Atom, grain: Grain, depth = DEPTH): string {
  if (atom.kind === 'object') return ofObject(atom, grain, depth);
  if (atom.kind === 'promise') return ofPromise(atom, grain, depth);
  if (atom.kind === 'native') {
    return grain === 'exact'
      ? atom.key
      : `${atom.name}(${atom.holds && depth > 0 ? ofValue(atom.holds, grain, depth - 1) : ''})`;
  }
  if (atom.kind === 'unknown' && atom.wraps && grain !== 'exact') return `?(${ofValue(atom.wraps, grain, depth - 1)})`;
  if (atom.kind !== 'function') return atom.key;
  if (depth <= 0) return grain === 'exact' ? atom.key : `f${idOf(atom.node)}`;
  const self = atom.self ? ofValue(atom.self, grain, depth - 1) : '';
  return `f${idOf(atom.node)}(${self};${ofCaptured(atom.captured, grain, depth - 1)})`;
}

export function ofValue(value: Value, grain: Grain, depth = DEPTH): string {
  if (depth < -1) return value.atoms.map(({ kind, key }) => (grain === 'exact' ? key : kind)).join();
  const [first] = value.atoms;
  const about = grain === 'exact' && value.origin ? (value.origin.input ?? value.origin.about) : '';
  if (first && value.atoms.length === 1) return about + ofAtom(first, grain, depth);
  return about + [...new Set(value.atoms.map((atom) => ofAtom(atom, grain, depth)))].sort().join('|');
}

/** Visits a value and what it holds, a few levels down. It does not enter objects that outlive the call. */
export function visitAtoms(value: Value, visit: (atom: Atom) => void, depth = DEPTH): void {
  for (const atom of value.atoms) {
    const isFresh = atom.kind === 'object' && atom.lasting === undefined;
    visit(atom);
    if (depth === 0) continue;
    if (isFresh) {
      for (const field of atom.fields.values()) visitAtoms(field, visit, depth - 1);
      for (const entry of atom.contents?.entries ?? []) visitAtoms(entry.value, visit, depth - 1);
    } else if (atom.kind === 'promise') visitAtoms(atom.value, visit, depth - 1);
    else if (atom.kind === 'native' && atom.holds) visitAtoms(atom.holds, visit, depth - 1);
    else if (atom.kind === 'function') {
      for (const held of atom.captured.values()) visitAtoms('atoms' in held ? held : only(held), visit, depth - 1);
    }
  }
}
