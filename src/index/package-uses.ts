// Where the source names a package, and what it hands to one.
import { isBuiltin } from 'node:module';
import { ts } from 'ts-morph';
import { packageOf } from '../source/code/package-names.ts';
import type { ExtensionSource } from '../source/extension-source.ts';
import { append, cached } from './cached.ts';
import { indexOf, type Write } from './code-index.ts';
import { bindingOf } from './scopes.ts';
import { bare, type CallNode, declaredName, isFunctionNode, lastName } from './syntax.ts';
import { typesOf } from './types.ts';
import { callsOn, chainOf, partsCarriedBy } from './uses-by-name.ts';

/** The specifier of `require('a')` or `await import('a')`, also where a property of it is read. */
function loadedBy(expression: ts.Node): ts.Node | undefined {
  const node = bare(expression);
  if (ts.isAwaitExpression(node) || ts.isPropertyAccessExpression(node)) return loadedBy(node.expression);
  if (!ts.isCallExpression(node)) return undefined;
  const callee = node.expression;
  const isLoad = callee.kind === ts.SyntaxKind.ImportKeyword || (ts.isIdentifier(callee) && callee.text === 'require');
  return isLoad ? node.arguments[0] : undefined;
}

function specifierOf(binding: ts.Node): ts.Node | undefined {
  if (ts.isImportEqualsDeclaration(binding))
    return ts.isExternalModuleReference(binding.moduleReference) ? binding.moduleReference.expression : undefined;
  const declaration = ts.isBindingElement(binding) ? binding.parent.parent : binding;
  if (ts.isVariableDeclaration(declaration)) return declaration.initializer && loadedBy(declaration.initializer);
  return ts.findAncestor(binding, ts.isImportDeclaration)?.moduleSpecifier;
}

/** The package that a name is imported from. */
export function packageNamedBy(source: ExtensionSource, name: ts.Node | undefined): string | undefined {
  const binding = name && ts.isIdentifier(name) ? bindingOf(name) : undefined;
  const specifier = binding && specifierOf(binding);
  const isPackage =
    specifier &&
    ts.isStringLiteral(specifier) &&
    specifier.text !== 'vscode' &&
    !isBuiltin(specifier.text) &&
    !source.isOwnModule(specifier.text, name?.getSourceFile() as ts.SourceFile);
  return isPackage ? packageOf(specifier.text) : undefined;
}

/** The package's own name for what an expression imports, whatever the import calls it. */
export function exportNamedBy(
  source: ExtensionSource,
  expression: ts.Node,
): { package: string; name: string } | undefined {
  const [node, root] = [bare(expression), chainOf(expression).at(-1)];
  const from = packageNamedBy(source, root);
  const binding = ts.isIdentifier(node) ? bindingOf(node) : undefined;
  const name = (binding && ts.isImportSpecifier(binding) && binding.propertyName?.text) || lastName(node);
  return from && name ? { package: from, name } : undefined;
}

/** The package that an expression such as `a.b().c` begins with. */
export const packageAtRoot = (source: ExtensionSource, expression: ts.Node): string | undefined =>
  packageNamedBy(source, chainOf(expression).at(-1));

function bindingsOfImport(statement: ts.Node): (ts.NamedDeclaration | undefined)[] {
  if (ts.isImportEqualsDeclaration(statement)) return [statement];
  if (!ts.isImportDeclaration(statement)) return [];
  const named = statement.importClause?.namedBindings;
  return [statement.importClause, ...(named && ts.isNamedImports(named) ? named.elements : [named])];
}

function bindingsOfLoad(call: ts.Node): readonly ts.NamedDeclaration[] {
  const declaration = loadedBy(call) && ts.findAncestor(call, ts.isVariableDeclaration);
  if (!declaration) return [];
  return ts.isObjectBindingPattern(declaration.name) ? declaration.name.elements : [declaration];
}

const importedNames = cached((source: ExtensionSource): Map<string, string[]> => {
  const names = new Map<string, string[]>();
  const loads = ['require', ''].flatMap((name) => indexOf(source).calls.get(name) ?? []);
  const imports = source.files.flatMap(({ statements }) => statements.flatMap(bindingsOfImport));
  for (const binding of [...imports, ...loads.flatMap(bindingsOfLoad)]) {
    const [specifier, name] = binding ? [specifierOf(binding), declaredName(binding)] : [];
    if (name && specifier && ts.isStringLiteral(specifier) && !specifier.text.startsWith('.'))
      append(names, packageOf(specifier.text), name);
  }
  return names;
});

/** Of some places that are listed by name, those that mean an import of a package. */
export const namesPackage = (source: ExtensionSource, name: string, places: Map<string, Write[]>): Write[] =>
  [...new Set(importedNames(source).get(name))]
    .flatMap((local) => places.get(local) ?? [])
    .filter(({ target }) => packageNamedBy(source, target) === name);

