import { ts } from 'ts-morph';
import { bare, isCallNode, userOf } from '../../index/syntax.ts';
import { typesOf } from '../../index/types.ts';
import { argumentNode } from '../builtins/table.ts';
import type { Call, Machine } from '../machine/machine.ts';
import { atomsOf, isLost, LOST, SOME_OBJECT, UNDEFINED } from '../values/make.ts';
import type { Value } from '../values/value.ts';

/** An injector works at once. A method that gives a promise of its own making does more, and is followed as code. */
function takesTime(m: Machine, name: string, { node, self }: Call): boolean {
  const types = typesOf(m.world.sourceOf(node));
  // What `invokeFunction` gives is its callback's result, which can well be a promise.
  if (name !== 'invokeFunction' && (ts.isAwaitExpression(userOf(node)) || types.shape(node) === 'promise')) return true;
  const access = isCallNode(node) ? bare(node.expression) : node;
  const origin = self.atoms.some(isLost) && ts.isPropertyAccessExpression(access) ? types.member(access) : undefined;
  const holders = [
    ...atomsOf(self, 'object').map(({ instanceOf, site }) => instanceOf?.site ?? site),
    ...(origin?.kind === 'project' ? origin.implementers : []),
  ];
  return holders.some(
    (holder) =>
      (ts.isClassLike(holder) || ts.isObjectLiteralExpression(holder)) &&
      typesOf(m.world.sourceOf(holder)).givesPromise(holder, name),
  );
}

/**
 * The calls that injectors in the style of VS Code's own have in common. Their meaning is known, whereas their code
 * works by reflection. A service that they hand out is followed by its type.
 */
export function callInjector(m: Machine, name: string, call: Call): Value | undefined {
  if (name !== 'get' && name !== 'createInstance' && name !== 'instantiate' && name !== 'invokeFunction')
    return undefined;
  const { node, self, args } = call;
  const [first = UNDEFINED, ...rest] = args;
  const isUnknown = self.atoms.some(isLost);
  if (name === 'get') {
    const asksForService = isUnknown && /^I[A-Z][a-z]\w*$/.test(argumentNode(call, 0)?.getText() ?? '');
    return asksForService && !takesTime(m, name, call) ? SOME_OBJECT : undefined;
  }
  if (takesTime(m, name, call)) return undefined;
  if (name === 'invokeFunction') {
    return atomsOf(first, 'function').length > 0
      ? m.call(first, { node, self: UNDEFINED, args: [SOME_OBJECT, ...rest], more: call.more })
      : undefined;
  }
  const isClass = atomsOf(first, 'object').some(({ definition }) => definition);
  if (isClass) return m.call(first, { node, self: UNDEFINED, args: rest, more: LOST, isNew: true });
  return isUnknown && name === 'createInstance' ? SOME_OBJECT : undefined;
}
