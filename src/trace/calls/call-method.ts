import { ts } from 'ts-morph';
import { ownName, quote, symbolAt } from '../../index/names.ts';
import { HANDS_OUT } from '../../index/requested-type.ts';
import { hasModifier, isCallNode } from '../../index/syntax.ts';
import type { Call, Handler, Machine } from '../machine/machine.ts';
import { restOn } from '../machine/recall.ts';
import { classNameOf, lineageOf } from '../objects/class-members.ts';
import { readAtom } from '../objects/members.ts';
import { methodOfPackage } from '../packages/package-method.ts';
import { atomIsNullish } from '../values/logic.ts';
import { atomsOf, LOST, NEVER, only, UNDEFINED } from '../values/make.ts';
import type { Atom, Obj, Value } from '../values/value.ts';
import { mayBeOwn, resolveReceiver } from './by-type.ts';
import { callEach, callValue, canBeCalled, isOptionalCall, type Target } from './call-value.ts';
import { callInjector } from './injectors.ts';
import { callOutside } from './outside.ts';

/** The instances of the extension's classes that an object holds directly. */
const heldBy = (object: Obj): Obj[] =>
  [...object.fields.values()].flatMap((field) => atomsOf(field, 'object')).filter(({ instanceOf }) => instanceOf);
const isNamed = (object: Obj, names: string[]): boolean =>
  lineageOf(object.instanceOf).some((type) => names.includes(classNameOf(type) ?? ''));

/** Under "this class is the active one", keeps that class, or else the wrappers that hold it. */
function served(m: Machine, receivers: Atom[]): Atom[] {
  if (
    new Set(atomsOf({ atoms: receivers }, 'object').map(({ site }) => site)).size > 1 ||
    receivers.some((atom) => atom.kind === 'object' && (atom.lasting ?? 0) > 0)
  )
    restOn(m.frame, ['servedBy']);
  const { servedBy = [] } = m.supposed;
  const objects = servedBy.length > 0 ? atomsOf({ atoms: receivers }, 'object') : [];
  const named = objects.filter((object) => isNamed(object, servedBy));
  const chosen =
    named.length > 0 ? named : objects.filter((object) => heldBy(object).some((held) => isNamed(held, servedBy)));
  return chosen.length > 0 ? chosen : receivers;
}

/** Several instances of one wrapper class are told apart by what they wrap. */
function implementationName(object: Obj, all: Atom[]): string {
  const name = classNameOf(object) ?? ownName(object.site) ?? symbolAt(object.site);
  const twins = atomsOf({ atoms: all }, 'object').filter(
    (other) => other !== object && other.instanceOf && other.instanceOf === object.instanceOf,
  );
  const shared = twins.flatMap(heldBy).map(classNameOf);
  const own = twins.length > 0 ? heldBy(object).find((held) => !shared.includes(classNameOf(held))) : undefined;
  return (own && classNameOf(own)) ?? name;
}

const withSelf = ({ node, args, more, firstStep, name }: Call, self: Value): Call => ({
  node,
  self,
  args,
  more,
  firstStep,
  name,
});

/** A record that can have any property is still taken not to have the methods of a list or a string. */
const isBuiltInMethod = (object: Obj, name: string): boolean =>
  !object.fields.has(name) &&
  (name === 'hasOwnProperty' ||
    (!object.instanceOf &&
      !object.definition &&
      !object.spread &&
      (name in Array.prototype || name in String.prototype)));

const hasOwnMembers = (atom: Atom, name: string): boolean =>
  atom.kind === 'namespace' ||
  atom.kind === 'input' ||
  (atom.kind === 'object' &&
    !isBuiltInMethod(atom, name) &&
    (!atom.tag || atom.instanceOf !== undefined || atom.fields.has(name)));

