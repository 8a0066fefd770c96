// An injector in the checkout is followed as the code that it is. The exception is VS Code's own instantiation
// service, which extensions copy: its meaning is known, whereas its code works by reflection.
import { ts } from 'ts-morph';
import { quote } from '../../index/names.ts';
import { bare, isCallNode, userOf } from '../../index/syntax.ts';
import { type Implementer, typesOf } from '../../index/types.ts';
import { isJoined } from '../machine/limits.ts';
import type { Call, Machine } from '../machine/machine.ts';
import { restOn } from '../machine/recall.ts';
import { note } from '../machine/steps.ts';
import { atomsOf, isLost, LOST, SOME_OBJECT, UNDEFINED } from '../values/make.ts';
import type { Value } from '../values/value.ts';

/** A class with both methods is that service. */
const METHODS = ['createInstance', 'invokeFunction'];

/** The classes and literals whose method a call can run. */
function holdersOf(m: Machine, { node, self }: Call): Implementer[] {
  const access = isCallNode(node) ? bare(node.expression) : node;
  const isByType = self.atoms.some(isLost) && ts.isPropertyAccessExpression(access);
  const origin = isByType ? typesOf(m.world.sourceOf(node)).member(access) : undefined;
  return [
    ...atomsOf(self, 'object').map(({ instanceOf, site }) => instanceOf?.site ?? site),
    ...(origin?.kind === 'project' ? origin.implementers : []),
  ].filter((holder) => ts.isClassLike(holder) || ts.isObjectLiteralExpression(holder));
}

/** The service works at once. A method that gives a promise of its own making does more. */
function isOfTheService(m: Machine, name: string, call: Call): boolean {
  const { node, self } = call;
  // What `invokeFunction` gives is its callback's result, which can well be a promise.
  const isAwaited = ts.isAwaitExpression(userOf(node)) || typesOf(m.world.sourceOf(node)).shape(node) === 'promise';
  if (name === 'createInstance' && isAwaited) return false;
  const holders = holdersOf(m, call);
  const fits = (holder: Implementer): boolean => {
    const types = typesOf(m.world.sourceOf(holder));
    return METHODS.every((method) => types.hasMember(holder, method)) && !types.givesPromise(holder, name);
  };
  return holders.length > 0 ? holders.every(fits) : atomsOf(self, 'unknown').length > 0;
}

function assume(m: Machine, { node }: Call, does: string): void {
  if (isJoined(m)) restOn(m.frame, ['joined']);
  else note(m, node, 'assumes', `${quote(isCallNode(node) ? node.expression : node)} only ${does}, as in VS Code`);
}

function callService(m: Machine, name: string, call: Call): Value | undefined {
  const { node, self, args, more } = call;
  const [first = UNDEFINED, ...rest] = args;
  if (name === 'invokeFunction') {
    if (atomsOf(first, 'function').length === 0) return undefined;
    assume(m, call, 'calls its function');
    return m.call(first, { node, self: UNDEFINED, args: [SOME_OBJECT, ...rest], more });
  }
  const isClass = atomsOf(first, 'object').some(({ definition }) => definition);
  if (!isClass && !self.atoms.some(isLost)) return undefined;
  assume(m, call, 'constructs its class');
  return isClass ? m.call(first, { node, self: UNDEFINED, args: rest, more: LOST, isNew: true }) : SOME_OBJECT;
}

/** Undefined where the call is to be followed as code. A service that an unknown locator hands out goes by its type. */
export function callInjector(m: Machine, name: string, call: Call): Value | undefined {
  const { node, self } = call;
  if (METHODS.includes(name)) return isOfTheService(m, name, call) ? callService(m, name, call) : undefined;
  const isLookUp =
    ts.isCallExpression(node) && self.atoms.some(isLost) && typesOf(m.world.sourceOf(node)).looksUp(node);
  return isLookUp ? SOME_OBJECT : undefined;
}
