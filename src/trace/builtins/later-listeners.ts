// A command can add a listener after activation. That matters where the event lets its listeners hold up the call.

import { ts } from 'ts-morph';
import { cached } from '../../index/cached.ts';
import { indexOf } from '../../index/code-index.ts';
import { bindingOf } from '../../index/scopes.ts';
import { bare, type CallNode, userOf } from '../../index/syntax.ts';
import { BUDGET } from '../machine/limits.ts';
import type { Machine } from '../machine/machine.ts';
import { receiverAt } from '../objects/receivers.ts';
import { evaluateInPlace } from '../objects/statics.ts';
import { atomsOf, isCallable } from '../values/make.ts';
import type { Obj, Value } from '../values/value.ts';

/** For `event.name(…)`, the call that is given the function whose parameter `event` is. */
function subscriptionAround({ expression }: CallNode): ts.CallExpression | undefined {
  const event = bare(ts.isPropertyAccessExpression(expression) ? expression.expression : expression);
  const binding = ts.isIdentifier(event) ? bindingOf(event) : undefined;
  const parameter = binding && ts.isBindingElement(binding) ? ts.walkUpBindingElementsAndPatterns(binding) : binding;
  const user = parameter && ts.isParameter(parameter) ? userOf(parameter.parent) : undefined;
  return user && ts.isCallExpression(user) ? user : undefined;
}

function subscribesTo(m: Machine, { expression }: ts.CallExpression, emitter: Obj): boolean {
  return atomsOf(receiverAt(m, expression), 'native').some(({ holds }) => holds?.atoms.includes(emitter));
}

const functionsOf = ({ fields }: Obj): string[] =>
  [...fields].flatMap(([name, { atoms }]) => (atoms.some(isCallable) ? name : []));

const searched = cached((_: Obj) => new Set<string>());

/** Makes the subscriptions that activation did not come to, and whose listeners call one of the event's functions. */
export function addLaterListeners(m: Machine, emitter: Obj, args: Value[], node: ts.Node): void {
  for (const name of args.flatMap((value) => atomsOf(value, 'object')).flatMap(functionsOf)) {
    if (searched(emitter).has(name)) continue;
    searched(emitter).add(name);
    for (const call of new Set(indexOf(m.world.sourceOf(node)).calls.get(name)?.map(subscriptionAround)))
      if (call && !m.world.activated.has(call) && subscribesTo(m, call, emitter))
        evaluateInPlace(m, call, { budget: BUDGET.write });
  }
}
