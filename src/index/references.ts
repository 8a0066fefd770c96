import { ts } from 'ts-morph';
import { cached } from './cached.ts';
import { type Binding, bindingOf } from './scopes.ts';
import { declaredName, enclosingFunction, isFunctionNode, isReference, lastName, walk } from './syntax.ts';

/** The uses of a parameter or a local variable, in source order. */
export const referencesTo = cached((binding: Binding): ts.Identifier[] => {
  const name = declaredName(binding);
  const found: ts.Identifier[] = [];
  walk(enclosingFunction(binding) ?? binding.getSourceFile(), (node) => {
    if (ts.isIdentifier(node) && node.text === name && isReference(node) && bindingOf(node) === binding)
      found.push(node);
    return true;
  });
  return found;
});

/** The statement, or the function with no block, that an expression is part of. */
export const statementOf = (node: ts.Node): ts.Node =>
  ts.findAncestor(node.parent, (outer) => ts.isStatement(outer) || isFunctionNode(outer)) ?? node.getSourceFile();

/** Whether an expression helps to decide which way the code goes. */
export function isInTest(node: ts.Node): boolean {
  const statement = statementOf(node);
  if (ts.isIfStatement(statement) || ts.isSwitchStatement(statement)) return true;
  const decides = (part: ts.Node): boolean | 'quit' =>
    part === statement ? 'quit' : ts.isConditionalExpression(part.parent) && part.parent.condition === part;
  return ts.findAncestor(node, decides) !== undefined;
}

/** The methods that write to a console or to an output channel. */
const LOGS = /^(log|trace|debug|info|warn|error|append|appendLine)$/;

export function isOnlyLogged(node: ts.Node): boolean {
  const statement = statementOf(node);
  const call = ts.isExpressionStatement(statement) ? statement.expression : undefined;
  return (
    call !== undefined &&
    ts.isCallExpression(call) &&
    ts.isPropertyAccessExpression(call.expression) &&
    LOGS.test(lastName(call.expression) ?? '')
  );
}
