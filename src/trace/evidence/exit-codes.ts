// Says what becomes of the exit code that a listener or a callback is given.

import { ts } from 'ts-morph';
import { isInTest, isOnlyLogged, referencesTo, statementOf } from '../../index/references.ts';
import { type Binding, bindingOf } from '../../index/scopes.ts';
import { bare, declaredName, enclosingFunction, userOf } from '../../index/syntax.ts';
import type { EffectStep } from '../../model/flow.ts';
import { resultUse } from '../export/forwards.ts';
import { atomsOf } from '../values/make.ts';
import type { Atom, Value } from '../values/value.ts';

export type CodeUse = NonNullable<EffectStep['exitCode']>;

export const strongest = (uses: CodeUse[]): CodeUse =>
  uses.includes('read') ? 'read' : uses.includes('resolved') ? 'resolved' : 'ignored';

/** The code is the value of the promise that `site` makes. */
export function useOfPromised(site: ts.Node): CodeUse {
  const use = resultUse(site);
  return use === 'dropped' ? 'ignored' : use === 'returned' ? 'resolved' : 'read';
}

/** The `new Promise` whose `resolve` a call runs. */
function promiseResolvedBy({ expression }: ts.CallExpression): ts.Node | undefined {
  const callee = bare(expression);
  const parameter = ts.isIdentifier(callee) ? bindingOf(callee) : undefined;
  const executor = parameter && enclosingFunction(parameter);
  if (!executor || executor.parameters[0] !== parameter) return undefined;
  const maker = userOf(executor);
  return ts.isNewExpression(maker) && maker.expression.getText() === 'Promise' ? maker : undefined;
}

function useAt(reference: ts.Node): CodeUse {
  if (isOnlyLogged(reference)) return 'ignored';
  const statement = statementOf(reference);
  const call = ts.findAncestor(reference, (node) => (node === statement ? 'quit' : ts.isCallExpression(node)));
  const promise = call && ts.isCallExpression(call) && !isInTest(reference) ? promiseResolvedBy(call) : undefined;
  return promise ? useOfPromised(promise) : 'read';
}

/** `property` names the code within the parameter, where that is an event. */
function useOfParameter(parameter: ts.ParameterDeclaration, property?: string): CodeUse {
  const usesOf = (binding: Binding): CodeUse[] => referencesTo(binding).map(useAt);
  const { name } = parameter;
  if (!ts.isIdentifier(name)) {
    if (!property || !ts.isObjectBindingPattern(name)) return 'read';
    const taken = name.elements.filter((one) => (one.propertyName?.getText() ?? declaredName(one)) === property);
    return strongest(taken.flatMap(usesOf));
  }
  const isOtherProperty = (use: ts.Node): boolean =>
    property !== undefined && ts.isPropertyAccessExpression(use) && use.name.text !== property;
  return strongest(
    referencesTo(parameter)
      .filter((reference) => !isOtherProperty(userOf(reference)))
      .map(useAt),
  );
}

/** `site` is the call that adds the listener. */
export function useOfCode({ atoms }: Value, site: ts.Node, property?: string): CodeUse {
  const useBy = (atom: Atom): CodeUse => {
    if (atom.kind === 'function') {
      const [parameter] = atom.node.parameters;
      return parameter ? useOfParameter(parameter, property) : 'ignored';
    }
    if (atom.kind !== 'native') return 'read';
    if (atom.settles) return atom.name === 'resolve' ? useOfPromised(atom.settles.cell.site) : 'read';
    // `events.once` adds a listener of the tracer's own, and gives the promise at the same place.
    return atom.name === 'listener' ? useOfPromised(site) : 'read';
  };
  return strongest(atoms.map(useBy));
}

export function noteOutputRead(value: Value): void {
  for (const { tag, actions = [] } of atomsOf(value, 'object'))
    for (const { effect } of tag === 'Process' ? actions : []) if (effect) effect.outputUnread = undefined;
}
