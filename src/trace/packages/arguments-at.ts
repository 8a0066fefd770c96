// What a call that has not been traced is given, worked out at its place.

import { ts } from 'ts-morph';
import { cached } from '../../index/cached.ts';
import { indexOf } from '../../index/code-index.ts';
import { ownName } from '../../index/names.ts';
import { mayHoldFunction } from '../../index/package-uses.ts';
import { bindingOf } from '../../index/scopes.ts';
import { bare, contains, isFunctionNode, walk } from '../../index/syntax.ts';
import { typesOf } from '../../index/types.ts';
import type { ExtensionSource } from '../../source/extension-source.ts';
import { BUDGET } from '../machine/limits.ts';
import type { Machine } from '../machine/machine.ts';
import { evaluateInPlace } from '../objects/statics.ts';
import { joinAll } from '../values/join.ts';
import { isLost } from '../values/make.ts';
import type { Value } from '../values/value.ts';

const MAX_WRAPPERS = 4;
const MAX_FOR_OBJECTS = 2;

const argumentsFor = cached((source: ExtensionSource) =>
  cached((parameter: ts.ParameterDeclaration): ts.Expression[] => {
    const wrapper = parameter.parent;
    return (indexOf(source).calls.get(ownName(wrapper) as string) ?? [])
      .filter((call) => typesOf(source).runs(call, wrapper))
      .flatMap((call) => call.arguments?.[wrapper.parameters.indexOf(parameter)] ?? []);
  }),
);

/** Where a parameter has no type, only the callers tell whether it is a function. */
const takesFunction = cached((source: ExtensionSource) =>
  cached((first: ts.ParameterDeclaration): boolean => {
    const parameters = new Set([first]);
    for (const parameter of parameters) {
      for (const given of argumentsFor(source)(parameter)) {
        if (mayHoldFunction(source, given)) return true;
        const binding = ts.isIdentifier(given) ? bindingOf(given) : undefined;
        if (binding && ts.isParameter(binding) && parameters.size < MAX_WRAPPERS) parameters.add(binding);
      }
    }
    return false;
  }),
);

/** A function that comes in as a parameter is whatever the callers of the wrapper pass. */
export function passedFor(m: Machine, parameter: ts.ParameterDeclaration, depth: number): Value | undefined {
  const source = m.world.sourceOf(parameter);
  const shape = typesOf(source).shape(parameter.name);
  if (!ownName(parameter.parent) || (shape !== 'function' && shape !== 'untyped')) return undefined;
  // A type that cannot be read may be a package's object.
  const isFollowed = shape === 'function' || (parameter.type !== undefined && depth < MAX_FOR_OBJECTS);
  if (!isFollowed && !takesFunction(source)(parameter)) return undefined;
  return joinAll(argumentsFor(source)(parameter).map((given) => argumentAt(m, given, depth + 1)));
}

export function argumentAt(m: Machine, part: ts.Expression, depth = 0): Value {
  const value = evaluateInPlace(m, ts.isSpreadElement(part) ? part.expression : part, { budget: BUDGET.write });
  const name = bare(part);
  const parameter = value.atoms.some(isLost) && ts.isIdentifier(name) ? bindingOf(name) : undefined;
  if (!parameter || !ts.isParameter(parameter) || depth >= MAX_WRAPPERS) return value;
  return passedFor(m, parameter, depth) ?? value;
}

export const argumentsAt = (m: Machine, call: ts.CallExpression): Value[] =>
  call.arguments.map((part) => argumentAt(m, part));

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
    .flatMap((parameter) => passedFor(m, parameter, 0) ?? []),
];
