import { ts } from 'ts-morph';
import { append, cached } from '../../index/cached.ts';
import { bindingsIn, isModuleLevel } from '../../index/scopes.ts';
import {
  declaredName,
  type FunctionNode,
  hasModifier,
  isFunctionNode,
  isStatic,
  returnedBy,
} from '../../index/syntax.ts';
import { isMadeOften, oneInstance } from '../joining/one-instance.ts';
import { noteProgress } from '../joining/room.ts';
import { allocate, BOXED, writeField } from '../machine/heap.ts';
import type { Call, Machine } from '../machine/machine.ts';
import { forgetFleetingFacts } from '../machine/paths.ts';
import { join } from '../values/join.ts';
import { namesOf } from '../values/keys.ts';
import { atomsOf, constant, filter, LOST, NEVER, only, SOME_DATA, soleConstant, UNDEFINED } from '../values/make.ts';
import type { Obj, Value } from '../values/value.ts';
import { baseOf, PACKAGE_PART, wellKnownSymbolOf } from './class-members.ts';
import { applyDecorators, decorateField } from './decorators.ts';
import { prototypeOf } from './members.ts';
import { adopt, capture, closureOf, declareLocal, methodOf } from './variables.ts';

/** Runs initializers inside the current function, with another `this`. */
function withThis(m: Machine, self: Obj, home: Obj, run: () => void): void {
  const { frame } = m;
  const outer = { self: frame.self, home: frame.home };
  forgetFleetingFacts(m);
  Object.assign(frame, { self: only(self), home });
  run();
  Object.assign(frame, outer);
  forgetFleetingFacts(m);
}

function computedName(m: Machine, { name }: ts.ClassElement): string | undefined {
  const names = name && ts.isComputedPropertyName(name) ? namesOf(m.evaluate(name.expression)) : undefined;
  return names?.length === 1 ? names[0] : undefined;
}

/** A method whose name is not written out cannot be found in the syntax, so it is stored. */
function defineComputedMethod(m: Machine, type: Obj, member: ts.ClassElement): void {
  if (declaredName(member) || wellKnownSymbolOf(member) || ts.isSetAccessor(member)) return;
  const name = computedName(m, member);
  if (name && isFunctionNode(member))
    (isStatic(member) ? type : prototypeOf(m, type)).fields.set(name, methodOf(member, type));
}

function initializeField(m: Machine, self: Obj, member: ts.PropertyDeclaration): void {
  const name = declaredName(member) ?? computedName(m, member);
  if (!name || hasModifier(member, ts.SyntaxKind.AbstractKeyword)) return;
  // A container fills a decorated field.
  const isInjected = ts.getDecorators(member) !== undefined;
  const initial = member.initializer && m.evaluate(member.initializer);
  // A private field that a subclass declares again is a second one. One place holds both, so no write replaces a value.
  if (name[0] === '#' && self.fields.has(name)) self.contested = true;
  if (initial) writeField(m, self, name, isInjected ? decorateField(m, member, initial) : initial, UNDEFINED);
  else if (!self.fields.has(name) && (isInjected || self.definition))
    self.fields.set(name, isInjected ? LOST : UNDEFINED);
}

function defineOn(m: Machine, node: ts.ClassLikeDeclaration, findBase: () => Value | undefined): Value {
  const type = allocate(m, node);
  type.definition = { node, captured: new Map(), base: undefined };
  // Its own initializers can name it.
  if (ts.isClassDeclaration(node) && isModuleLevel(node)) m.world.statics.get(node)?.fields.set(BOXED, only(type));
  else if (node.name) declareLocal(m, node, only(type));
  type.definition.base = findBase();
  type.definition.captured = capture(m, node);
  if (ts.isClassExpression(node) && node.name)
    type.definition.captured = new Map([...type.definition.captured, [node, only(type)]]);
  withThis(m, type, type, () => {
    for (const member of node.members) {
      if (ts.isClassStaticBlockDeclaration(member)) m.execute(member.body);
      else if (ts.isPropertyDeclaration(member) && isStatic(member)) initializeField(m, type, member);
      else if (isFunctionNode(member)) defineComputedMethod(m, type, member);
    }
  });
  const decorated = applyDecorators(m, type, node);
  if (decorated.atoms[0] !== type && node.name && !isModuleLevel(node)) declareLocal(m, node, decorated);
  return decorated;
}

/** Where its base is one of several classes, it is one of as many. */
export function defineClass(m: Machine, node: ts.ClassLikeDeclaration): Value {
  const extended = node.heritageClauses?.find(({ token }) => token === ts.SyntaxKind.ExtendsKeyword)?.types[0];
  let base: Value | undefined;
  const first = defineOn(m, node, () => {
    base = extended && m.evaluate(extended);
    return base;
  });
  const bases = atomsOf(base, 'object').filter(({ definition }) => definition);
  // One for each place, or a chain of mixins would multiply them.
  const others = bases.filter(({ site }, index) => index === bases.findIndex((one) => one.site === site)).slice(1);
  if (others.length === 0) return first;
  const all = others.reduce(
    (types, other) =>
      join(
        types,
        defineOn(m, node, () => only(other)),
      ),
    first,
  );
  if (ts.isClassDeclaration(node) && !isModuleLevel(node)) declareLocal(m, node, all);
  return all;
}

