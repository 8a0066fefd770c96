import { ts } from 'ts-morph';
import { append, cached } from '../../index/cached.ts';
import { bindingOf } from '../../index/scopes.ts';
import { bare, declaredName, enclosingFunction, isFunctionNode, lastName, walk } from '../../index/syntax.ts';
import type { Test } from '../machine/frame.ts';

// In a wizard, each step returns the next. Why a step runs is then written in the step before it.

/** A `return` that gives a function, with the tests around it. */
export interface HandOver {
  node: ts.Node;
  tests: Test[];
}

/** The declaration of `fn`, of `this.method`, or of either with `.bind(…)`. */
function declarationOf(node: ts.Node): ts.Node | undefined {
  if (ts.isCallExpression(node)) {
    const callee = node.expression;
    return ts.isPropertyAccessExpression(callee) && callee.name.text === 'bind'
      ? declarationOf(bare(callee.expression))
      : undefined;
  }
  if (ts.isPropertyAccessExpression(node) && node.expression.kind === ts.SyntaxKind.ThisKeyword) {
    return ts.findAncestor(node, ts.isClassLike)?.members.find((member) => declaredName(member) === node.name.text);
  }
  const binding = ts.isIdentifier(node) ? bindingOf(node) : undefined;
  return binding && ts.isVariableDeclaration(binding) ? binding.initializer : binding;
}

/** What `fn` stands for, or what `(input) => fn(input, state)` calls. */
function functionGiven(node: ts.Node): ts.Node | undefined {
  const body = ts.isArrowFunction(node) ? bare(node.body) : undefined;
  const isRelay = body && ts.isCallExpression(body) && declarationOf(bare(body.expression));
  const given = isRelay ? node : declarationOf(node);
  return given && isFunctionNode(given) ? given : undefined;
}

/** The tests between a node and its function. Undefined in a handler, which is the way back to an earlier step. */
function testsAround(node: ts.Node): Test[] | undefined {
  const tests: Test[] = [];
  const holder = enclosingFunction(node);
  for (let inner = node; inner.parent && inner !== holder; inner = inner.parent) {
    const outer = inner.parent;
    if (ts.isCatchClause(outer)) return undefined;
    if (ts.isIfStatement(outer)) tests.unshift({ node: outer.expression, holds: inner === outer.thenStatement });
    if (ts.isConditionalExpression(outer)) tests.unshift({ node: outer.condition, holds: inner === outer.whenTrue });
    if (ts.isCaseClause(outer)) tests.unshift({ node: outer, holds: true, text: outer.expression.getText() });
  }
  return tests;
}

const handOversIn = cached((file: ts.SourceFile): Map<ts.Node, HandOver[]> => {
  const found = new Map<ts.Node, HandOver[]>();
  function add(written: ts.Node): void {
    const node = bare(written);
    if (ts.isConditionalExpression(node)) for (const side of [node.whenTrue, node.whenFalse]) add(side);
    const given = functionGiven(node);
    const tests = given && testsAround(node);
    if (tests) append(found, given, { node, tests });
  }
  walk(file, (node) => void (ts.isReturnStatement(node) && node.expression && add(node.expression)));
  return found;
});

/** Where a function that is called through a variable is returned, on the fewest conditions. */
export function handOverOf(call: ts.Node, callee: ts.Node): HandOver | undefined {
  const variable = ts.isCallExpression(call) ? bare(call.expression) : undefined;
  const binding = variable && ts.isIdentifier(variable) ? bindingOf(variable) : undefined;
  if (!binding || !(ts.isVariableDeclaration(binding) || ts.isParameter(binding))) return undefined;
  if (variable && lastName(variable) === declaredName(callee)) return undefined;
  const [first] = (handOversIn(callee.getSourceFile()).get(callee) ?? []).toSorted(
    (a, b) => a.tests.length - b.tests.length,
  );
  return first;
}