/** `make().use(f)` hands `f` to what `make` gave, not to the module. */
const hasInnerCall = (callee: ts.Node): boolean =>
  chainOf(callee).some((link) => ts.isPropertyAccessExpression(link) && ts.isCallExpression(bare(link.expression)));

const callsOfPackage = (source: ExtensionSource, name: string): ts.CallExpression[] =>
  [...new Set(importedNames(source).get(name))]
    .flatMap((local) => callsOn(source).get(local) ?? [])
    .map(({ node }) => node as ts.CallExpression)
    .filter((call) => packageAtRoot(source, call) === name);

const constructions = cached((source: ExtensionSource): Map<string, ts.NewExpression[]> => {
  const byPackage = new Map<string, ts.NewExpression[]>();
  for (const made of [...indexOf(source).calls.values()].flat().filter(ts.isNewExpression)) {
    const from = packageAtRoot(source, made.expression);
    if (from) append(byPackage, from, made);
  }
  return byPackage;
});

/** The calls such as `defaults().use(f)`, on a result that may be a part of the module. */
export const callsOnResults = (source: ExtensionSource, name: string): ts.CallExpression[] =>
  callsOfPackage(source, name).filter(
    ({ expression }) => hasInnerCall(expression) && !((lastName(expression) ?? '') in Promise.prototype),
  );

/** The calls and each `new` that begin with an import of a package, and the classes that it decorates, or whose methods. */
export function usesOfPackage(source: ExtensionSource, name: string): (CallNode | ts.ClassLikeDeclaration)[] {
  if (!importedNames(source).has(name)) return [];
  const isFrom = (expression: ts.Node): boolean => packageAtRoot(source, expression) === name;
  const isDecorated = (node: ts.HasDecorators): boolean =>
    ts.getDecorators(node)?.some(({ expression }) => isFrom(expression)) ?? false;
  return [
    ...callsOfPackage(source, name).filter((call) => !hasInnerCall(call.expression)),
    ...(constructions(source).get(name) ?? []),
    ...indexOf(source).classes.filter((type) =>
      [type, ...type.members.filter(ts.isMethodDeclaration)].some(isDecorated),
    ),
  ];
}

const MAX_HOPS = 3;

const classNames = cached((source: ExtensionSource) => new Set(indexOf(source).classes.map(declaredName)));

/**
 * Whether an argument is a function or an instance of the extension's, or a record or a list with one. It spares
 * evaluating all the others.
 */
export function mayHoldFunction(source: ExtensionSource, part: ts.Node, hops = 0): boolean {
  const node = bare(part);
  const holds = (inner: ts.Node): boolean => mayHoldFunction(source, inner, hops);
  if (isFunctionNode(node) || node.kind === ts.SyntaxKind.ThisKeyword) return true;
  if (ts.isNewExpression(node)) return classNames(source).has(lastName(node.expression) ?? '');
  if (partsCarriedBy(node).some(holds)) return true;
  const binding = ts.isIdentifier(node) ? bindingOf(node) : undefined;
  const first = binding && ts.isVariableDeclaration(binding) ? binding.initializer : undefined;
  if (first && hops < MAX_HOPS && mayHoldFunction(source, first, hops + 1)) return true;
  if (lastName(node) === undefined && !ts.isCallExpression(node)) return false;
  const types = typesOf(source);
  return types.shape(node) === 'function' || types.elementShape(node) === 'function' || types.hasOwnMethod(node);
}

/** Whether an argument is a `Proxy`, whose traps a package runs by any use of it. */
export function isProxy(part: ts.Node): boolean {
  const node = bare(part);
  const binding = ts.isIdentifier(node) ? bindingOf(node) : undefined;
  const made = binding && ts.isVariableDeclaration(binding) && binding.initializer ? bare(binding.initializer) : node;
  return ts.isNewExpression(made) && lastName(made.expression) === 'Proxy';
}

const derivedFrom = cached(
  (source: ExtensionSource): Set<string | undefined> =>
    new Set(
      indexOf(source).classes.flatMap(({ heritageClauses }) =>
        (heritageClauses ?? []).flatMap(({ types }) => types.map(({ expression }) => lastName(expression))),
      ),
    ),
);

/** The type of a package that an annotation names, unless one of the extension's own classes can be of that type. */
export function packageTypeOf(
  source: ExtensionSource,
  type: ts.TypeNode,
): { package: string; name: string } | undefined {
  const [named, other] = (ts.isUnionTypeNode(type) ? type.types : [type]).filter(
    (part) => part.kind !== ts.SyntaxKind.UndefinedKeyword && !ts.isLiteralTypeNode(part),
  );
  if (other || !named || !ts.isTypeReferenceNode(named)) return undefined;
  const { typeName } = named;
  const [root, { text: name }] = ts.isIdentifier(typeName) ? [typeName, typeName] : [typeName.left, typeName.right];
  const from = packageNamedBy(source, root);
  return from && !derivedFrom(source).has(name) ? { package: from, name } : undefined;
}
