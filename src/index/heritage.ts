import { ts } from 'ts-morph';
import type { ExtensionSource } from '../source/extension-source.ts';
import { append, cached } from './cached.ts';
import { indexOf } from './code-index.ts';
import { ownName } from './names.ts';

/** For each name, the classes, interfaces and type aliases that name it as what they build on. */
const buildersOf = cached((source: ExtensionSource): Map<string, ts.Node[]> => {
  const builders = new Map<string, ts.Node[]>();
  const add = (node: ts.Node, bases: readonly ts.Node[] = []): void => {
    for (const word of new Set(bases.flatMap((base) => base.getText().match(/[\w$]+/g) ?? [])))
      append(builders, word, node);
  };
  const addTypes = ({ statements }: ts.SourceFile | ts.ModuleBlock): void => {
    for (const node of statements) {
      if (ts.isInterfaceDeclaration(node)) add(node, node.heritageClauses);
      else if (ts.isTypeAliasDeclaration(node) && !ts.isTypeLiteralNode(node.type)) add(node, [node.type]);
      else if (ts.isModuleDeclaration(node) && node.body && ts.isModuleBlock(node.body)) addTypes(node.body);
    }
  };
  for (const node of indexOf(source).classes) add(node, node.heritageClauses);
  source.files.forEach(addTypes);
  return builders;
});

/** The classes that, going by names alone, may extend or implement a type. The checker has the last word. */
export function possibleHeirs(source: ExtensionSource, declaration: ts.Node): ts.ClassLikeDeclaration[] {
  const { classes, renamed } = indexOf(source);
  const found = new Set([ts.isTypeLiteralNode(declaration) ? declaration.parent : declaration]);
  for (const node of found) {
    const name = ownName(node) ?? '';
    const isDefault = ts.getCombinedModifierFlags(node as ts.Declaration) & ts.ModifierFlags.Default;
    if (renamed.has(name) || isDefault)
      return classes.filter((other) => other === declaration || other.heritageClauses);
    for (const builder of buildersOf(source).get(name) ?? []) found.add(builder);
  }
  return classes.filter((node) => found.has(node));
}
