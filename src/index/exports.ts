import { ts } from 'ts-morph';
import { cached } from './cached.ts';
import { type Binding, declarationsIn, declaredBy } from './scopes.ts';
import { declaredName, hasModifier, lastName, someNode } from './syntax.ts';

export type Export =
  | { kind: 'local'; binding: Binding | ts.ExportAssignment }
  /** Without a name, the whole module. */
  | { kind: 'forwarded'; specifier: string; name?: string };

export interface Exports {
  named: Map<string, Export>;
  /** The modules of `export * from`. */
  stars: string[];
}

/** The name under which `export =` is kept. */
export const WHOLE_MODULE = '=';

function addDeclaration(
  exports: Exports,
  block: ts.Node,
  { exportClause, moduleSpecifier }: ts.ExportDeclaration,
): void {
  const specifier = moduleSpecifier && ts.isStringLiteral(moduleSpecifier) ? moduleSpecifier.text : undefined;
  if (!exportClause) exports.stars.push(specifier ?? '');
  else if (ts.isNamespaceExport(exportClause))
    exports.named.set(exportClause.name.text, { kind: 'forwarded', specifier: specifier ?? '' });
  else {
    for (const { name, propertyName = name } of exportClause.elements) {
      const binding = declarationsIn(block).get(propertyName.text);
      if (specifier) exports.named.set(name.text, { kind: 'forwarded', specifier, name: propertyName.text });
      else if (binding) exports.named.set(name.text, { kind: 'local', binding });
    }
  }
}

export const exportsOf = cached((block: ts.SourceFile | ts.ModuleBlock): Exports => {
  const exports: Exports = { named: new Map(), stars: [] };
  for (const statement of block.statements) {
    if (ts.isExportDeclaration(statement)) {
      if (!statement.isTypeOnly) addDeclaration(exports, block, statement);
    } else if (ts.isExportAssignment(statement)) {
      exports.named.set(statement.isExportEquals ? WHOLE_MODULE : 'default', { kind: 'local', binding: statement });
    } else if (hasModifier(statement, ts.SyntaxKind.ExportKeyword)) {
      for (const declared of declaredBy(statement)) {
        const own = declaredName(declared) ?? '';
        const binding = declarationsIn(block).get(own) ?? declared;
        exports.named.set(hasModifier(statement, ts.SyntaxKind.DefaultKeyword) ? 'default' : own, {
          kind: 'local',
          binding,
        });
      }
    }
  }
  return exports;
});

/** The blocks of every `namespace` of this name beside a declaration. */
export function namespaceBlocks(declaration: ts.Node): ts.ModuleBlock[] {
  const name = declaredName(declaration);
  const siblings: readonly ts.Node[] = (declaration.parent as ts.Block).statements ?? [declaration];
  return siblings.flatMap((sibling) =>
    ts.isModuleDeclaration(sibling) && declaredName(sibling) === name && sibling.body && ts.isModuleBlock(sibling.body)
      ? [sibling.body]
      : [],
  );
}

/** Whether a file gives its exports through `module.exports` or `exports`. */
export const isCommonJs = cached((file: ts.SourceFile): boolean => {
  const { named, stars } = exportsOf(file);
  return named.size + stars.length === 0 && someNode(file, (node) => lastName(node) === 'exports');
});
