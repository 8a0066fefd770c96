import { ts } from 'ts-morph';
import { cached } from '../../index/cached.ts';
import { type Binding, bindingOf, isModuleLevel } from '../../index/scopes.ts';
import { bare, isFunctionNode, lastName } from '../../index/syntax.ts';
import { listOf } from '../machine/collections.ts';
import { mayThrowIfCaught } from '../machine/errors.ts';
import { BOXED, readField, writeField } from '../machine/heap.ts';
import type { Machine } from '../machine/machine.ts';
import { importModule, mayBeMissing, moduleObject, readModuleLevel } from '../objects/modules.ts';
import { readOwnGlobal } from '../objects/receivers.ts';
import { staticBox } from '../objects/statics.ts';
import { boxOf, makeClosure, readBox } from '../objects/variables.ts';
import { isBoolean } from '../values/logic.ts';
import { api, constant, DATA, idOf, LOST, native, soleString, UNDEFINED } from '../values/make.ts';
import type { Value } from '../values/value.ts';

export const variablePath = (binding: Binding): string =>
  `${isModuleLevel(binding) ? 'module' : 'local'}${idOf(binding)}`;

/** A local variable of one run is not that of another. */
export const isLocalPath = (path: string): boolean => path.startsWith('local');

/** Names a variable or a property path, so that what a guard has shown about it can be kept. */
export const pathOf = cached((node: ts.Node): string | undefined => {
  const inner = bare(node);
  if (inner.kind === ts.SyntaxKind.ThisKeyword) return 'this';
  if (ts.isIdentifier(inner)) {
    const binding = bindingOf(inner);
    return binding && variablePath(binding);
  }
  const name = lastName(inner);
  const parent = name !== undefined && pathOf((inner as ts.PropertyAccessExpression).expression);
  return parent ? `${parent}.${name}` : undefined;
});

export function knownAt(m: Machine, node: ts.Node): Value | undefined {
  const facts = m.frame.state?.facts;
  return facts?.size ? facts.get(pathOf(node) ?? '')?.value : undefined;
}

/** What is known of a part that is taken out of a value. Other data than the input may be the host's, and have changed. */
export function knownUnder(m: Machine, path: string | undefined, name: string | undefined): Value | undefined {
  const fact = m.frame.state?.facts.size && path && name ? m.frame.state.facts.get(`${path}.${name}`) : undefined;
  return fact?.fleeting || fact?.isOfInput ? fact.value : undefined;
}

/** After a write, what was known about a path and those below it no longer holds. Another path may be an alias. */
export function forgetPath(m: Machine, path: string | undefined, name?: string): void {
  const facts = m.frame.state?.facts;
  for (const key of facts?.size ? facts.keys() : []) {
    if (key === path || key.startsWith(`${path}.`) || (name && `${key}.`.includes(`.${name}.`))) facts?.delete(key);
  }
}

export const requireFunction = native('require', (m, { node, args }) => {
  const specifier = soleString(args[0]);
  if (mayBeMissing(m, specifier, node)) mayThrowIfCaught(m);
  return specifier === undefined ? LOST : importModule(m, specifier, node);
});

/** VS Code's Node has these, whether or not the one that runs toolflow does. */
const NEWER_GLOBALS = ['DisposableStack', 'AsyncDisposableStack'];

function readGlobal(m: Machine, node: ts.Identifier): Value {
  switch (node.text) {
    case 'undefined':
      return UNDEFINED;
    case 'Infinity':
      return constant(Infinity);
    case 'require':
      return requireFunction;
    case 'module':
      return moduleObject(m, node.getSourceFile());
    case 'exports':
      return m.read(moduleObject(m, node.getSourceFile()), 'exports', node);
    case 'arguments':
      return listOf(m, node, m.frame.args);
    default:
      return node.text in globalThis || NEWER_GLOBALS.includes(node.text)
        ? api(node.text)
        : (readOwnGlobal(m, node.text, node) ?? DATA);
  }
}

function readBinding(m: Machine, binding: Binding, node: ts.Node): Value {
  const local = m.frame.state?.variables.get(binding);
  if (local) return local;
  const known = knownAt(m, node);
  if (known) return known;
  if (isModuleLevel(binding)) return readModuleLevel(m, binding);
  if (isFunctionNode(binding)) return makeClosure(m, binding);
  const box = boxOf(m, binding);
  if (box) return readBox(m, box);
  const isHoisted = m.frame.parent && ts.findAncestor(binding, isFunctionNode) === m.frame.node;
  return isHoisted ? UNDEFINED : (readField(m, staticBox(m, binding), BOXED) ?? LOST);
}

export function readIdentifier(m: Machine, node: ts.Identifier): Value {
  const binding = bindingOf(node);
  return binding ? readBinding(m, binding, node) : readGlobal(m, node);
}

export function writeIdentifier(m: Machine, node: ts.Identifier, value: Value): void {
  const binding = bindingOf(node);
  const { state, parent, node: running } = m.frame;
  if (!binding || !state) return;
  const path = pathOf(node) as string;
  forgetPath(m, path);
  const box = isModuleLevel(binding) ? staticBox(m, binding) : boxOf(m, binding);
  if (!box && (state.variables.has(binding) || (parent && ts.findAncestor(binding, isFunctionNode) === running))) {
    state.variables.set(binding, value);
    return;
  }
  writeField(m, box ?? staticBox(m, binding), BOXED, value, UNDEFINED);
  state.facts.set(path, { value, fleeting: true, isFlag: isModuleLevel(binding) && isBoolean(value) });
}
