import { ts } from 'ts-morph';
import type { ExtensionSource } from '../source/extension-source.ts';
import { append, cached } from './cached.ts';
import { writeTo } from './captures.ts';
import { ownName } from './names.ts';
import {
  bare,
  type CallNode,
  declaredName,
  type FunctionNode,
  isCallNode,
  isFunctionNode,
  isReference,
  lastName,
  walk,
} from './syntax.ts';

export interface Write {
  /** The variable or property that changes. */
  target: ts.Node;
  /** The assignment. */
  node: ts.Node;
}

/** Where each name occurs in one extension. It goes by spelling alone, so users check each entry further. */
export interface CodeIndex {
  calls: Map<string, CallNode[]>;
  /** Uses of a name as a value, other than to call it. */
  mentions: Map<string, ts.Node[]>;
  assignments: Map<string, Write[]>;
  /** Uses of a name that neither call it nor assign to it. */
  reads: Map<string, ts.Node[]>;
  /** Functions and methods by their own name, and constructors by that of their class. */
  functions: Map<string, FunctionNode[]>;
  /** Names that an import, an export or a pattern gives another name. */
  renamed: Set<string>;
  classes: ts.ClassLikeDeclaration[];
  /** Its strings and names, one on each line. An id can be made from either. */
  strings: string;
  /** Classes and object literals, by the members they declare that can hold behaviour. */
  holders: Map<string, (ts.ClassLikeDeclaration | ts.ObjectLiteralExpression)[]>;
}

function mayHoldBehaviour(member: ts.ObjectLiteralElementLike): boolean {
  if (!ts.isPropertyAssignment(member)) return true;
  const value = bare(member.initializer);
  return isFunctionNode(value) || isCallNode(value) || lastName(value) !== undefined;
}

function indexUse(index: CodeIndex, node: ts.Node, name: string): void {
  const write = writeTo(node);
  const { parent } = node;
  if (write) append(index.assignments, name, { target: node, node: write });
  if (isCallNode(parent) && parent.expression === node) return;
  append(index.reads, name, node);
  const isMention = ts.isPropertyAccessExpression(parent)
    ? parent.name.text === 'bind'
    : !ts.isElementAccessExpression(parent) || parent.expression !== node;
  if (isMention && !write) append(index.mentions, name, node);
}

function indexNode(index: CodeIndex, node: ts.Node): boolean {
  if (ts.isIdentifier(node)) {
    if (isReference(node)) indexUse(index, node, node.text);
  } else if (ts.isPropertyAccessExpression(node)) indexUse(index, node, node.name.text);
  else if (isCallNode(node)) append(index.calls, lastName(node.expression) ?? '', node);
  else if (ts.isObjectLiteralExpression(node)) {
    for (const member of node.properties.filter(mayHoldBehaviour))
      append(index.holders, declaredName(member) ?? '', node);
  } else if (isFunctionNode(node)) {
    const name = node.parameters.length > 0 && ownName(ts.isConstructorDeclaration(node) ? node.parent : node);
    if (name) append(index.functions, name, node);
  } else if (ts.isClassLike(node)) {
    index.classes.push(node);
    const members = node.members.flatMap((member): readonly ts.Node[] =>
      ts.isConstructorDeclaration(member) ? member.parameters.filter(({ modifiers }) => modifiers) : [member],
    );
    for (const name of new Set(members.map(declaredName))) append(index.holders, name ?? '', node);
  }
  const named = ts.isImportDeclaration(node)
    ? node.importClause?.namedBindings
    : ts.isExportDeclaration(node)
      ? node.exportClause
      : ts.isObjectBindingPattern(node)
        ? node
        : undefined;
  for (const { propertyName } of named && 'elements' in named ? named.elements : [])
    if (propertyName) index.renamed.add(propertyName.getText());
  const isImplementsClause = ts.isHeritageClause(node) && node.token === ts.SyntaxKind.ImplementsKeyword;
  return !ts.isImportDeclaration(node) && !ts.isExportDeclaration(node) && !isImplementsClause;
}

export const indexOf = cached((source: ExtensionSource): CodeIndex => {
  const index: CodeIndex = {
    calls: new Map(),
    mentions: new Map(),
    assignments: new Map(),
    reads: new Map(),
    functions: new Map(),
    renamed: new Set(),
    classes: [],
    strings: '',
    holders: new Map(),
  };
  const strings = new Set<string>();
  for (const file of source.files)
    walk(file, (node) => {
      if (ts.isIdentifier(node) || ts.isStringLiteral(node) || ts.isTemplateLiteralToken(node)) strings.add(node.text);
      return indexNode(index, node);
    });
  return { ...index, strings: [...strings].join('\n') };
});
