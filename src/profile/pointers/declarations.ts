import { ts } from 'ts-morph';
import type { ExtensionSource } from '../../source/extension-source.ts';
import { namesCalled } from './uses.ts';

export interface Declared {
  node: ts.Node;
  extension: ExtensionSource;
}

/** By `fn` or `Owner.method`. */
type Scope = Map<string, Declared[]>;

/** Finds functions by name, from the syntax alone. A function's body is read only when a name leads into it. */
export class Declarations {
  private readonly outermost: Scope;

  constructor(private readonly extensions: ExtensionSource[]) {
    this.outermost = scopeOf(extensions.flatMap((extension) => extension.files.map((node) => ({ node, extension }))));
  }

  /** The functions that are called `fn`, `Owner.method`, or `outer.inner` for one inside another. */
  functions(name: string, scope: Scope = this.outermost): Declared[] {
    const parts = name.split('.');
    const nested = (length: number): Declared[] => {
      const outer = scope.get(parts.slice(0, length).join('.'));
      return outer && length < parts.length ? this.functions(parts.slice(length).join('.'), scopeOf(outer)) : [];
    };
    return scope.get(name) ?? [...nested(1), ...nested(2)];
  }

  /** The functions and methods of its own file that a function calls by name. */
  helpers({ node }: Declared): Declared[] {
    const called = namesCalled(node);
    return [...this.outermost].flatMap(([name, all]) =>
      called.has(name) || called.has(name.split('.').at(-1) ?? '')
        ? all.filter((other) => other.node !== node && other.node.getSourceFile() === node.getSourceFile())
        : [],
    );
  }

  hasClass(name: string): boolean {
    const holds = (node: ts.Node): boolean =>
      (ts.isClassLike(node) && ownName(node) === name) || (ts.forEachChild(node, holds) ?? false);
    return this.extensions.some(({ files }) => files.some((file) => file.text.includes(name) && holds(file)));
  }
}

function scopeOf(roots: Declared[]): Scope {
  const scope: Scope = new Map();
  for (const { node: root, extension } of roots) {
    const visit = (node: ts.Node): void => {
      const name = ts.isFunctionLike(node) && 'body' in node && node.body ? functionName(node, root) : undefined;
      if (name) scope.set(name, [...(scope.get(name) ?? []), { node, extension }]);
      else ts.forEachChild(node, visit);
    };
    ts.forEachChild(root, visit);
  }
  return scope;
}

function functionName(node: ts.SignatureDeclaration, root: ts.Node): string | undefined {
  const name = ts.isConstructorDeclaration(node) ? 'constructor' : ownName(node);
  const container = (ts.isExpression(node) ? node.parent : node).parent;
  const isMember = container && (ts.isClassLike(container) || ts.isObjectLiteralExpression(container));
  if (!name || !isMember) return name;
  const owner = ts.findAncestor(container, (outer) => (outer === root ? 'quit' : ownName(outer) !== undefined));
  return owner ? `${ownName(owner)}.${name}` : name;
}

function ownName(node: ts.Node): string | undefined {
  const isField = ts.isExpression(node) && ts.isPropertyDeclaration(node.parent);
  const name = ts.getNameOfDeclaration((isField ? node.parent : node) as ts.Declaration);
  return name && (ts.isMemberName(name) || ts.isStringLiteral(name)) ? name.text : undefined;
}
