import { ts } from 'ts-morph';
import type { ExtensionSource } from '../../source/extension-source.ts';

export interface Declared {
  node: ts.Node;
  extension: ExtensionSource;
}

export interface Declarations {
  /** By `fn` or `Owner.method`. */
  functions: Map<string, Declared[]>;
  classes: Set<string>;
}

/** One pass over the syntax. Pointers never need the checker. */
export function indexDeclarations(extensions: ExtensionSource[]): Declarations {
  const functions = new Map<string, Declared[]>();
  const classes = new Set<string>();
  for (const extension of extensions) {
    const visit = (node: ts.Node): void => {
      if (ts.isClassLike(node) && node.name) classes.add(node.name.text);
      const name = ts.isFunctionLike(node) && 'body' in node && node.body ? functionName(node) : undefined;
      if (name) functions.set(name, [...(functions.get(name) ?? []), { node, extension }]);
      ts.forEachChild(node, visit);
    };
    extension.files.forEach(visit);
  }
  return { functions, classes };
}

function functionName(node: ts.SignatureDeclaration): string | undefined {
  const name = ts.isConstructorDeclaration(node) ? 'constructor' : ownName(node);
  const container = (ts.isExpression(node) ? node.parent : node).parent;
  const isMember = container && (ts.isClassLike(container) || ts.isObjectLiteralExpression(container));
  if (!name || !isMember) return name;
  // A literal that has no name of its own goes by the function that makes it.
  const owner = ts.findAncestor(container, (outer) => ownName(outer) !== undefined && outer !== node);
  return owner ? `${ownName(owner)}.${name}` : name;
}

function ownName(node: ts.Node): string | undefined {
  const name = ts.getNameOfDeclaration(node as ts.Declaration);
  return name && (ts.isMemberName(name) || ts.isStringLiteral(name)) ? name.text : undefined;
}
