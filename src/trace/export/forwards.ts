import { ts } from 'ts-morph';
import { cached } from '../../index/cached.ts';
import { bindingOf, isModuleLevel } from '../../index/scopes.ts';
import { isCallNode, isFunctionNode, isReference, userOf, walk } from '../../index/syntax.ts';

type Source = 'caller' | 'own' | 'neither';

function sourceOfVariable(identifier: ts.Identifier, seen: Set<ts.Node>): Source {
  const binding = bindingOf(identifier);
  if (!binding || seen.has(binding)) return 'neither';
  seen.add(binding);
  // `Constants.title` is wording. `helper(…)` and `Kind.Separator` say nothing.
  if (isModuleLevel(binding))
    return isCallNode(identifier.parent) && identifier.parent.expression === identifier
      ? 'neither'
      : /^[A-Z].*(Kind|Buttons|Location)$/.test(identifier.text)
        ? 'neither'
        : 'own';
  const declaration = ts.isBindingElement(binding) ? ts.walkUpBindingElementsAndPatterns(binding) : binding;
  if (ts.isParameter(declaration))
    return isFunctionNode(declaration.parent) && isCallNode(userOf(declaration.parent)) ? 'neither' : 'caller';
  return ts.isVariableDeclaration(declaration) && declaration.initializer
    ? sourceOf(declaration.initializer, seen)
    : 'neither';
}

/** One word that a helper gets after its first argument, as in `decorate(message, 'info')`, is no wording. */
function isOption(literal: ts.StringLiteralLike): boolean {
  const call = literal.parent;
  return isCallNode(call) && (call.arguments?.indexOf(literal) ?? 0) > 0 && !/\s/.test(literal.text);
}

function sourceOf(expression: ts.Node, seen: Set<ts.Node>): Source {
  const sources = new Set<Source>();
  walk(expression, (node) => {
    const isWording =
      (ts.isStringLiteralLike(node) &&
        /\w\w/.test(node.text) &&
        !ts.isBinaryExpression(node.parent) &&
        !isOption(node)) ||
      (ts.isTemplateLiteralToken(node) && /\w\w/.test(node.text));
    if (isWording || (ts.isPropertyAccessExpression(node) && node.name.text === 'input') || ts.isAwaitExpression(node))
      sources.add('own');
    else if (ts.isIdentifier(node) && isReference(node)) sources.add(sourceOfVariable(node, seen));
    return !isFunctionNode(node);
  });
  return sources.has('own') ? 'own' : sources.has('caller') ? 'caller' : 'neither';
}

/** Whether these expressions hold nothing but what the function's caller supplies. */
export function areForwarded(subjects: readonly ts.Node[]): boolean {
  const sources = subjects.map((subject) => sourceOf(subject, new Set()));
  return sources.includes('caller') && !sources.includes('own');
}

/** A call that only runs a callback written on the spot, as `new Promise` does, has nothing of its own either. */
export const callForwards = cached((node: ts.Node): boolean => {
  const args = (isCallNode(node) && node.arguments) || [];
  return (args.length > 0 && args.every(isFunctionNode)) || areForwarded(args);
});

/** What the code does with a call's result, as far as the syntax shows. */
export const resultUse = cached((node: ts.Node): 'dropped' | 'returned' | undefined => {
  if (!isCallNode(node)) return undefined;
  const user = userOf(node);
  const climb = (from: ts.Node): 'dropped' | 'returned' | undefined => {
    const outer = userOf(from);
    if (ts.isExpressionStatement(outer) || ts.isVoidExpression(outer)) return 'dropped';
    if (ts.isReturnStatement(outer) || ts.isArrowFunction(outer)) return 'returned';
    if (ts.isAwaitExpression(outer) || (ts.isConditionalExpression(outer) && outer.condition.end !== from.end))
      return climb(outer);
    const isChained =
      ts.isPropertyAccessExpression(outer) && /^(catch|finally)$/.test(outer.name.text) && isCallNode(outer.parent);
    return isChained ? climb(outer.parent) : undefined;
  };
  return user && climb(node);
});

export const isEmptyReturn = (node: ts.Node): boolean =>
  ts.isReturnStatement(node) && /^(undefined|null)$/.test(node.expression?.getText() ?? 'undefined');
