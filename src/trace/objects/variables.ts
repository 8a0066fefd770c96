import { ts } from 'ts-morph';
import { cached } from '../../index/cached.ts';
import { freeBindings, isShared, localWrites } from '../../index/captures.ts';
import { type Binding, bindingOf } from '../../index/scopes.ts';
import {
  bare,
  enclosingFunction,
  type FunctionNode,
  isAssignment,
  isIncrement,
  isLiteral,
  someNode,
} from '../../index/syntax.ts';
import { allocate, BOXED, changed, isLongLived, readField } from '../machine/heap.ts';
import type { Machine } from '../machine/machine.ts';
import { join } from '../values/join.ts';
import { idOf, LOST, only, SOME_DATA, tick, UNDEFINED } from '../values/make.ts';
import type { Captured, Closure, Obj, Value } from '../values/value.ts';

const NOTHING_CAPTURED: Captured = new Map();

function newBox(m: Machine, binding: Binding): Obj {
  const box = allocate(m, binding);
  m.frame.boxes ??= new Map();
  m.frame.boxes.set(binding, box);
  return box;
}

const isDeclaredIn = (binding: Binding, holder: ts.Node): boolean =>
  ts.findAncestor(binding.parent, ts.isFunctionLike) === holder;

/** The box of a shared variable, if the current function has or declares it. */
export function boxOf(m: Machine, binding: Binding): Obj | undefined {
  const box = m.frame.boxes?.get(binding);
  const isOwn = !box && m.frame.parent && isShared(binding) && isDeclaredIn(binding, m.frame.node);
  return isOwn ? newBox(m, binding) : box;
}

export function declareLocal(m: Machine, binding: Binding, value: Value): void {
  if (!isShared(binding)) {
    m.frame.state?.variables.set(binding, value);
    return;
  }
  // A closure may have taken the box before the declaration ran. A second run, in a loop, gets a new one.
  const early = m.frame.boxes?.get(binding);
  const box = early && !early.fields.has(BOXED) ? early : newBox(m, binding);
  box.fields.set(BOXED, value);
  if (box === early) changed(m, box, BOXED);
}

const { PlusToken, MinusToken, PlusEqualsToken, MinusEqualsToken } = ts.SyntaxKind;
const SUMS = [PlusToken, MinusToken, PlusEqualsToken, MinusEqualsToken];
const isSum = (node: ts.Node): boolean => ts.isBinaryExpression(node) && SUMS.includes(node.operatorToken.kind);

/** An assignment further down in the function that has started this callback, and has not come to its end. */
const isStillToCome = ({ frame }: Machine, box: Obj, write: ts.Node): boolean =>
  write.pos >= frame.node.end &&
  enclosingFunction(write) === enclosingFunction(box.site) &&
  frame.parent?.node === enclosingFunction(write) &&
  frame.parent?.state !== undefined &&
  frame.calledAt !== undefined &&
  frame.calledAt.end <= write.pos;

/** A callback is traced before code that can run first, so it must allow for what that code assigns. */
function withLaterWrites(m: Machine, box: Obj, value: Value): Value {
  let result = value;
  for (const write of localWrites(box.site as Binding)) {
    // Another run of this same callback can have counted first.
    const counts = isIncrement(write) || isSum(write) || (isAssignment(write) && isSum(bare(write.right)));
    if (!counts && write.pos >= m.frame.node.pos && write.end <= m.frame.node.end) continue;
    const right =
      isAssignment(write) && write.operatorToken.kind === ts.SyntaxKind.EqualsToken ? bare(write.right) : undefined;
    if (right && isLiteral(right)) result = join(result, m.evaluate(right));
    else if (value.atoms.every(({ kind }) => kind === 'constant') || isStillToCome(m, box, write))
      result = join(result, right ? LOST : SOME_DATA);
  }
  return result;
}

/** A generator's body runs only when it is iterated over. */
const isPutOff = ({ frame }: Machine, box: Obj): boolean =>
  frame.closure?.node.asteriskToken !== undefined && box.id < frame.id;

