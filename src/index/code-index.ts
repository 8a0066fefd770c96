import { ts } from 'ts-morph';
import type { ExtensionSource } from '../source/extension-source.ts';
import { append, cached } from './cached.ts';
import { writeTo } from './captures.ts';
import {
  bare,
  type CallNode,
  declaredName,
  isCallNode,
  isFunctionNode,
  isReference,
  lastName,
  walk,
} from './syntax.ts';

export interface Write {
  /** The variable or property that changes. */
  target: ts.Node;
  /** The assignment, or the call of a method such as `push`. */
  node: ts.Node;
}

/** Where each name occurs in one extension. It goes by spelling alone, so users check each entry further. */
export interface CodeIndex {
  calls: Map<string, CallNode[]>;
  /** Uses of a name as a value, other than to call it. */
  mentions: Map<string, ts.Node[]>;
  assignments: Map<string, Write[]>;
  /** Changes to the contents of a list, set, map or record that has this name. */
  mutations: Map<string, Write[]>;
  /** Names that an import, an export or a pattern gives another name. */
  renamed: Set<string>;
  classes: ts.ClassLikeDeclaration[];
  /** Classes and object literals, by the members they declare that can hold behaviour. */
  holders: Map<string, (ts.ClassLikeDeclaration | ts.ObjectLiteralExpression)[]>;
}

const MUTATORS = new Set(['push', 'unshift', 'splice', 'pop', 'shift', 'set', 'add', 'delete', 'clear']);

function mayHoldBehaviour(member: ts.ObjectLiteralElementLike): boolean {
  if (!ts.isPropertyAssignment(member)) return true;
  const value = bare(member.initializer);
  return isFunctionNode(value) || isCallNode(value) || lastName(value) !== undefined;
}

const isObjectAssign = ({ expression }: ts.CallExpression): boolean =>
  ts.isPropertyAccessExpression(expression) &&
  expression.name.text === 'assign' &&
  lastName(expression.expression) === 'Object';

function indexUse(index: CodeIndex, node: ts.Node, name: string): void {
  const write = writeTo(node);
  const { parent } = node;
  if (write) append(index.assignments, name, { target: node, node: write });
  else if (ts.isPropertyAccessExpression(parent)) {
    const isMutation = MUTATORS.has(parent.name.text) && ts.isCallExpression(parent.parent);
    if (isMutation) append(index.mutations, name, { target: node, node: parent.parent });
    if (parent.name.text === 'bind') append(index.mentions, name, node);
  } else if (ts.isElementAccessExpression(parent) && parent.expression === node) {
    const elementWrite = writeTo(parent);
    if (elementWrite) append(index.mutations, name, { target: node, node: elementWrite });
  } else if (ts.isCallExpression(parent) && parent.arguments[0] === node && isObjectAssign(parent))
    append(index.mutations, name, { target: node, node: parent });
  else if (!isCallNode(parent) || parent.expression !== node) append(index.mentions, name, node);
}

function indexNode(index: CodeIndex, node: ts.Node): boolean {
  if (ts.isIdentifier(node)) {
    if (isReference(node)) indexUse(index, node, node.text);
  } else if (ts.isPropertyAccessExpression(node)) indexUse(index, node, node.name.text);
  else if (isCallNode(node)) append(index.calls, lastName(node.expression) ?? '', node);
  else if (ts.isObjectLiteralExpression(node)) {
    for (const member of node.properties.filter(mayHoldBehaviour))
      append(index.holders, declaredName(member) ?? '', node);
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
    mutations: new Map(),
    renamed: new Set(),
    classes: [],
    holders: new Map(),
  };
  for (const file of source.files) walk(file, (node) => indexNode(index, node));
  return index;
});
