import { ts } from 'ts-morph';
import { cached } from '../../index/cached.ts';
import { bindingOf } from '../../index/scopes.ts';
import { bare, declaredName, isFunctionNode, isStatic, lastName, walk } from '../../index/syntax.ts';
import { allocate, record } from '../machine/heap.ts';
import type { Machine } from '../machine/machine.ts';
import { atomsOf, constant, filter, isCallable, only, UNDEFINED } from '../values/make.ts';
import type { Obj, Value } from '../values/value.ts';
import { decoratedKey } from './members.ts';
import { closureOf } from './variables.ts';

const MAY_ASK =
  /^(show(?!$)|create(QuickPick|InputBox)$|executeCommand$|invokeTool$|getSession$)|confirm|prompt|^ask|pick/i;

/** An `await` or a `then` on the result of a call, unless that is the method's own, made with `apply` or `call`. */
function waitsForOtherWork(node: ts.Node): boolean {
  if (!ts.isAwaitExpression(node) && !(ts.isPropertyAccessExpression(node) && node.name.text === 'then')) return false;
  const operand = bare(node.expression);
  const binding = ts.isIdentifier(operand) ? bindingOf(operand) : undefined;
  const work =
    binding && ts.isVariableDeclaration(binding) && binding.initializer ? bare(binding.initializer) : operand;
  return ts.isCallExpression(work) && !['apply', 'call'].includes(lastName(work.expression) ?? '');
}

const mayHoldUp = cached((decorator: ts.Node): boolean => {
  let found = false;
  walk(decorator, (node) => {
    found ||= (ts.isCallExpression(node) && MAY_ASK.test(lastName(node.expression) ?? '')) || waitsForOtherWork(node);
    return !found;
  });
  return found;
});

/** It leaves the method as it is, and notes it in a list from which tools or commands are registered. */
const onlyRecords = cached((decorator: ts.Node): boolean => {
  const code = decorator.getText();
  return /\.(push|set)\(|register/.test(code) && !/\.(apply|call)\(this|\.value\s*=[^=]/.test(code);
});

function ownFunctions(m: Machine, { expression }: ts.Decorator): ts.Node[] {
  const inner = bare(expression);
  return atomsOf(m.evaluate(ts.isCallExpression(inner) ? inner.expression : inner), 'function').map(({ node }) => node);
}

/** Calls a method's decorator in the form that its parameters ask for, and gives the method that results. */
export function decorateMethod(m: Machine, type: Obj, member: ts.Node, decorator: ts.Decorator, method: Value): Value {
  const apply = m.evaluate(decorator.expression);
  const name = constant(declaredName(member));
  const node = decorator.expression;
  if (atomsOf(apply, 'function').some(({ node: { parameters } }) => /context/i.test(parameters[1]?.getText() ?? ''))) {
    const replaced = filter(
      m.call(apply, { node, self: UNDEFINED, args: [method, record(m, node, { name })] }),
      isCallable,
    );
    return replaced.atoms.length > 0 ? replaced : method;
  }
  const target = only(isStatic(member) ? type : allocate(m, node, { instanceOf: type }));
  const descriptor = record(m, node, { value: method });
  const returned = filter(
    m.call(apply, { node, self: UNDEFINED, args: [target, name, descriptor] }),
    ({ kind }) => kind === 'object',
  );
  return m.read(returned.atoms.length > 0 ? returned : descriptor, 'value', node);
}

/**
 * A class's decorators run, since they may register it. A method's are taken to pass the call through, which is
 * what those for logging, caching and telemetry do, unless their own code waits for other work, or looks as if it can ask.
 */
export function applyDecorators(m: Machine, type: Obj, node: ts.ClassLikeDeclaration): void {
  for (const member of node.members) {
    if (!ts.isMethodDeclaration(member) || !isFunctionNode(member) || !type.definition) continue;
    for (const decorator of (ts.getDecorators(member) ?? []).toReversed()) {
      if (!ownFunctions(m, decorator).some((own) => mayHoldUp(own) || onlyRecords(own))) continue;
      const key = decoratedKey(declaredName(member) ?? '');
      const method = type.fields.get(key) ?? closureOf(member, type.definition.captured, type);
      type.fields.set(key, decorateMethod(m, type, member, decorator, method));
    }
  }
  for (const decorator of ts.getDecorators(node) ?? []) {
    if (ownFunctions(m, decorator).length === 0) continue;
    m.call(m.evaluate(decorator.expression), { node: decorator.expression, self: UNDEFINED, args: [only(type)] });
  }
}