export function defineEnum(m: Machine, node: ts.EnumDeclaration): Value {
  const object = allocate(m, node);
  m.world.statics.get(node)?.fields.set(BOXED, only(object));
  let next: Value = constant(0);
  for (const member of node.members) {
    const sibling =
      member.initializer && ts.isIdentifier(member.initializer) && object.fields.get(member.initializer.text);
    const value = sibling || (member.initializer ? m.evaluate(member.initializer) : next);
    const number = soleConstant(value)?.value;
    object.fields.set(declaredName(member) ?? '', value);
    if (typeof number === 'number') object.fields.set(String(number), constant(declaredName(member)));
    next = typeof number === 'number' ? constant(number + 1) : SOME_DATA;
  }
  return only(object);
}

/** Sets the fields that a class declares. In a constructor, its parameters are in scope. */
export function initializeFields(m: Machine, type: Obj, self: Obj): void {
  const members = type.definition?.node.members ?? [];
  withThis(m, self, type, () => {
    for (const parameter of ts.isConstructorDeclaration(m.frame.node) && m.frame.node.parent === type.site
      ? m.frame.node.parameters
      : []) {
      const [binding] = ts.isParameterPropertyDeclaration(parameter, parameter.parent) ? bindingsIn(parameter) : [];
      const value =
        binding && (m.frame.boxes?.get(binding)?.fields.get(BOXED) ?? m.frame.state?.variables.get(binding));
      if (value) writeField(m, self, declaredName(parameter) ?? '', value, UNDEFINED);
    }
    for (const member of members)
      if (ts.isPropertyDeclaration(member) && !isStatic(member)) initializeField(m, self, member);
  });
}

/** What `super(…)` does, apart from setting the class's own fields. */
export function initializeBase(m: Machine, type: Obj, self: Obj, call: Call): void {
  const base = baseOf(type);
  const [provided] = atomsOf(type.definition?.base, 'api');
  if (base) initialize(m, base, self, call);
  else if (provided) {
    const built = m.callApi(provided.path, { ...call, self: UNDEFINED, isNew: true });
    for (const name of provided.path === 'Promise' ? ['then', 'catch', 'finally'] : [])
      self.fields.set(name, m.read(built, name, call.node));
    const [made] = atomsOf(built, 'object');
    Object.assign(self, { tag: made?.tag, contents: made?.contents });
    for (const [name, value] of made?.fields ?? []) self.fields.set(name, value);
    // Its name is often changed, and it stays a `TypeError`.
    if (made?.tag === 'Error') self.fields.set('[class]', made.fields.get('name') ?? UNDEFINED);
  } else if (type.definition?.base && atomsOf(type.definition.base, 'unknown').some((atom) => atom.package)) {
    // A package's constructor is handed the instance, whose methods the package may call.
    const args = [...call.args, only(self)];
    self.fields.set(PACKAGE_PART, m.call(type.definition.base, { ...call, self: UNDEFINED, args, isNew: true }));
  }
}

const returnsSomething = cached((node: FunctionNode): boolean => returnedBy(node).length > 0);

/** It gives what the constructor returns. */
function initialize(m: Machine, type: Obj, self: Obj, call: Call): Value {
  if (!type.definition) return UNDEFINED;
  const { node, captured } = type.definition;
  const own = node.members.find((member) => ts.isConstructorDeclaration(member) && isFunctionNode(member));
  if (own && isFunctionNode(own)) {
    const result = m.call(closureOf(own, captured, type), { ...call, self: only(self), isNew: false });
    // A constructor that was skipped leaves its fields unknown, not unset.
    if (atomsOf(result, 'unknown').length > 0) self.rest = LOST;
    return returnsSomething(own) ? result : UNDEFINED;
  }
  initializeBase(m, type, self, call);
  adopt(m, captured);
  initializeFields(m, type, self);
  return UNDEFINED;
}

export function construct(m: Machine, type: Obj, call: Call): Value {
  let returned = NEVER;
  const instantiate = (given: Call): Obj => {
    const self = allocate(m, given.node, { instanceOf: type });
    if (!m.world.instances.has(type.site)) noteProgress(m);
    if (self.lasting !== undefined) append(m.world.instances, type.site, self);
    returned = initialize(m, type, self, given);
    return self;
  };
  const made = only(isMadeOften(m, call) ? oneInstance(m, type, call, instantiate) : instantiate(call));
  // A constructor can give something else in place of its instance.
  return join(
    made,
    filter(returned, ({ kind }) => kind === 'object' || kind === 'promise' || kind === 'function'),
  );
}
