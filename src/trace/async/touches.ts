// Picks the few standing listeners that are worth running for a stored resolver. It looks at values and runs nothing.
// A listener that it passes over leaves the promise unresolved, so a miss costs precision and never hides a wait.
import { ts } from 'ts-morph';
import { exportsOf } from '../../index/exports.ts';
import { type Binding, bindingOf } from '../../index/scopes.ts';
import { bare, isFunctionNode, isReference, walk } from '../../index/syntax.ts';
import { BOXED } from '../machine/heap.ts';
import type { Machine } from '../machine/machine.ts';
import { findMethod } from '../objects/class-members.ts';
import type { Atom, Closure, Obj, Value } from '../values/value.ts';

const MAX_CALL_DEPTH = 3;

function declarationOf(m: Machine, binding: Binding): Binding | undefined {
  const specifier = ts.findAncestor(binding, ts.isImportDeclaration)?.moduleSpecifier;
  if (!specifier || !ts.isStringLiteral(specifier)) return binding;
  const file = m.world.sourceOf(binding).resolveImport(specifier.text, binding.getSourceFile());
  const name = ts.isImportSpecifier(binding) ? (binding.propertyName ?? binding.name).text : 'default';
  const found = file && exportsOf(file).named.get(name);
  return found?.kind === 'local' ? found.binding : undefined;
}

const functionAt = (node: ts.Node, captured: Closure['captured'], self?: Value): Atom[] =>
  isFunctionNode(node) ? [{ kind: 'function', key: '', node, captured, self }] : [];

/** The objects, boxes and functions that a reference inside a function stands for. */
function peek(m: Machine, expression: ts.Node, inside: Closure): readonly Atom[] {
  const node = bare(expression);
  if (node.kind === ts.SyntaxKind.ThisKeyword) return inside.self?.atoms ?? [];
  if (ts.isPropertyAccessExpression(node))
    return peek(m, node.expression, inside).flatMap((owner) => {
      if (owner.kind !== 'object') return [];
      const method = findMethod(owner.instanceOf ?? owner, node.name.text, 'get', owner.definition !== undefined);
      const self = { atoms: [owner] };
      return method?.home.definition
        ? functionAt(method.node, method.home.definition.captured, self)
        : (owner.fields.get(node.name.text)?.atoms ?? []).map((atom) => withSelf(atom, self));
    });
  const written = ts.isIdentifier(node) && isReference(node) ? bindingOf(node) : undefined;
  const binding = written && declarationOf(m, written);
  const held = binding && (inside.captured.get(binding) ?? m.world.statics.get(binding));
  if (!held) return binding ? functionAt(binding, inside.captured) : [];
  return 'atoms' in held ? held.atoms : [held, ...(held.fields.get(BOXED)?.atoms ?? [])];
}

const withSelf = (atom: Atom, self: Value): Atom => (atom.kind === 'function' && !atom.self ? { ...atom, self } : atom);

/** Whether a callback, or a function that it names, refers to an object. */
export function touches(m: Machine, callback: Value, holder: Obj): boolean {
  const seen = new Set<ts.Node>();
  let level = callback.atoms;
  for (let depth = 0; depth <= MAX_CALL_DEPTH; depth++) {
    const named: Atom[] = [];
    const unbound = level.flatMap((atom) =>
      atom.kind === 'native' && atom.holds ? atom.holds.atoms.map((part) => withSelf(part, atom.holds as Value)) : atom,
    );
    for (const closure of unbound) {
      if (closure.kind !== 'function' || seen.has(closure.node)) continue;
      seen.add(closure.node);
      walk(closure.node, (node) => {
        named.push(...peek(m, node, closure));
        return !ts.isTypeNode(node);
      });
    }
    if (named.includes(holder)) return true;
    level = named;
  }
  return false;
}
