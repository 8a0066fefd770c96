import { ts } from 'ts-morph';
import { bare, lastName } from './syntax.ts';

/** The methods by which containers hand out one service. */
export const HANDS_OUT = /^(get|getAsync|getNamed|getTagged|resolve|inject)$/;
const MAX_ALIASES = 4;

/**
 * Packages are not installed, so what `container.get<Service>(key)` gives has no type. This is the type that was asked
 * for, also where a variable or a field holds the result.
 */
export function requestedType(checker: ts.TypeChecker, expression: ts.Node, aliases = 0): ts.Type | undefined {
  const node = bare(expression);
  if (ts.isAwaitExpression(node)) return requestedType(checker, node.expression, aliases);
  if (ts.isCallExpression(node))
    return HANDS_OUT.test(lastName(node.expression) ?? '') ? askedFor(checker, node) : undefined;
  const property =
    ts.isPropertyAccessExpression(node) &&
    requestedType(checker, node.expression, aliases)?.getProperty(node.name.text);
  if (property) return checker.getTypeOfSymbol(property);
  const holder = aliases < MAX_ALIASES ? checker.getSymbolAtLocation(node)?.valueDeclaration : undefined;
  if (!holder || !(ts.isVariableDeclaration(holder) || ts.isPropertyDeclaration(holder))) return undefined;
  if (holder.initializer) return requestedType(checker, holder.initializer, aliases + 1);
  const loop = holder.parent.parent;
  return ts.isForOfStatement(loop) ? requestedElement(checker, loop.expression, aliases + 1) : undefined;
}

/** The same for each service in a list, such as `container.getAll<Service>(key)` gives. */
export function requestedElement(checker: ts.TypeChecker, expression: ts.Node, aliases = 0): ts.Type | undefined {
  const list = bare(expression);
  if (ts.isCallExpression(list) && /^(get|resolve)All/.test(lastName(list.expression) ?? ''))
    return askedFor(checker, list);
  return requestedType(checker, list, aliases)?.getNumberIndexType();
}

function askedFor(checker: ts.TypeChecker, call: ts.CallExpression): ts.Type | undefined {
  const [[written], [key]] = [call.typeArguments ?? [], call.arguments];
  if (written) return checker.getTypeFromTypeNode(written);
  return key && checker.getTypeAtLocation(key).getConstructSignatures()[0]?.getReturnType();
}
