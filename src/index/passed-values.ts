// Where the value of a parameter comes from, in code that has not been traced.
import { ts } from 'ts-morph';
import type { ExtensionSource } from '../source/extension-source.ts';
import { cached } from './cached.ts';
import { indexOf } from './code-index.ts';
import { ownName } from './names.ts';
import { mayHoldFunction } from './package-uses.ts';
import { bindingOf, isModuleLevel } from './scopes.ts';
import { bare, lastName, userOf } from './syntax.ts';
import { typesOf } from './types.ts';
import { isListMethod, partsCarriedBy } from './uses-by-name.ts';

/** What the calls of a named function or of a class pass for a parameter. */
export const argumentsFor = cached((source: ExtensionSource) =>
  cached((parameter: ts.ParameterDeclaration): ts.Expression[] => {
    const wrapper = parameter.parent;
    const name = ownName(ts.isConstructorDeclaration(wrapper) ? wrapper.parent : wrapper);
    const position = wrapper.parameters.indexOf(parameter);
    return ((name && indexOf(source).calls.get(name)) || [])
      .filter((call) => typesOf(source).runs(call, wrapper))
      .flatMap((call) => call.arguments?.slice(position, parameter.dotDotDotToken ? undefined : position + 1) ?? []);
  }),
);

/** `list` for the callback in `list.forEach(callback)`. */
function listVisitedBy(callback: ts.Node): ts.Expression | undefined {
  const call = userOf(callback);
  if (!ts.isCallExpression(call) || !call.arguments[0] || bare(call.arguments[0]) !== callback) return undefined;
  const callee = bare(call.expression);
  return ts.isPropertyAccessExpression(callee) && isListMethod(callee.name.text) ? callee.expression : undefined;
}

/** The lists whose elements a function is called with, whether it is written in the call or named there. */
export const listsFor = cached((source: ExtensionSource) =>
  cached((visitor: ts.Node): ts.Expression[] => {
    const named = (indexOf(source).mentions.get(ownName(visitor) ?? '') ?? []).filter(
      (use) => listVisitedBy(use) && typesOf(source).runs(use, visitor),
    );
    return [visitor, ...named].flatMap((callback) => listVisitedBy(callback) ?? []);
  }),
);

/** The expression that a local variable takes its value, or its elements, from. */
function sourceOfLocal(binding: ts.Node): ts.Node | undefined {
  if (!ts.isVariableDeclaration(binding) || isModuleLevel(binding)) return undefined;
  const statement = binding.parent.parent;
  return ts.isForOfStatement(statement) ? statement.expression : binding.initializer;
}

/** A parameter, or a part of it that `read` takes: a property by its `name`, or else an element. */
export interface Carried {
  parameter: ts.ParameterDeclaration;
  read?: ts.Node;
  name?: string;
}

function carriedAt(node: ts.Node): Carried[] {
  if (ts.isParameter(node)) return [{ parameter: node }];
  if (ts.isBindingElement(node) && ts.isParameter(node.parent.parent)) {
    const name = ts.isObjectBindingPattern(node.parent) ? lastName(node.propertyName ?? node.name) : undefined;
    return [{ parameter: node.parent.parent, read: node.name, name }];
  }
  const owner = ts.isPropertyAccessExpression(node) ? bare(node.expression) : undefined;
  const parameter = owner && ts.isIdentifier(owner) ? bindingOf(owner) : undefined;
  return parameter && ts.isParameter(parameter) ? [{ parameter, read: node, name: lastName(node) }] : [];
}

/** The parameters whose values an expression is or holds, also by way of local variables. */
export const parametersIn = cached((expression: ts.Node): Carried[] => {
  const nodes = new Set([bare(expression)]);
  for (const node of nodes) {
    const next = ts.isIdentifier(node) ? bindingOf(node) : sourceOfLocal(node);
    for (const part of next ? [next] : partsCarriedBy(node)) nodes.add(bare(part));
  }
  return [...nodes].flatMap(carriedAt);
});

/** Where a parameter has no type, only the callers tell whether it is a function. */
export const takesFunction = cached((source: ExtensionSource) =>
  cached((first: ts.ParameterDeclaration): boolean => {
    const parameters = new Set([first]);
    for (const parameter of parameters) {
      for (const given of [...argumentsFor(source)(parameter), ...listsFor(source)(parameter.parent)]) {
        if (mayHoldFunction(source, given)) return true;
        for (const { parameter: next, read } of parametersIn(given))
          if (typesOf(source).shape(read ?? next.name) === 'untyped') parameters.add(next);
      }
    }
    return false;
  }),
);
