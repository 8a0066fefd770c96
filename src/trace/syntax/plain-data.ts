// Data that is not known, such as a parsed text, holds no code of the extension's until some is put into it.

import { ts } from 'ts-morph';
import { unnamedWriteTo } from '../../index/aliases.ts';
import { cached } from '../../index/cached.ts';
import { writeTo } from '../../index/captures.ts';
import { bindingOf } from '../../index/scopes.ts';
import { bare, type CallNode, type FunctionNode, isCallNode, walk } from '../../index/syntax.ts';
import { anyNumberOf, collection } from '../machine/collections.ts';
import type { Call, Machine } from '../machine/machine.ts';
import { join, joinAll } from '../values/join.ts';
import { atomsOf, DATA, isWork, SOME_DATA, TRUTHY_DATA } from '../values/make.ts';
import type { Value } from '../values/value.ts';
import { forgetPath, pathOf } from './references.ts';

const PLAIN = [DATA, SOME_DATA, TRUTHY_DATA].flatMap(({ atoms }) => atoms.map(({ key }) => key));
const ADDERS = ['push', 'unshift', 'splice'];
const REMOVERS = ['pop', 'shift'];
const RESIZERS = ['add', 'set', 'delete', 'clear'];

/** From here on, a local variable that holds such data can also be an object with what was put in. */
export function keepInData(m: Machine, holder: ts.Node, added: Value, make: () => Value): void {
  const name = bare(holder);
  const binding = added.atoms.some(isWork) && ts.isIdentifier(name) ? bindingOf(name) : undefined;
  const variables = m.frame.state?.variables;
  const old = binding && variables?.get(binding);
  if (binding && old?.atoms.some(({ key }) => PLAIN.includes(key))) variables?.set(binding, join(old, make()));
}

/** A call that changes a list or a record ends what tests have shown about it. */
export function noteChangingCall(m: Machine, access: ts.AccessExpression, name: string, { node, args }: Call): void {
  if (RESIZERS.includes(name)) forgetPath(m, undefined, 'size');
  if (ADDERS.includes(name) || REMOVERS.includes(name)) {
    const added = joinAll(args);
    keepInData(m, access.expression, added, () => collection(m, node, anyNumberOf(added)));
    // Another name may be of the same list.
    forgetPath(m, undefined, 'length');
  } else if (
    m.frame.state?.facts.size &&
    isCallNode(node) &&
    node.arguments?.[0] &&
    unnamedWriteTo(bare(node.arguments[0]))
  ) {
    forgetPath(m, pathOf(node.arguments[0]));
  }
}

/** The properties that a function assigns to on each of its parameters. */
const assignedOnParameters = cached(({ parameters, body }: FunctionNode): string[][] => {
  const names = parameters.map((): string[] => []);
  if (body && parameters.length > 0)
    walk(body, (node) => {
      if (!ts.isPropertyAccessExpression(node) || !writeTo(node)) return true;
      const holder = bare(node.expression);
      const binding = ts.isIdentifier(holder) ? bindingOf(holder) : undefined;
      if (binding && ts.isParameter(binding)) names[parameters.indexOf(binding)]?.push(node.name.text);
      return true;
    });
  return names;
});

/** Writes to such data are not kept, so a helper that makes one ends what tests have shown about that property. */
export function forgetWrittenBy(m: Machine, callee: Value, node: CallNode): void {
  for (const closure of m.frame.state?.facts.size ? atomsOf(callee, 'function') : [])
    assignedOnParameters(closure.node).forEach((names, position) => {
      const given = node.arguments?.[position];
      const path = given && pathOf(given);
      for (const name of path ? names : []) forgetPath(m, `${path}.${name}`);
    });
}
