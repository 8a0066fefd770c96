import { ts } from 'ts-morph';
import { cached } from './cached.ts';
import { hasModifier, isFunctionNode, walk } from './syntax.ts';

/** The declaration that an identifier refers to. */
export type Binding = ts.NamedDeclaration;
type Declarations = Map<string, Binding>;

export function bindingsIn(
  declaration: ts.VariableDeclaration | ts.ParameterDeclaration | ts.BindingElement,
): Binding[] {
  if (ts.isIdentifier(declaration.name)) return [declaration];
  return declaration.name.elements.flatMap((element) => (ts.isBindingElement(element) ? bindingsIn(element) : []));
}

function importedBy({ importClause: clause }: ts.ImportDeclaration): Binding[] {
  if (!clause) return [];
  const named = clause.namedBindings;
  return [clause, ...(!named ? [] : ts.isNamespaceImport(named) ? [named] : named.elements)];
}

export function declaredBy(statement: ts.Node): Binding[] {
  if (hasModifier(statement, ts.SyntaxKind.DeclareKeyword) && !ts.isEnumDeclaration(statement)) return [];
  if (ts.isVariableStatement(statement)) return declaredBy(statement.declarationList);
  if (ts.isVariableDeclarationList(statement)) return statement.declarations.flatMap(bindingsIn);
  if (ts.isImportDeclaration(statement)) return importedBy(statement);
  if (ts.isFunctionDeclaration(statement)) return statement.body ? [statement] : [];
  const declares =
    ts.isClassDeclaration(statement) ||
    ts.isEnumDeclaration(statement) ||
    ts.isModuleDeclaration(statement) ||
    ts.isImportEqualsDeclaration(statement);
  return declares ? [statement] : [];
}

const isVar = (node: ts.Node): boolean =>
  ts.isVariableDeclarationList(node) && !(node.flags & ts.NodeFlags.BlockScoped);

function hoistedVars(body: ts.Node): Binding[] {
  const found: Binding[] = [];
  walk(body, (node) => {
    if (isVar(node)) found.push(...declaredBy(node));
    return !ts.isExpression(node) && !ts.isFunctionLike(node) && !ts.isClassLike(node);
  });
  return found;
}

function bindingsOfScope(scope: ts.Node): Binding[] {
  if (isFunctionNode(scope)) {
    const itself = ts.isFunctionExpression(scope) ? [scope] : [];
    return [...scope.parameters.flatMap(bindingsIn), ...hoistedVars(scope.body as ts.Node), ...itself];
  }
  if (ts.isSourceFile(scope) || ts.isModuleBlock(scope)) return scope.statements.flatMap(declaredBy);
  if (ts.isCatchClause(scope)) return scope.variableDeclaration ? bindingsIn(scope.variableDeclaration) : [];
  if (ts.isClassExpression(scope)) return [scope];
  const inFunction = (): boolean => ts.findAncestor(scope, isFunctionNode) !== undefined;
  const lexical = (node: ts.Node): Binding[] =>
    isVar(ts.isVariableStatement(node) ? node.declarationList : node) && inFunction() ? [] : declaredBy(node);
  if (ts.isBlock(scope)) return scope.statements.flatMap(lexical);
  if (ts.isCaseBlock(scope)) return scope.clauses.flatMap((clause) => clause.statements.flatMap(lexical));
  const isFor = ts.isForStatement(scope) || ts.isForOfStatement(scope) || ts.isForInStatement(scope);
  return isFor && scope.initializer ? lexical(scope.initializer) : [];
}

export const declarationsIn = cached((scope: ts.Node): Declarations => {
  const declarations: Declarations = new Map();
  for (const binding of bindingsOfScope(scope)) {
    if (!binding.name || !ts.isIdentifier(binding.name)) continue;
    const earlier = declarations.get(binding.name.text);
    // A namespace that merges with a class or a function only adds members to it.
    if (!earlier || (ts.isModuleDeclaration(earlier) && !ts.isModuleDeclaration(binding))) {
      declarations.set(binding.name.text, binding);
    }
  }
  return declarations;
});

const mayDeclare = (node: ts.Node): boolean =>
  !ts.isExpression(node) || ts.isFunctionLike(node) || ts.isClassExpression(node);

/** Undefined for a global. */
export const bindingOf = cached((identifier: ts.Identifier): Binding | undefined => {
  for (let scope: ts.Node | undefined = identifier.parent; scope; scope = scope.parent) {
    const binding = mayDeclare(scope) ? declarationsIn(scope).get(identifier.text) : undefined;
    if (binding) return binding;
  }
  return undefined;
});

/** Whether a binding belongs to a module or a namespace, and so exists once. */
export const isModuleLevel = cached((binding: Binding): boolean => {
  if (ts.isFunctionExpression(binding) || ts.isClassExpression(binding)) return false;
  const holder = ts.findAncestor(binding, (node) => ts.isStatement(node) || ts.isParameter(node));
  if (!holder || ts.isIterationStatement(holder, false) || ts.isTryStatement(holder)) return false;
  return ts.isSourceFile(holder.parent) || ts.isModuleBlock(holder.parent);
});
