// What a call that has not been traced is given, worked out at its place.

import { ts } from 'ts-morph';
import { cached } from '../../index/cached.ts';
import { ownName } from '../../index/names.ts';
import { argumentsFor, type Carried, listsFor, parametersIn, takesFunction } from '../../index/passed-values.ts';
import { bindingOf } from '../../index/scopes.ts';
import { bare, type CallNode, contains, isFunctionNode, walk } from '../../index/syntax.ts';
import { typesOf } from '../../index/types.ts';
import { elementOf } from '../machine/collections.ts';
import { BUDGET } from '../machine/limits.ts';
import type { Machine } from '../machine/machine.ts';
import { evaluateInPlace } from '../objects/statics.ts';
import { joinAll, mapAtoms } from '../values/join.ts';
import { isLost, NEVER, only } from '../values/make.ts';
import type { Value } from '../values/value.ts';
import { isFunction } from './holding.ts';

/** Through how many wrappers a value is followed that no caller shows to be a function. */
const MAX_FOR_OBJECTS = 2;

/** What has been found for each parameter on the way. Wrappers can call each other in a circle. */
type Seen = Map<ts.ParameterDeclaration, Value>;

function isFollowed(m: Machine, parameter: ts.ParameterDeclaration, depth: number): boolean {
  const source = m.world.sourceOf(parameter);
  const types = typesOf(source);
  const shape = types.shape(parameter.name);
  if (shape === 'function' || types.elementShape(parameter.name) === 'function' || types.hasCallback(parameter.name))
    return true;
  if (depth < MAX_FOR_OBJECTS && types.hasOwnMethod(parameter.name)) return true;
  // A type that cannot be read may be a package's object.
  if (shape === 'untyped' && parameter.type !== undefined && depth < MAX_FOR_OBJECTS) return true;
  return (shape === 'untyped' || types.elementShape(parameter.name) === 'untyped') && takesFunction(source)(parameter);
}

/** A function stands for itself: it was passed for a rest parameter, or for one that the list holds. */
const elementsOf = (lists: Value): Value =>
  mapAtoms(lists, (atom) =>
    atom.kind === 'object' && atom.contents
      ? elementOf(atom.contents)
      : isFunction(atom) || isLost(atom)
        ? only(atom)
        : NEVER,
  );

/** A function that comes in as a parameter is whatever the callers pass, or the lists hold that it is called over. */
export function passedFor(
  m: Machine,
  parameter: ts.ParameterDeclaration,
  depth = 0,
  seen: Seen = new Map(),
): Value | undefined {
  if (seen.has(parameter)) return seen.get(parameter);
  if (!isFollowed(m, parameter, depth)) return undefined;
  const source = m.world.sourceOf(parameter);
  const [given, lists] = [argumentsFor(source)(parameter), listsFor(source)(parameter.parent)];
  if (given.length + lists.length === 0 && !ownName(parameter.parent)) return undefined;
  const at = (part: ts.Expression): Value => argumentAt(m, part, depth + 1, seen);
  seen.set(parameter, NEVER);
  const passed = joinAll([...given.map(at), ...lists.map(at).map(elementsOf)]);
  seen.set(parameter, passed);
  return passed;
}

function passedAs(m: Machine, { parameter, read, name }: Carried, seen: Seen): Value {
  const shape = read && typesOf(m.world.sourceOf(read)).shape(read);
  if (shape === 'other' || shape === 'promise') return NEVER;
  const whole = passedFor(m, parameter, MAX_FOR_OBJECTS, seen) ?? NEVER;
  if (!read || whole.atoms.length === 0) return whole;
  return name === undefined ? elementsOf(whole) : m.read(whole, name, read);
}

/** An argument that holds a parameter, as `{ job }` does, also stands for the functions that are passed for that. */
export function argumentAt(m: Machine, part: ts.Expression, depth = 0, seen: Seen = new Map()): Value {
  const value = evaluateInPlace(m, ts.isSpreadElement(part) ? part.expression : part, { budget: BUDGET.write });
  const name = bare(part);
  const binding = ts.isIdentifier(name) ? bindingOf(name) : undefined;
  if (binding && ts.isParameter(binding))
    return (value.atoms.some(isLost) ? passedFor(m, binding, depth, seen) : undefined) ?? value;
  return joinAll([value, ...parametersIn(part).map((one) => passedAs(m, one, seen))]);
}

export const argumentsAt = (m: Machine, call: CallNode): Value[] =>
  (call.arguments ?? []).map((part) => argumentAt(m, part));

/** The parameters of the functions around it that a function calls. */
const calledFromAround = cached((inner: ts.Node): ts.ParameterDeclaration[] => {
  const found = new Set<ts.ParameterDeclaration>();
  walk(inner, (node) => {
    const callee = ts.isCallExpression(node) ? bare(node.expression) : undefined;
    const binding = callee && ts.isIdentifier(callee) ? bindingOf(callee) : undefined;
    if (binding && ts.isParameter(binding) && !contains(inner, binding)) found.add(binding);
    return true;
  });
  return [...found];
});

/** With the arguments, what the callers of a wrapper pass for `job` in `line.add(() => job())`. */
export const handedAt = (m: Machine, call: ts.CallExpression): Value[] => [
  ...argumentsAt(m, call),
  ...call.arguments
    .filter(isFunctionNode)
    .flatMap(calledFromAround)
    .flatMap((parameter) => passedFor(m, parameter) ?? []),
];
