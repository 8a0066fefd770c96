import { ts } from 'ts-morph';
import { append } from '../../index/cached.ts';
import { isFunctionNode } from '../../index/syntax.ts';
import { collection, concatenated, contentsOf, exactly } from '../machine/collections.ts';
import { allocate } from '../machine/heap.ts';
import type { Machine } from '../machine/machine.ts';
import { spreadInto } from '../objects/properties.ts';
import { makeClosure } from '../objects/variables.ts';
import { join } from '../values/join.ts';
import { namesOf, setterOf } from '../values/keys.ts';
import { isNullish, truthOf } from '../values/logic.ts';
import { atomsOf, NEVER, only, UNDEFINED } from '../values/make.ts';
import type { Contents, Obj, Value } from '../values/value.ts';
import { concatenate, literal } from '../values/wording.ts';
import { propertyKey } from './access.ts';
import { pieceOf } from './operators.ts';
import { knownUnder, pathOf } from './references.ts';

/** What a test has shown to be present in the input is so in the copy. */
function spread(m: Machine, object: Obj, node: ts.SpreadAssignment): void {
  const value = m.evaluate(node.expression);
  spreadInto(m, object, value, node);
  for (const name of atomsOf(value, 'input').flatMap(({ properties }) => [...properties.keys()])) {
    const known = knownUnder(m, pathOf(node.expression), name);
    if (known && isNullish(known) === false) object.fields.set(name, known);
  }
}

export function evaluateObject(m: Machine, node: ts.ObjectLiteralExpression): Value {
  const object = allocate(m, node);
  for (const property of node.properties) {
    if (ts.isSpreadAssignment(property)) spread(m, object, property);
    else {
      const [name, other] = namesOf(propertyKey(m, property.name)) ?? [];
      const value = isFunctionNode(property)
        ? makeClosure(m, property)
        : m.evaluate(ts.isPropertyAssignment(property) ? property.initializer : property.name);
      if (name === '__proto__' && ts.isPropertyAssignment(property))
        object.spread = truthOf(value) === false ? undefined : value;
      else if (name !== undefined && other === undefined)
        object.fields.set(ts.isSetAccessor(property) ? setterOf(name) : name, value);
      else object.rest = join(object.rest ?? NEVER, value);
    }
  }
  if (object.lasting !== undefined) append(m.world.instances, node, object);
  return only(object);
}

/** The elements of an array literal, or the arguments of a call. */
export const evaluateElements = (m: Machine, elements: readonly ts.Node[]): Contents =>
  concatenated(
    elements.map((element) =>
      ts.isSpreadElement(element)
        ? contentsOf(m, m.evaluate(element.expression), element)
        : exactly([ts.isOmittedExpression(element) ? UNDEFINED : m.evaluate(element)]),
    ),
  );

export const evaluateArray = (m: Machine, node: ts.ArrayLiteralExpression): Value =>
  collection(m, node, evaluateElements(m, node.elements));

export const evaluateTemplate = (m: Machine, { head, templateSpans }: ts.TemplateExpression): Value =>
  concatenate([
    literal(head.text),
    ...templateSpans.flatMap((span) => [
      pieceOf(span.expression, m.evaluate(span.expression)),
      literal(span.literal.text),
    ]),
  ]);