export function readBox(m: Machine, box: Obj): Value {
  const value = readField(m, box, BOXED);
  if ((box.id > m.suspendedAt && !isPutOff(m, box)) || box.lasting !== undefined) return value ?? UNDEFINED;
  return value ? withLaterWrites(m, box, value) : LOST;
}

/** For a variable that closures of the set-up share, the functions that they have been given beside it. */
const surroundings = new WeakMap<Obj, Captured>();

/** Of those, the ones that some code names. They tell the closures of one factory apart. */
export function functionsAround(box: Obj, code: ts.Node): Captured {
  const isNamed = (binding: Binding): boolean =>
    someNode(code, (node) => ts.isIdentifier(node) && bindingOf(node) === binding);
  return new Map(
    [...(surroundings.get(box) ?? [])].filter(
      ([binding, held]) => 'atoms' in held && held.atoms.every(({ kind }) => kind === 'function') && isNamed(binding),
    ),
  );
}

/** What a function or class takes along from the current one. What is missing here is worked out on first use. */
export function capture(m: Machine, node: ts.Node): Captured {
  const bindings = freeBindings(node);
  if (bindings.length === 0) return NOTHING_CAPTURED;
  const captured: Captured = new Map();
  for (const binding of bindings) {
    const held = boxOf(m, binding) ?? m.frame.state?.variables.get(binding);
    if (held) captured.set(binding, held);
  }
  if (m.run.lasting !== undefined)
    for (const box of captured.values())
      if (!('atoms' in box)) surroundings.set(box, new Map([...(surroundings.get(box) ?? []), ...captured]));
  return captured;
}

const completedCollections = new WeakSet<Obj>();

/** A constant that a closure keeps has no box to be read, yet the collection in it is long-lived state too. */
function completeCaptured(m: Machine, binding: Binding, held: Value): void {
  const list = held.atoms[0];
  if (list?.kind !== 'object' || !list.contents?.entries.length || !isLongLived(m, list)) return;
  if (list.tag === 'EventEmitter' || !ts.isVariableDeclaration(binding) || completedCollections.has(list)) return;
  completedCollections.add(list);
  m.complete(allocate(m, binding, { fields: new Map([[BOXED, held]]) }), BOXED);
}

export function adopt(m: Machine, captured: Captured): void {
  const { frame } = m;
  for (const [binding, held] of captured) {
    if ('atoms' in held) {
      frame.state?.variables.set(binding, held);
      completeCaptured(m, binding, held);
    } else frame.boxes = (frame.boxes ?? new Map<Binding, Obj>()).set(binding, held);
  }
}

export const usesThis = cached((node: ts.Node): boolean =>
  someNode(node, ({ kind }) => kind === ts.SyntaxKind.ThisKeyword || kind === ts.SyntaxKind.SuperKeyword),
);

export function closureOf(node: FunctionNode, captured: Captured, home?: Obj, self?: Value): Value {
  const key = captured.size > 0 || self ? `f${tick()}` : `f${idOf(node)}`;
  return only({ kind: 'function', key, node, captured, home, self });
}

/** A method as its class gives it: with its decorators, if it has any. */
export function methodOf(node: FunctionNode, home: Obj): Value {
  const method = closureOf(node, home.definition?.captured ?? NOTHING_CAPTURED, home);
  const isDecorated = node.modifiers?.[0]?.kind === ts.SyntaxKind.Decorator;
  return isDecorated ? only({ ...(method.atoms[0] as Closure), isDecorated }) : method;
}

export function makeClosure(m: Machine, node: FunctionNode): Value {
  const takesThis = ts.isArrowFunction(node) && usesThis(node);
  return closureOf(node, capture(m, node), takesThis ? m.frame.home : undefined, takesThis ? m.frame.self : undefined);
}

export const topLevelFunction = cached((node: FunctionNode): Value => closureOf(node, NOTHING_CAPTURED));
