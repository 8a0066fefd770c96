// Which statements of a module can do something when it is loaded. The others are worked out on first use.

import { ts } from 'ts-morph';
import type { ExtensionSource } from '../source/extension-source.ts';
import { cached } from './cached.ts';
import { exportsOf } from './exports.ts';
import { bindingOf } from './scopes.ts';
import {
  bare,
  contains,
  enclosingFunction,
  isAssignment,
  isCallNode,
  isFunctionNode,
  isIncrement,
  isStatic,
  lastName,
  someNode,
} from './syntax.ts';

const MAX_HOPS = 6;

/** A declaration or an expression. `own` is code of the checkout that was not found, and `outside` is not its code. */
type Meaning = ts.Node | 'own' | 'outside';

function exportedAs(source: ExtensionSource, from: ts.Node, specifier: string, name: string, hops: number): Meaning {
  const importer = from.getSourceFile();
  const file = source.resolveImport(specifier, importer);
  if (!file) return source.isOwnModule(specifier, importer) ? 'own' : 'outside';
  const found = hops < MAX_HOPS ? exportsOf(file).named.get(name) : undefined;
  if (found?.kind === 'forwarded') return exportedAs(source, file, found.specifier, found.name ?? '', hops + 1);
  return found ? declared(source, found.binding, hops + 1) : 'own';
}

function declared(source: ExtensionSource, binding: ts.Node, hops: number): Meaning {
  const specifier = ts.findAncestor(binding, ts.isImportDeclaration)?.moduleSpecifier;
  if (specifier && ts.isStringLiteral(specifier)) {
    const name = ts.isImportSpecifier(binding) ? (binding.propertyName ?? binding.name).text : '';
    return exportedAs(source, binding, specifier.text, ts.isImportClause(binding) ? 'default' : name, hops);
  }
  if (ts.isExportAssignment(binding)) return meaningOf(source, binding.expression, hops + 1);
  return ts.isVariableDeclaration(binding) && binding.initializer
    ? meaningOf(source, binding.initializer, hops + 1)
    : binding;
}

/** What a name stands for. A property stands for what it is read from. */
function meaningOf(source: ExtensionSource, expression: ts.Node, hops: number): Meaning {
  const node = bare(expression);
  if (hops > MAX_HOPS) return 'own';
  if (ts.isPropertyAccessExpression(node) || ts.isElementAccessExpression(node))
    return meaningOf(source, node.expression, hops);
  if (!ts.isIdentifier(node)) return node;
  const binding = bindingOf(node);
  return binding ? declared(source, binding, hops) : 'outside';
}

/** Whether an expression can be a function, a class or an instance of the checkout's, or hold one. */
function holdsCode(source: ExtensionSource, expression: ts.Node, hopsSoFar = 0): boolean {
  const node = meaningOf(source, expression, hopsSoFar);
  if (typeof node === 'string') return node === 'own';
  // A record can name itself.
  const hops = contains(expression, node) ? hopsSoFar : hopsSoFar + 1;
  const holds = (part: ts.Node): boolean => holdsCode(source, part, hops + 1);
  if (isCallNode(node)) return holdsCode(source, node.expression, hops) || (node.arguments?.some(holds) ?? false);
  if (ts.isObjectLiteralExpression(node)) return node.properties.some((part) => holdsCode(source, part, hops));
  if (ts.isArrayLiteralExpression(node)) return node.elements.some((part) => holdsCode(source, part, hops));
  if (ts.isPropertyAssignment(node)) return holdsCode(source, node.initializer, hops);
  if (ts.isShorthandPropertyAssignment(node)) return holds(node.name);
  if (ts.isSpreadAssignment(node) || ts.isSpreadElement(node)) return holds(node.expression);
  if (ts.isConditionalExpression(node)) return holds(node.whenTrue) || holds(node.whenFalse);
  if (ts.isBinaryExpression(node))
    return node.operatorToken.kind !== ts.SyntaxKind.PlusToken && (holds(node.left) || holds(node.right));
  return ts.isFunctionLike(node) || ts.isClassLike(node) || ts.isModuleDeclaration(node) || ts.isBindingElement(node);
}

/** A function that does more than work out its result. What the functions inside it do comes later. */
const hasEffects = cached((holder: ts.Node): boolean =>
  someNode(holder, (node) => ts.isExpressionStatement(node) && enclosingFunction(node) === holder),
);

function actsOnLoad(source: ExtensionSource, initializer: ts.Node | undefined): boolean {
  const made = initializer && bare(initializer);
  if (!made) return false;
  // An executor can hand out its resolver.
  if (ts.isNewExpression(made)) return lastName(made.expression) === 'Promise';
  if (!ts.isCallExpression(made)) return isAssignment(made) || isIncrement(made);
  if (made.arguments.some((given) => holdsCode(source, given))) return true;
  const callee = meaningOf(source, made.expression, 0);
  return typeof callee !== 'string' && isFunctionNode(callee) && hasEffects(callee);
}

function runsWithItsClass(source: ExtensionSource, member: ts.ClassElement): boolean {
  if (ts.isPropertyDeclaration(member)) return isStatic(member) && actsOnLoad(source, member.initializer);
  const decorators = ts.isMethodDeclaration(member) ? ts.getDecorators(member) : undefined;
  return (
    ts.isClassStaticBlockDeclaration(member) || !!decorators?.some(({ expression }) => holdsCode(source, expression))
  );
}

function hasEffectOnLoad(source: ExtensionSource, statement: ts.Statement): boolean {
  if (ts.isClassDeclaration(statement))
    return !!ts.getDecorators(statement) || statement.members.some((member) => runsWithItsClass(source, member));
  if (ts.isVariableStatement(statement))
    return statement.declarationList.declarations.some(({ initializer }) => actsOnLoad(source, initializer));
  return !ts.isDeclarationStatement(statement);
}

export const statementsRunOnLoad = cached((source: ExtensionSource) =>
  cached((file: ts.SourceFile): ts.Statement[] => file.statements.filter((one) => hasEffectOnLoad(source, one))),
);
