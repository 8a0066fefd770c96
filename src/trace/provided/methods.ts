import { ts } from 'ts-morph';
import { bare, lastName } from '../../index/syntax.ts';
import { isChannel } from '../async/channels.ts';
import { GENERATOR_METHODS } from '../async/iteration.ts';
import { ARRAY_CALLBACK_METHODS } from '../builtins/array-callbacks.ts';
import { ARRAY_METHODS } from '../builtins/arrays.ts';
import { FUNCTION_METHODS } from '../builtins/objects.ts';
import { testPattern } from '../builtins/patterns.ts';
import { PROMISE_METHODS } from '../builtins/promise-chains.ts';
import { runForEffects } from '../builtins/side-effects.ts';
import { methodOfChannel } from '../builtins/streams.ts';
import { callStringMethod, isStringMethod } from '../builtins/strings.ts';
import { arg } from '../builtins/table.ts';
import { canBeCalled } from '../calls/call-value.ts';
import { callOutside } from '../calls/outside.ts';
import { partOf } from '../machine/collections.ts';
import { mayThrowIfCaught } from '../machine/errors.ts';
import type { Call, Handler, Machine } from '../machine/machine.ts';
import { callbacksIn } from '../values/callbacks.ts';
import { joinAll } from '../values/join.ts';
import { truthOf } from '../values/logic.ts';
import { atomsOf, DATA, fromTruth, isWork, SOME_DATA, TRUTHY_DATA, withOrigin } from '../values/make.ts';
import type { Atom, Unknown } from '../values/value.ts';
import { readApi } from './namespaces.ts';
import { FUNCTIONS, IS_SYNCHRONOUS, METHODS } from './tables.ts';

/** The receiver is `text.split('x')` itself, which has at least one part. */
function isSplitAtOnce({ node, self }: Call): boolean {
  const callee = ts.isCallExpression(node) ? node.expression : node;
  const list = ts.isPropertyAccessExpression(callee) && !ts.isOptionalChain(callee) ? bare(callee.expression) : callee;
  if (!ts.isCallExpression(list) || lastName(list.expression) !== 'split') return false;
  const [separator, limit] = list.arguments;
  const isData = self.atoms.every((atom) => atom.kind === 'unknown' && !atom.lost && !atom.package);
  return isData && !limit && separator !== undefined && ts.isStringLiteralLike(separator) && separator.text !== '';
}

/** A method of something that is not known, or of one of VS Code's objects that no table describes. */
const callOpaque: Handler = (m, call) => {
  const byHost = m.host.callByType(m, call);
  if (byHost) return byHost;
  const name = call.name ?? '';
  const atoms = atomsOf(call.self, 'unknown');
  const traits: Partial<Unknown> = {
    ...atoms.find(({ extension }) => extension),
    ...atoms.find((atom) => atom.package),
  };
  const lost = atoms.some((atom) => atom.lost);
  const builtIn = atoms.every((atom) => !atom.lost || atom.builtIn);
  m.frame.writesToUnknown ||= lost && /^(push|unshift|splice|set|add)$/.test(name);
  const hasCallbacks = callbacksIn(call.args).atoms.length > 0;
  const isText = isStringMethod(name)
    ? name !== 'search' && (!hasCallbacks || name.startsWith('replace'))
    : m.world.patches.has(`String.prototype.${name}`);
  if ((name === 'pop' || name === 'shift') && isSplitAtOnce(call)) return withOrigin(SOME_DATA, call.self.origin);
  const matches = name === 'test' ? testPattern(call) : undefined;
  if (matches !== undefined) return withOrigin(fromTruth(matches), arg(call, 0).origin);
  if (/^to(Lower|Upper)Case$/.test(name) && truthOf(call.self)) return withOrigin(TRUTHY_DATA, call.self.origin);
  if (isText && hasCallbacks) runForEffects(m, call, arg(call, 1), DATA);
  if (isText)
    return withOrigin(
      /^(slice|at|concat)$/.test(name) ? joinAll([SOME_DATA, ...atoms.map(partOf)]) : DATA,
      call.self.origin,
    );
  if (!lost) mayThrowIfCaught(m);
  if (!lost && !traits.package && !traits.extension && !hasCallbacks && IS_SYNCHRONOUS.test(name))
    return withOrigin(DATA, call.self.origin);
  return callOutside(m, call, { lost, builtIn, package: traits.package, extension: traits.extension });
};

const callUnknownList: Handler = (m, call) => {
  const isListMethod =
    call.name === 'concat'
      ? arg(call, 0).atoms.some((atom) => atom.kind === 'object' || isWork(atom))
      : arg(call, 0).atoms.some((atom) => canBeCalled(atom) && atom.kind !== 'unknown');
  return ((isListMethod && ARRAY_METHODS.get(call.name ?? '')) || callOpaque)(m, call);
};

const callPatch =
  (type: string): Handler =>
  (m, call) =>
    m.call(m.world.patches.get(`${type}.prototype.${call.name}`) ?? DATA, call);
const [callPromisePatch, callArrayPatch] = [callPatch('Promise'), callPatch('Array')];
const callPath: Handler = (m, call) =>
  joinAll(
    atomsOf(call.self, 'api').map(({ path }) => m.call(readApi(m, path, call.name ?? '', call.node, true), call)),
  );

function methodOfUnknown(m: Machine, receiver: Atom, name: string): Handler {
  if (m.world.patches.has(`Promise.prototype.${name}`)) return callPromisePatch;
  if (ARRAY_CALLBACK_METHODS.has(name) || name === 'concat') return callUnknownList;
  return (
    PROMISE_METHODS.get(name) ??
    m.host.methodOf(receiver, name) ??
    (name === 'bind' ? FUNCTION_METHODS.get(name) : undefined) ??
    callOpaque
  );
}

export function method(m: Machine, receiver: Atom, name: string): Handler | undefined {
  switch (receiver.kind) {
    case 'unknown':
      return (receiver.wraps && FUNCTION_METHODS.get(name)) || methodOfUnknown(m, receiver, name);
    case 'object': {
      if (isChannel(receiver)) return methodOfChannel(name);
      const patch =
        receiver.tag === 'Array' && m.world.patches.has(`Array.prototype.${name}`) ? callArrayPatch : undefined;
      return METHODS[receiver.tag ?? '']?.get(name) ?? patch ?? m.host.methodOf(receiver, name) ?? callOpaque;
    }
    case 'promise':
      return (
        PROMISE_METHODS.get(name) ??
        GENERATOR_METHODS.get(name) ??
        (m.world.patches.has(`Promise.prototype.${name}`) ? callPromisePatch : undefined)
      );
    case 'api':
      return (!FUNCTIONS.has(`${receiver.path}.${name}`) && FUNCTION_METHODS.get(name)) || callPath;
    case 'function':
    case 'native':
      return FUNCTION_METHODS.get(name);
    default:
      return callStringMethod;
  }
}
