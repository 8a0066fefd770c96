import { ts } from 'ts-morph';
import { indexOf } from '../../index/code-index.ts';
import { isCallNode, lastName, userOf } from '../../index/syntax.ts';
import { typesOf } from '../../index/types.ts';
import { implementersOf, mayBeOwn } from '../calls/by-type.ts';
import { elementOf, partOf, readContents } from '../machine/collections.ts';
import type { Machine } from '../machine/machine.ts';
import { baseOf, PACKAGE_PART } from '../objects/class-members.ts';
import { readInherited } from '../objects/members.ts';
import { propertiesOf } from '../objects/properties.ts';
import { join, joinAll, mapAtoms } from '../values/join.ts';
import { namesOf } from '../values/keys.ts';
import { atomIsNullish, isNullish } from '../values/logic.ts';
import {
  atomsOf,
  constant,
  DATA,
  filter,
  LOST,
  NEVER,
  only,
  soleConstant,
  UNDEFINED,
  withOrigin,
} from '../values/make.ts';
import type { Atom, Value } from '../values/value.ts';
import { noteIfMissing } from './missing-values.ts';
import { knownAt } from './references.ts';

export const propertyKey = (m: Machine, name: ts.Node): Value =>
  ts.isComputedPropertyName(name) ? m.evaluate(name.expression) : constant((name as ts.Identifier).text);

function readAnyKey(m: Machine, atom: Atom, key: Value, node: ts.Node): Value {
  if (atom.kind === 'unknown') return partOf(atom);
  if (atom.kind === 'api' && /^vscode(\.window)?$/.test(atom.path)) return LOST;
  if (atom.kind === 'object' && atom.tag === 'Array') {
    const { entries, open } = readContents(m, atom);
    const index = soleConstant(key)?.value;
    const isInPlace = typeof index === 'number' && !open && entries.slice(0, index + 1).every(({ sure }) => sure);
    if (isInPlace) return entries[index]?.value ?? UNDEFINED;
    const isThere = index === 0 && entries.some(({ sure }) => sure);
    return join(elementOf({ entries, open }), isThere ? NEVER : UNDEFINED);
  }
  if (atom.kind !== 'object' && atom.kind !== 'namespace' && atom.kind !== 'input')
    return atomIsNullish(atom) || atom.kind === 'promise' ? NEVER : DATA;
  const { known, others } = propertiesOf(m, only(atom), node);
  const methods = atom.kind === 'object' && (atom.instanceOf || atom.definition || atom.tag) ? LOST : UNDEFINED;
  return joinAll([...[...known.values()].map(({ value }) => value), others, methods]);
}

/** `receiver[key]`. */
export function readKeyed(m: Machine, receiver: Value, key: Value, node: ts.Node): Value {
  const names = namesOf(key);
  const isIndex = key.atoms.some((atom) => atom.kind === 'constant' && typeof atom.value === 'number');
  if (names && !isIndex) return withOrigin(joinAll(names.map((name) => m.read(receiver, name, node))), key.origin);
  const value = mapAtoms(receiver, (atom) =>
    names && atom.kind === 'object' && atom.tag !== 'Array'
      ? joinAll(names.map((name) => m.read(only(atom), name, node)))
      : readAnyKey(m, atom, key, node),
  );
  return value.atoms.length > 0 ? withOrigin(value, key.origin) : LOST;
}

export function readSuper(m: Machine, name: string, node: ts.Node): Value {
  const { home, self } = m.frame;
  const [instance] = atomsOf(self, 'object');
  const inherited = home && instance && readInherited(m, baseOf(home), instance, name, node);
  return (
    inherited ??
    instance?.fields.get(PACKAGE_PART) ??
    (home?.definition?.base?.atoms.some(({ kind }) => kind === 'object') === false ? DATA : LOST)
  );
}

/** A type with more objects than this is a record of data. What is read from it stays unknown. */
const MAX_HOLDERS = 100;

/** A method that is taken from an unknown service, in order to be bound or passed on, is found by the service's type. */
function withImplementers(m: Machine, receiver: Value, node: ts.PropertyAccessExpression): Value {
  if (!m.run.followsTypes || !receiver.atoms.some(mayBeOwn)) return receiver;
  const user = userOf(node);
  const source = m.world.sourceOf(node);
  const isBound = ts.isPropertyAccessExpression(user) && /^(bind|call|apply)$/.test(lastName(user) ?? '');
  const isPassed =
    isCallNode(user) &&
    indexOf(source).calls.has(node.name.text) &&
    indexOf(source).holders.has(node.name.text) &&
    typesOf(source).shape(node) === 'function';
  // What is registered or iterated over has to be known itself, and not just by its type.
  const isNeeded = (m.run.phase !== 'call' || ts.isForOfStatement(user)) && indexOf(source).holders.has(node.name.text);
  const implementers =
    isBound || isPassed || isNeeded ? implementersOf(m, node, isBound || isPassed ? Infinity : MAX_HOLDERS) : undefined;
  return implementers?.atoms.length
    ? join(
        filter(receiver, (atom) => !mayBeOwn(atom)),
        implementers,
      )
    : receiver;
}

export function evaluateAccess(m: Machine, node: ts.PropertyAccessExpression | ts.ElementAccessExpression): Value {
  if (node.expression.kind === ts.SyntaxKind.SuperKeyword) return readSuper(m, lastName(node) ?? '', node);
  const receiver = m.evaluate(node.expression);
  if (!m.frame.state) return NEVER;
  noteIfMissing(m, receiver, node);
  const known = knownAt(m, node);
  if (known) return known;
  const nullish = ts.isOptionalChain(node) ? isNullish(receiver) : false;
  if (nullish) return withOrigin(UNDEFINED, receiver.origin);
  const value = ts.isPropertyAccessExpression(node)
    ? m.read(withImplementers(m, receiver, node), node.name.text, node)
    : readKeyed(m, receiver, m.evaluate(node.argumentExpression), node);
  return nullish === false ? value : join(value, UNDEFINED);
}
