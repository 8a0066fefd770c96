import { ts } from 'ts-morph';
import { indexOf } from '../../index/code-index.ts';
import { ownName } from '../../index/names.ts';
import { isModuleLevel } from '../../index/scopes.ts';
import { enclosingFunction, hasModifier, userOf } from '../../index/syntax.ts';
import type { Machine } from '../machine/machine.ts';
import { join, joinAll } from '../values/join.ts';
import { atomsOf, filter, LOST, NEVER, UNDEFINED } from '../values/make.ts';
import type { Value } from '../values/value.ts';
import { readModuleLevel } from './modules.ts';
import { isRuledOut } from './ruled-out.ts';
import { atPlace, evaluateInPlace } from './statics.ts';

const MAX_SITES = 3;

export const classValue = (m: Machine, node: ts.ClassLikeDeclaration): Value =>
  ts.isClassDeclaration(node) && isModuleLevel(node) ? readModuleLevel(m, node) : evaluateInPlace(m, node);

/** A class that is handed to something, such as a container, can be constructed by it. */
function isHandedOver(mention: ts.Node): boolean {
  const user = userOf(mention);
  const isTest = ts.isBinaryExpression(user) && user.operatorToken.kind === ts.SyntaxKind.InstanceOfKeyword;
  return !isTest && !ts.isHeritageClause(user) && !ts.isPropertyAccessExpression(user);
}

const newSitesOf = (m: Machine, node: ts.ClassLikeDeclaration): ts.NewExpression[] =>
  (indexOf(m.world.sourceOf(node)).calls.get(ownName(node) ?? '') ?? []).filter(ts.isNewExpression);

function makeInstances(m: Machine, node: ts.ClassLikeDeclaration): Value {
  if (hasModifier(node, ts.SyntaxKind.AbstractKeyword)) return NEVER;
  const { mentions } = indexOf(m.world.sourceOf(node));
  const name = ownName(node) ?? '';
  const sites = newSitesOf(m, node).filter((site) => !isRuledOut(m, site));
  const isUnnamed =
    ts.isClassExpression(node) || hasModifier(node, ts.SyntaxKind.DefaultKeyword) || ts.getDecorators(node);
  const isOpen = isUnnamed || (mentions.get(name) ?? []).some((use) => isHandedOver(use) && !isRuledOut(m, use));
  if (sites.length === 0 && !isOpen) return NEVER;
  if (!isOpen && sites.length <= MAX_SITES) {
    const made = filter(
      joinAll(sites.map((site) => evaluateInPlace(m, site))),
      (atom) => atom.kind === 'object' && atom.instanceOf?.site === node,
    );
    if (made.atoms.length > 0) return made;
  }
  const type = classValue(m, node);
  const made = atPlace(m, node, {}, () => m.call(type, { node, self: UNDEFINED, args: [], more: LOST, isNew: true }));
  return { atoms: atomsOf(made, 'object') };
}

/** One with unknown arguments from each factory that activation had room for in some of its calls only. */
function leftOut(m: Machine, node: ts.Node): Value {
  const sites = ts.isClassLike(node) ? newSitesOf(m, node) : [node];
  const isFromFactory = (site: ts.Node): boolean =>
    m.world.skipped.has(enclosingFunction(site) ?? site) && m.world.activated.has(enclosingFunction(site) ?? site);
  const made = joinAll(sites.filter(isFromFactory).map((site) => evaluateInPlace(m, site)));
  return filter(made, (atom) => atom.kind === 'object' && (atom.instanceOf ?? atom).site === node);
}

/**
 * Those that activation made, or left out. Failing that, one from each place that makes it, or one with unknown arguments.
 */
export function instancesOf(m: Machine, node: ts.Node): Value {
  const { implementations, instances } = m.world;
  const known = implementations.get(node);
  const made = [...(instances.get(node) ?? [])];
  if (known) return known.atoms.length > 0 ? known : { atoms: made };
  const activated = made.filter(({ lasting }) => lasting === m.world.id);
  if (m.run.phase === 'activation') return { atoms: activated };
  implementations.set(node, NEVER);
  const unmade = (): Value =>
    ts.isClassLike(node) ? makeInstances(m, node) : isRuledOut(m, node) ? NEVER : evaluateInPlace(m, node);
  const value = activated.length > 0 ? join({ atoms: activated }, leftOut(m, node)) : unmade();
  implementations.set(node, value);
  return value;
}
