import { ts } from 'ts-morph';
import { cached } from '../../index/cached.ts';
import { quote } from '../../index/names.ts';
import { enclosingFunction, someNode } from '../../index/syntax.ts';
import { collection, contentsOf, elementOf, uncertain } from '../machine/collections.ts';
import { allocate } from '../machine/heap.ts';
import type { Machine } from '../machine/machine.ts';
import { perhaps } from '../machine/paths.ts';
import { note } from '../machine/steps.ts';
import { spreadInto } from '../objects/properties.ts';
import { declareLocal } from '../objects/variables.ts';
import { join, mapAtoms } from '../values/join.ts';
import { atomIsNullish, equal, whereDefined } from '../values/logic.ts';
import { constant, filter, NEVER, only, soleString, UNDEFINED, withOrigin } from '../values/make.ts';
import type { Contents, Unknown, Value } from '../values/value.ts';
import { propertyKey, readKeyed } from './access.ts';
import { noteUseOf } from './missing-values.ts';
import { forgetPath, knownUnder, pathOf, variablePath } from './references.ts';

const testsForNull = cached((holder: ts.Node): boolean =>
  someNode(holder, (node) => node.kind === ts.SyntaxKind.NullKeyword && ts.isBinaryExpression(node.parent)),
);

/** A default does not replace null. That is kept apart only where the function looks for it. */
function pastDefault(atom: Unknown, initializer: ts.Node): Value {
  const holder = atomIsNullish(atom) === false ? undefined : enclosingFunction(initializer);
  return join(whereDefined(only(atom)), holder && testsForNull(holder) ? constant(null) : NEVER);
}

export function withDefault(m: Machine, value: Value, initializer: ts.Node | undefined): Value {
  if (!initializer) return value;
  const input = value.origin?.input;
  if (
    input &&
    ts.isBindingElement(initializer.parent) &&
    quote(initializer.parent.propertyName ?? initializer.parent.name) === input
  ) {
    note(m, initializer, 'defaults-input', input, quote(initializer));
  }
  const isMissing = equal(value, UNDEFINED);
  if (isMissing === false) return value;
  if (isMissing) return withOrigin(m.evaluate(initializer), value.origin);
  const given = mapAtoms(
    filter(value, ({ key }) => key !== 'undefined'),
    (atom) => (atom.kind === 'unknown' ? pastDefault(atom, initializer) : only(atom)),
  );
  const name = (initializer.parent as ts.BindingElement).name ?? initializer;
  const test = { node: initializer, text: `${quote(name)} is not given`, form: { absent: name }, origin: value.origin };
  return join(
    given,
    perhaps(m, test, () => m.evaluate(initializer)),
  );
}

/** What stands at a position of a list. */
export function entryAt({ entries, open }: Contents, index: number): Value {
  const entry = entries[index];
  const isInPlace = !open && entries.slice(0, index).every(({ sure }) => sure);
  if (isInPlace && (!entry || entry.sure)) return entry?.value ?? UNDEFINED;
  const any = elementOf({ entries: open ? entries : entries.slice(index), open });
  return entries.filter(({ sure }) => sure).length > index ? any : join(any, UNDEFINED);
}

export function entriesFrom(m: Machine, site: ts.Node, { entries, open }: Contents, index: number): Value {
  const isInPlace = !open && entries.slice(0, index).every(({ sure }) => sure);
  return collection(m, site, { entries: isInPlace ? entries.slice(index) : uncertain(entries), open });
}

export function otherProperties(m: Machine, site: ts.Node, value: Value, taken: (string | undefined)[]): Value {
  const rest = allocate(m, site);
  spreadInto(m, rest, value, site);
  for (const name of taken) rest.fields.delete(name ?? '');
  return only(rest);
}

function bindObject(m: Machine, pattern: ts.ObjectBindingPattern, value: Value): void {
  const { parent } = pattern;
  const source = ts.isVariableDeclaration(parent) ? parent.initializer : undefined;
  const path = source ? pathOf(source) : ts.isParameter(parent) ? variablePath(parent) : undefined;
  for (const element of pattern.elements) {
    if (element.dotDotDotToken) {
      const taken = pattern.elements
        .filter((other) => other !== element)
        .map((other) => quote(other.propertyName ?? other.name));
      bindDeclaration(m, element, otherProperties(m, element, value, taken));
      continue;
    }
    const key = propertyKey(m, element.propertyName ?? element.name);
    const part = readKeyed(m, value, key, element);
    bindDeclaration(m, element, knownUnder(m, path, soleString(key)) ?? part);
  }
}

function bindArray(m: Machine, pattern: ts.ArrayBindingPattern, value: Value): void {
  const contents = contentsOf(m, value, pattern);
  pattern.elements.forEach((element, index) => {
    if (ts.isOmittedExpression(element)) return;
    bindDeclaration(
      m,
      element,
      element.dotDotDotToken ? entriesFrom(m, element, contents, index) : entryAt(contents, index),
    );
  });
}

export function bindDeclaration(
  m: Machine,
  declaration: ts.VariableDeclaration | ts.ParameterDeclaration | ts.BindingElement,
  given: Value,
): void {
  const value = ts.isVariableDeclaration(declaration) ? given : withDefault(m, given, declaration.initializer);
  const { name } = declaration;
  if (value === NEVER && !m.frame.state) return;
  if (!ts.isIdentifier(name))
    noteUseOf(m, value, (ts.isVariableDeclaration(declaration) && declaration.initializer) || name);
  if (ts.isObjectBindingPattern(name)) bindObject(m, name, value);
  else if (ts.isArrayBindingPattern(name)) bindArray(m, name, value);
  else {
    if (m.frame.state?.facts.size) forgetPath(m, variablePath(declaration));
    declareLocal(m, declaration, value);
  }
}
