import { ts } from 'ts-morph';
import {
  type AliasWrite,
  mayBeWrittenThrough,
  unnamedWritesThrough,
  unnamedWriteTo,
  writesThrough,
} from '../../index/aliases.ts';
import { append, cached } from '../../index/cached.ts';
import { allCallsOf } from '../../index/callers.ts';
import { writeTo } from '../../index/captures.ts';
import { indexOf, type Write } from '../../index/code-index.ts';
import { ownName } from '../../index/names.ts';
import { type Binding, bindingOf } from '../../index/scopes.ts';
import { bare, declaredName, isConstant, isOnThis, lastName, outermostFunction } from '../../index/syntax.ts';
import { typesOf } from '../../index/types.ts';
import { chainOf } from '../../index/uses-by-name.ts';
import type { ExtensionSource } from '../../source/extension-source.ts';
import { BOXED } from '../machine/heap.ts';
import type { Machine } from '../machine/machine.ts';
import { atomsOf, idOf, isLost } from '../values/make.ts';
import type { Obj } from '../values/value.ts';
import { lineageOf } from './class-members.ts';
import { holderOf } from './members.ts';
import { isBuiltBeside, isStaticRecord, receiverAt } from './receivers.ts';
import { memberAround } from './statics.ts';

function isVariable(target: ts.Node, binding: ts.Node): boolean {
  if (ts.isPropertyAccessExpression(target)) {
    const space = ts.findAncestor(binding, ts.isModuleDeclaration);
    return space !== undefined && space.name.text === lastName(target.expression);
  }
  if (!ts.isIdentifier(target)) return false;
  const named = bindingOf(target);
  return (
    named === binding ||
    (named !== undefined &&
      ts.isImportSpecifier(named) &&
      (ts.getCombinedModifierFlags(binding as Binding) & ts.ModifierFlags.Export) !== 0)
  );
}

const classesOf = (object: Obj): ts.ClassLikeDeclaration[] =>
  lineageOf(object.instanceOf ?? object).flatMap(({ definition }) => definition?.node ?? []);

function isTypeless(m: Machine, access: ts.PropertyAccessExpression): boolean {
  const types = typesOf(m.world.sourceOf(access));
  if (types.shape(access.expression) !== 'untyped') return false;
  const origin = types.member(access);
  return origin.kind === 'untyped' && origin.isAny;
}

/** A constant that holds what another `new` has made. */
function isMadeElsewhere(receiver: ts.Node, { site }: Obj): boolean {
  const binding = ts.isIdentifier(receiver) && ts.isNewExpression(site) ? bindingOf(receiver) : undefined;
  const made = binding && isConstant(binding) && binding.initializer ? bare(binding.initializer) : site;
  return (
    made !== site &&
    ts.isNewExpression(made) &&
    ts.isNewExpression(site) &&
    lastName(made.expression) === lastName(site.expression)
  );
}

/** A parameter of a command's handler, or a part of one. */
function isGivenToCommand({ world }: Machine, receiver: ts.Node): boolean {
  const root = chainOf(receiver).at(-1);
  const binding = root && ts.isIdentifier(root) ? bindingOf(root) : undefined;
  if (!binding || !ts.isParameter(binding)) return false;
  const handlers = [...world.commands.values()].flat().flatMap(({ value }) => atomsOf(value, 'function'));
  return handlers.some(({ node }) => node === binding.parent);
}

function isPropertyOf(m: Machine, target: ts.Node, object: Obj): boolean {
  if (!ts.isPropertyAccessExpression(target)) return false;
  const classes = classesOf(object);
  const receiver = bare(target.expression);
  if (receiver.kind === ts.SyntaxKind.ThisKeyword) {
    const holder = memberAround(target)?.parent;
    return holder ? holder === object.site || classes.some((node) => node === holder) : isBuiltBeside(object, target);
  }
  if (isMadeElsewhere(receiver, object)) return false;
  const [own] = classes;
  const types = typesOf(m.world.sourceOf(target));
  const isIt = (): boolean => receiverAt(m, receiver).atoms.some((atom) => holderOf(m, atom) === object);
  if (isStaticRecord(object)) return isIt();
  if (object.definition)
    return (
      classes.some((node) => ownName(node) === lastName(receiver)) || (object.fields.has(target.name.text) && isIt())
    );
  const literal = ts.isObjectLiteralExpression(object.site) ? object.site : undefined;
  const holder = own ?? literal;
  if ((!own && literal && ownName(literal) === lastName(receiver)) || (holder && types.accesses(target, holder)))
    return true;
  if (!(holder || object.spread)) return false;
  // No call shows what a command is given, so a record with such a property can be it.
  if (literal && object.fields.has(target.name.text) && writeTo(target) && isGivenToCommand(m, receiver))
    return isTypeless(m, target) || types.fits(literal, receiver);
  const change = writeTo(target) ?? (own && unnamedWriteTo(target));
  if (!change || !isTypeless(m, target)) return false;
  // A record is followed into the functions that it is passed to. An instance is not, so any unknown receiver can be it.
  return isIt() || (!literal && object.fields.has(target.name.text) && receiverAt(m, receiver).atoms.some(isLost));
}

