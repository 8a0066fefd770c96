import { ts } from 'ts-morph';
import { bare, declaredName, lastName } from '../../index/syntax.ts';
import { addEntry, contentsOf, disturb } from '../machine/collections.ts';
import { isLongLived, record } from '../machine/heap.ts';
import type { Machine } from '../machine/machine.ts';
import { forgetFragileFacts } from '../machine/paths.ts';
import { holderOf, writeAnyMember, writeMember } from '../objects/members.ts';
import { join } from '../values/join.ts';
import { namesOf } from '../values/keys.ts';
import { isBoolean } from '../values/logic.ts';
import { atomsOf, constant, soleString } from '../values/make.ts';
import type { Value } from '../values/value.ts';
import { propertyKey, readKeyed } from './access.ts';
import { entriesFrom, entryAt, otherProperties, withDefault } from './patterns.ts';
import { keepInData } from './plain-data.ts';
import { forgetPath, pathOf, writeIdentifier } from './references.ts';

export function writeKeyed(m: Machine, receiver: Value, key: Value, value: Value, node: ts.Node): void {
  const names = namesOf(key);
  const lists = receiver.atoms.flatMap((atom) => (atom.kind === 'object' && atom.tag === 'Array' ? [atom] : []));
  for (const list of lists) {
    disturb(m, list);
    if (names?.[0] !== 'length') addEntry(m, list, { value, sure: false }, false);
  }
  if (lists.length > 0) return;
  if (names?.length === 1) writeMember(m, receiver, names[0] as string, value, node);
  else if (names)
    for (const name of names) writeMember(m, receiver, name, join(value, m.read(receiver, name, node)), node);
  else {
    for (const atom of receiver.atoms) {
      const object = holderOf(m, atom);
      if (object) writeAnyMember(m, object, value);
    }
  }
}

function assignProperty(
  m: Machine,
  target: ts.PropertyAccessExpression | ts.ElementAccessExpression,
  value: Value,
): void {
  const receiver = target.expression.kind === ts.SyntaxKind.SuperKeyword ? m.frame.self : m.evaluate(target.expression);
  const key = ts.isPropertyAccessExpression(target)
    ? constant(target.name.text)
    : m.evaluate(target.argumentExpression);
  const calls = m.frame.callees.length;
  writeKeyed(m, receiver, key, value, target);
  const name = soleString(key);
  if (name) keepInData(m, target.expression, value, () => record(m, target, { [name]: value }));
  const path = pathOf(target);
  forgetPath(m, path ?? pathOf(target.expression), lastName(target));
  const isOwnField = target.expression.kind === ts.SyntaxKind.ThisKeyword;
  const isFlag = isOwnField && isBoolean(value) && atomsOf(receiver, 'object').some((object) => isLongLived(m, object));
  if (path && m.frame.callees.length === calls) m.frame.state?.facts.set(path, { value, fleeting: true, isFlag });
}

function assignObject(m: Machine, pattern: ts.ObjectLiteralExpression, value: Value): void {
  for (const property of pattern.properties) {
    if (ts.isSpreadAssignment(property))
      assign(m, property.expression, otherProperties(m, property, value, pattern.properties.map(declaredName)));
    else {
      const part = readKeyed(m, value, propertyKey(m, property.name), property);
      if (ts.isPropertyAssignment(property)) assign(m, property.initializer, part);
      else if (ts.isShorthandPropertyAssignment(property))
        assign(m, property.name, withDefault(m, part, property.objectAssignmentInitializer));
    }
  }
}

/** Stores a value in whatever can stand to the left of `=`. */
export function assign(m: Machine, expression: ts.Node, value: Value): void {
  const target = bare(expression);
  if (!m.frame.state) return;
  forgetFragileFacts(m);
  if (ts.isIdentifier(target)) writeIdentifier(m, target, value);
  else if (ts.isPropertyAccessExpression(target) || ts.isElementAccessExpression(target))
    assignProperty(m, target, value);
  else if (ts.isObjectLiteralExpression(target)) assignObject(m, target, value);
  else if (ts.isBinaryExpression(target)) assign(m, target.left, withDefault(m, value, target.right));
  else if (ts.isArrayLiteralExpression(target)) {
    const contents = contentsOf(m, value, target);
    target.elements.forEach((element, index) => {
      if (ts.isSpreadElement(element)) assign(m, element.expression, entriesFrom(m, element, contents, index));
      else assign(m, element, entryAt(contents, index));
    });
  }
}