function ownTarget(m: Machine, receiver: Atom, name: string, call: Call, all: Atom[]): Target | undefined {
  const self = only(receiver);
  const callee = readAtom(m, receiver, name, call.node, self);
  const mayBeAbsent = isOptionalCall(call) && callee.atoms.some((atom) => atomIsNullish(atom) === true);
  if (!callee.atoms.some(canBeCalled) && !mayBeAbsent) return undefined;
  const isService =
    receiver.kind === 'object' &&
    (receiver.lasting !== undefined ||
      all.some((other) => other.kind === 'object' && other.instanceOf !== receiver.instanceOf));
  const text = (): string => (receiver.kind === 'object' ? implementationName(receiver, all) : name);
  const method = isCallNode(call.node) ? call.node.expression : call.node;
  const present: Target = {
    text: `${name} is there`,
    form: { present: method },
    run: () => callValue(m, callee, withSelf(call, self)),
  };
  const absent: Target = { text: `${name} is not there`, form: { absent: method }, run: () => UNDEFINED };
  const run = !mayBeAbsent
    ? present.run
    : callee.atoms.some(canBeCalled)
      ? () => callEach(m, call.node, [present, absent])
      : absent.run;
  return { text, form: { runs: receiver }, origin: isService ? { about: 'implementation' } : undefined, run };
}

function receiversOf(m: Machine, name: string, call: Call, targets: Target[]): Atom[] {
  const receivers = new Map<string, Atom>();
  const paths = new Set<string>();
  for (const atom of call.self.atoms) {
    const resolved = mayBeOwn(atom) ? resolveReceiver(m, atom, name, call) : undefined;
    if (typeof resolved === 'string') paths.add(resolved);
    else for (const each of resolved?.atoms ?? [atom]) if (!atomIsNullish(each)) receivers.set(each.key, each);
  }
  for (const path of paths) targets.push({ text: path, run: () => m.callApi(path, { ...call, self: LOST }) });
  return receivers.size > 1 ? served(m, [...receivers.values()]) : [...receivers.values()];
}

/** Activation goes by values alone, so there a package's container is taken to construct the class it is asked for. */
function requestedClass({ self, name = '', args: [key] }: Call): Value | undefined {
  if (!HANDS_OUT.test(name) || !atomsOf(self, 'unknown').some((atom) => atom.package)) return undefined;
  const isConcrete = ({ definition }: Obj): boolean =>
    definition !== undefined && !hasModifier(definition.node, ts.SyntaxKind.AbstractKeyword);
  return atomsOf(key, 'object').some(isConcrete) ? key : undefined;
}

/** Calls a method on `call.self`: by value where the receiver is known, and else by its declared type. */
export function callMethod(m: Machine, name: string, given: Call): Value {
  if (!m.frame.state) return NEVER;
  const call: Call = {
    node: given.node,
    self: given.self,
    args: given.args,
    more: given.more,
    firstStep: given.firstStep,
    name,
  };
  const modelled = callInjector(m, name, call) ?? m.host.callCopy(m, call);
  if (modelled) return modelled;
  const service = m.run.followsTypes ? undefined : requestedClass(call);
  if (service) return callValue(m, service, { node: call.node, self: UNDEFINED, args: [], more: LOST, isNew: true });
  const targets: Target[] = [];
  const receivers = receiversOf(m, name, call, targets);
  const builtIn = new Map<Handler, Atom[]>();
  for (const receiver of receivers) {
    const handler = hasOwnMembers(receiver, name)
      ? undefined
      : (methodOfPackage(m, receiver, name, call) ?? m.method(receiver, name));
    const target = handler ? undefined : ownTarget(m, receiver, name, call, receivers);
    if (handler) builtIn.set(handler, [...(builtIn.get(handler) ?? []), receiver]);
    if (target) targets.push(target);
  }
  for (const [handler, atoms] of builtIn) {
    const text = (): string =>
      `${isCallNode(call.node) ? quote(call.node.expression) : name} is not the extension's own`;
    targets.push({
      text,
      form: { runs: undefined },
      run: () => handler(m, withSelf(call, { atoms, origin: call.self.origin })),
    });
  }
  if (targets.length > 0) return callEach(m, call.node, targets);
  // The call would throw. It is likelier that the tracer missed what the receiver can be.
  return call.self === LOST ? callOutside(m, call, { lost: true }) : callMethod(m, name, withSelf(call, LOST));
}
