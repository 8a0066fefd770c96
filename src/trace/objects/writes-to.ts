import { ts } from 'ts-morph';
import { append, cached } from '../../index/cached.ts';
import { indexOf, type Write } from '../../index/code-index.ts';
import { ownName } from '../../index/names.ts';
import { type Binding, bindingOf } from '../../index/scopes.ts';
import { bare, declaredName, hasModifier, lastName, outermostFunction } from '../../index/syntax.ts';
import { typesOf } from '../../index/types.ts';
import { BOXED } from '../machine/heap.ts';
import type { Machine } from '../machine/machine.ts';
import type { Obj } from '../values/value.ts';
import { lineageOf } from './class-members.ts';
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

function isPropertyOf(m: Machine, target: ts.Node, object: Obj): boolean {
  if (!ts.isPropertyAccessExpression(target)) return false;
  const classes = classesOf(object);
  const receiver = bare(target.expression);
  if (receiver.kind === ts.SyntaxKind.ThisKeyword) {
    const holder = memberAround(target)?.parent;
    return holder === object.site || classes.some((node) => node === holder);
  }
  const [own] = classes;
  if (object.definition) return classes.some((node) => ownName(node) === lastName(receiver));
  if (own) return typesOf(m.world.sourceOf(target)).accesses(target, own);
  if (!ts.isObjectLiteralExpression(object.site)) return false;
  return ownName(object.site) === lastName(receiver) || typesOf(m.world.sourceOf(target)).accesses(target, object.site);
}

/** A function that only tests use, such as one that resets state, changes nothing at run time. */
function isNeverCalled(m: Machine, node: ts.Node): boolean {
  const holder = outermostFunction(node);
  const name =
    holder && ts.isFunctionDeclaration(holder) && !hasModifier(holder, ts.SyntaxKind.DefaultKeyword)
      ? holder.name?.text
      : undefined;
  const { calls, mentions, renamed } = indexOf(m.world.sourceOf(node));
  return name !== undefined && name !== 'activate' && !calls.has(name) && !mentions.has(name) && !renamed.has(name);
}

/** Many classes use the same field names, so writes through `this` are grouped by the class or literal around them. */
const byHolder = cached((writes: Write[]) => {
  const groups = new Map<ts.Node | undefined, number[]>();
  writes.forEach(({ target }, position) => {
    const isOwn = ts.isPropertyAccessExpression(target) && bare(target.expression).kind === ts.SyntaxKind.ThisKeyword;
    append(groups, isOwn ? memberAround(target)?.parent : undefined, position);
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

/** The places in the source that can assign to a field or variable, or change the collection in it. */
export function writesTo(m: Machine, object: Obj, name: string, kind: 'assignments' | 'mutations'): Write[] {
  const isBox = name === BOXED;
  const home = object.instanceOf?.site ?? object.site;
  const all = indexOf(m.world.sourceOf(home))[kind].get(isBox ? (declaredName(object.site) ?? '') : name) ?? [];
  return (isBox ? all : candidatesFor(object, all)).filter(
    ({ target }) =>
      !isNeverCalled(m, target) && (isBox ? isVariable(target, object.site) : isPropertyOf(m, target, object)),
  );
}