/** A function that only tests use, such as one that resets state, changes nothing at run time. */
function isNeverCalled(m: Machine, node: ts.Node): boolean {
  const holder = outermostFunction(node);
  return (
    holder !== undefined && ownName(holder) !== 'activate' && allCallsOf(m.world.sourceOf(node), holder)?.length === 0
  );
}

/** Many classes use the same field names, so writes through `this` are grouped by the class or literal around them. */
const byHolder = cached((writes: Write[]) => {
  const groups = new Map<ts.Node | undefined, number[]>();
  writes.forEach(({ target }, position) => {
    append(groups, isOnThis(target) ? memberAround(target)?.parent : undefined, position);
  });
  return groups;
});

function candidatesFor(object: Obj, writes: Write[]): Write[] {
  const groups = byHolder(writes);
  return [...new Set([undefined, object.site, ...classesOf(object)])]
    .flatMap((holder) => groups.get(holder) ?? [])
    .sort((a, b) => a - b)
    .flatMap((position) => writes[position] ?? []);
}

const sourceOf = (m: Machine, object: Obj): ExtensionSource => m.world.sourceOf(object.instanceOf?.site ?? object.site);
const spellingOf = (object: Obj, name: string): string => (name === BOXED ? (declaredName(object.site) ?? '') : name);

const names = (m: Machine, target: ts.Node, object: Obj, name: string): boolean =>
  !isNeverCalled(m, target) && (name === BOXED ? isVariable(target, object.site) : isPropertyOf(m, target, object));

/** Of some places that are listed by name, those that mean this field or variable. */
export function namesField(
  m: Machine,
  object: Obj,
  name: string,
  placesIn: (source: ExtensionSource) => Map<string, Write[]>,
): Write[] {
  const all = placesIn(sourceOf(m, object)).get(spellingOf(object, name)) ?? [];
  return (name === BOXED ? all : candidatesFor(object, all)).filter(({ target }) => names(m, target, object, name));
}

/** The places in the source that can assign to a field or variable. */
export const assignmentsTo = (m: Machine, object: Obj, name: string): Write[] =>
  namesField(m, object, name, (source) => indexOf(source).assignments);

/** Of the uses of one name, those that lead to a write. */
const changingUses = cached((source: ExtensionSource) =>
  cached((uses: ts.Node[]): Write[] =>
    uses.filter((use) => mayBeWrittenThrough(source, use)).map((target) => ({ target, node: target })),
  ),
);

/** The places in the source that can change the record or collection in a field or variable, or something inside it. */
export function mutationsOf(m: Machine, object: Obj, name: string): AliasWrite[] {
  const source = sourceOf(m, object);
  const reads = indexOf(source).reads.get(spellingOf(object, name));
  const uses = !reads
    ? []
    : name === BOXED
      ? reads
      : candidatesFor(object, changingUses(source)(reads)).map(({ target }) => target);
  const found = new Map<string, AliasWrite>();
  for (const use of uses.filter((one) => names(m, one, object, name))) {
    for (const write of writesThrough(source, use)) {
      const key = `${idOf(write.node)} ${write.path}`;
      if (!found.has(key) && !isNeverCalled(m, write.node)) found.set(key, write);
    }
  }
  return [...found.values()];
}

const unnamedAmong = cached((source: ExtensionSource) =>
  cached((uses: ts.Node[]) =>
    uses.map((use) => ({ use, writes: unnamedWritesThrough(source, use) })).filter(({ writes }) => writes.length > 0),
  ),
);

/** The places that write to the instance or class in a field or variable, and name no property. */
export function unnamedWritesTo(m: Machine, object: Obj, name: string): AliasWrite[] {
  const source = sourceOf(m, object);
  const reads = indexOf(source).reads.get(spellingOf(object, name));
  const uses = reads ? unnamedAmong(source)(reads) : [];
  return uses.flatMap(({ use, writes }) => (names(m, use, object, name) ? writes : []));
}
