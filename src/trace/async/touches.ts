// Picks the few standing listeners that are worth running for a stored resolver. It looks at values and runs nothing.
// A listener that it passes over leaves the promise unresolved, unless other work can settle that too.
import { ts } from 'ts-morph';
import { cached } from '../../index/cached.ts';
import { exportsOf } from '../../index/exports.ts';
import { type Binding, bindingOf } from '../../index/scopes.ts';
import { bare, isFunctionNode, isReference, walk } from '../../index/syntax.ts';
import type { ExtensionSource } from '../../source/extension-source.ts';
import { BOXED } from '../machine/heap.ts';
import type { Machine } from '../machine/machine.ts';
import { findMethod } from '../objects/class-members.ts';
import type { Atom, Closure, Obj, Value } from '../values/value.ts';

const MAX_CALL_DEPTH = 3;

function declarationOf(source: ExtensionSource, binding: Binding): Binding | undefined {
  const specifier = ts.findAncestor(binding, ts.isImportDeclaration)?.moduleSpecifier;
  if (!specifier || !ts.isStringLiteral(specifier)) return binding;
  const file = source.resolveImport(specifier.text, binding.getSourceFile());
  const name = ts.isImportSpecifier(binding) ? (binding.propertyName ?? binding.name).text : 'default';
  const found = file && exportsOf(file).named.get(name);
  return found?.kind === 'local' ? found.binding : undefined;
}

/** A variable or `this`, and the properties that are read from it, each with what is read from that in turn. */
type Reads = Map<string, Reads>;

const referencesIn = cached((source: ExtensionSource) =>
  cached((holder: ts.Node): Map<Binding | 'this', Reads> => {
    const roots = new Map<Binding | 'this', Reads>();
    const under = <Key>(reads: Map<Key, Reads> | undefined, key: Key): Reads | undefined =>
      reads && (reads.get(key) ?? reads.set(key, new Map()).get(key));
    const readsOf = (expression: ts.Node): Reads | undefined => {
      const node = bare(expression);
      if (node.kind === ts.SyntaxKind.ThisKeyword) return under(roots, 'this');
      if (ts.isPropertyAccessExpression(node)) return under(readsOf(node.expression), node.name.text);
      const written = ts.isIdentifier(node) && isReference(node) ? bindingOf(node) : undefined;
      const binding = written && declarationOf(source, written);
      return binding && under(roots, binding);
    };
    walk(holder, (node) => !ts.isTypeNode(node) && readsOf(node) === undefined);
    return roots;
  }),
);

const functionAt = (node: ts.Node, captured: Closure['captured'], self?: Value): Atom[] =>
  isFunctionNode(node) ? [{ kind: 'function', key: '', node, captured, self }] : [];

const withSelf = (atom: Atom, self: Value): Atom => (atom.kind === 'function' && !atom.self ? { ...atom, self } : atom);

function peekMember(owner: Obj, name: string): Atom[] {
  const method = findMethod(owner.instanceOf ?? owner, name, 'get', owner.definition !== undefined);
  const self = { atoms: [owner] };
  return method?.home.definition
    ? functionAt(method.node, method.home.definition.captured, self)
    : (owner.fields.get(name)?.atoms ?? []).map((atom) => withSelf(atom, self));
}

function peekVariable(m: Machine, binding: Binding | 'this', inside: Closure): readonly Atom[] {
  if (binding === 'this') return inside.self?.atoms ?? [];
  const held = inside.captured.get(binding) ?? m.world.statics.get(binding);
  if (!held) return functionAt(binding, inside.captured);
  return 'atoms' in held ? held.atoms : [held, ...(held.fields.get(BOXED)?.atoms ?? [])];
}

/** Adds the objects, boxes and functions that the references inside a function stand for. */
function addNamed(m: Machine, closure: Closure, named: Set<Atom>): void {
  const add = (atoms: readonly Atom[], reads: Reads): void => {
    for (const atom of atoms) {
      named.add(atom);
      if (atom.kind === 'object') for (const [name, further] of reads) add(peekMember(atom, name), further);
    }
  };
  for (const [binding, reads] of referencesIn(m.world.sourceOf(closure.node))(closure.node))
    add(peekVariable(m, binding, closure), reads);
}

/** What a callback refers to, and then what the functions among that do, for so many calls. */
function* namedBy(m: Machine, callback: Value, calls: number): Generator<Atom> {
  const seen = new Set<ts.Node>();
  let level = callback.atoms;
  for (let depth = 0; level.length > 0 && depth <= calls; depth++) {
    const named = new Set<Atom>();
    const unbound = level.flatMap((atom) =>
      atom.kind === 'native' && atom.holds ? atom.holds.atoms.map((part) => withSelf(part, atom.holds as Value)) : atom,
    );
    for (const closure of unbound)
      if (closure.kind === 'function' && seen.size < seen.add(closure.node).size) addNamed(m, closure, named);
    level = [...named];
    yield* level;
  }
}

function refersTo(m: Machine, callback: Value, holder: Obj, calls: number): boolean {
  for (const atom of namedBy(m, callback, calls))
    if (atom === holder || (atom.kind === 'unknown' && atom.holding === holder)) return true;
  return false;
}

export const emittersNamedBy = (m: Machine, listener: Atom): Obj[] =>
  [...namedBy(m, { atoms: [listener] }, 1)].filter(
    (atom): atom is Obj => atom.kind === 'object' && atom.tag === 'EventEmitter',
  );

export const touchesAtAll = (m: Machine, callback: Value, holder: Obj): boolean =>
  refersTo(m, callback, holder, Infinity);

const answers = cached((_: Obj) => new Map<Atom, boolean>());

/** Whether a callback refers to an object within a few calls. In a large extension, a few more lead from any listener to anything. */
export function touches(m: Machine, callback: Value, holder: Obj): boolean {
  const known = answers(holder);
  return callback.atoms.some((atom) => {
    if (!known.has(atom)) known.set(atom, refersTo(m, { atoms: [atom] }, holder, MAX_CALL_DEPTH));
    return known.get(atom);
  });
}

/** Whether a callback refers to a long-lived place in which this call has put a resolver. */
export const touchesKeeper = (m: Machine, callback: Value): boolean =>
  m.effort.keepers.some((keeper) => touches(m, callback, keeper));
