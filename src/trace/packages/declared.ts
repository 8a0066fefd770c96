// A value that the tracer lost, and whose declared type is a package's, is one of the objects that this package made.

import { ts } from 'ts-morph';
import { cached } from '../../index/cached.ts';
import { indexOf } from '../../index/code-index.ts';
import { packageNamedBy, packageTypeOf } from '../../index/package-uses.ts';
import { bare, isAssignment, userOf } from '../../index/syntax.ts';
import { typesOf } from '../../index/types.ts';
import type { ExtensionSource } from '../../source/extension-source.ts';
import { addEntry } from '../machine/collections.ts';
import { isLongLived } from '../machine/heap.ts';
import type { Machine } from '../machine/machine.ts';
import { evaluateInPlace } from '../objects/statics.ts';
import { joinAll, mapAtoms } from '../values/join.ts';
import { filter, isLost, NEVER, only, unknown } from '../values/make.ts';
import type { Atom, Obj, Unknown, Value } from '../values/value.ts';
import { holdsAnything } from './holding.ts';

/** The object that a `new` makes, read from where it is kept, so that it holds what it was handed there. */
function madeAt(m: Machine, site: ts.NewExpression): Value {
  const user = userOf(site);
  if (ts.isPropertyDeclaration(user) && ts.isMemberName(user.name))
    return m.read(m.instancesOf(user.parent), user.name.text, site);
  const place = ts.isVariableDeclaration(user) ? user.name : isAssignment(user) ? user.left : site;
  return evaluateInPlace(m, ts.isExpression(place) ? place : site);
}

export function ofDeclaredType(m: Machine, type: ts.TypeNode | undefined): Value | undefined {
  const declared = type && packageTypeOf(m.world.sourceOf(type), type);
  if (!type || !declared) return undefined;
  const { stored } = m.world;
  const key = `${declared.package} ${declared.name}`;
  const some = unknown({ package: declared.package, stage: 'settled' });
  if (!stored.has(key)) {
    stored.set(key, some);
    const sites = (indexOf(m.world.sourceOf(type)).calls.get(declared.name) ?? []).filter(ts.isNewExpression);
    const made = filter(
      joinAll(sites.map((site) => madeAt(m, site))),
      (atom) => !isLost(atom) && atom.kind !== 'constant',
    );
    stored.set(key, made.atoms.length > 0 ? made : some);
  }
  return stored.get(key);
}

/** How an expression is declared, and the package whose interface its type extends, if there is one. */
const declarationsIn = cached((source: ExtensionSource) =>
  cached((node: ts.Node) => {
    const checker = source.checker();
    const declaration = checker.getSymbolAtLocation(node)?.valueDeclaration as ts.VariableDeclaration | undefined;
    const extended = (checker.getTypeAtLocation(node).getSymbol()?.declarations ?? [])
      .filter(ts.isInterfaceDeclaration)
      .flatMap(({ heritageClauses }) => heritageClauses?.[0]?.types ?? [])
      .map((base) => packageNamedBy(source, base.expression))
      .find(Boolean);
    return { declaration, extended };
  }),
);

/** The same for a variable, a parameter or a field, and for a property of one. */
export function ofDeclaration(m: Machine, expression: ts.Node): Value | undefined {
  const node = bare(expression);
  const { declaration, extended } = declarationsIn(m.world.sourceOf(node))(node);
  if (extended) return unknown({ package: extended, stage: 'settled' });
  if (declaration || !ts.isPropertyAccessExpression(node)) return ofDeclaredType(m, declaration?.type);
  const owner = ofDeclaration(m, node.expression);
  return owner && m.read(owner, node.name.text, node);
}

const keepsSomething = (atom: Atom): atom is Unknown =>
  atom.kind === 'unknown' && (atom.wraps !== undefined || holdsAnything(atom));

/** A text that came out of unread code is no function, and its methods are not the package's. It can still be a handle. */
export function asDeclared(m: Machine, node: ts.Node, value: Value): Value {
  if (!ts.isIdentifier(node) && !ts.isPropertyAccessExpression(node)) return value;
  if (!value.atoms.some(keepsSomething) || !typesOf(m.world.sourceOf(node)).isPrimitive(node)) return value;
  const isReceiver = ts.isPropertyAccessExpression(userOf(node));
  return mapAtoms(value, (atom) =>
    keepsSomething(atom)
      ? unknown({
          ...atom,
          holding: isReceiver ? undefined : atom.holding,
          wraps: undefined,
          stage: atom.stage && 'settled',
        })
      : only(atom),
  );
}

/** A long-lived `new Map<string, Client>()` that nothing known fills still holds clients. */
export function fillByDeclaredType(m: Machine, collection: Obj): void {
  const { site, contents } = collection;
  if (contents?.entries.length !== 0 || !isLongLived(m, collection) || ts.isSourceFile(site)) return;
  const { type } = userOf(site) as ts.VariableDeclaration;
  const written =
    (ts.isNewExpression(site) ? site.typeArguments : undefined) ??
    (type as ts.TypeReferenceNode | undefined)?.typeArguments;
  const value = ofDeclaredType(m, type && ts.isArrayTypeNode(type) ? type.elementType : written?.at(-1)) ?? NEVER;
  if (value.atoms.length > 0) addEntry(m, collection, { value, sure: false }, false);
}
