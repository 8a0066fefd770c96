import { ts } from 'ts-morph';
import { cached } from '../../index/cached.ts';
import { ownName, quote } from '../../index/names.ts';
import { bindingOf } from '../../index/scopes.ts';
import { bare, isCallNode, lastName } from '../../index/syntax.ts';
import { type Comparison, joinedTests, negated, type Test as Tree } from '../../model/test.ts';
import type { Test } from '../machine/frame.ts';
import type { Value } from '../values/value.ts';
import { awaited, givenValue } from './given-value.ts';

type Seen = ReadonlyMap<ts.Node, Value> | undefined;
type Subject = Pick<Comparison, 'code' | 'name' | 'from' | 'counts' | 'is'>;

const { SyntaxKind } = ts;

const OPERATORS = new Map<ts.SyntaxKind, Comparison['operator']>([
  [SyntaxKind.EqualsEqualsEqualsToken, '==='],
  [SyntaxKind.ExclamationEqualsEqualsToken, '==='],
  [SyntaxKind.EqualsEqualsToken, '=='],
  [SyntaxKind.ExclamationEqualsToken, '=='],
  [SyntaxKind.LessThanToken, '<'],
  [SyntaxKind.LessThanEqualsToken, '<='],
  [SyntaxKind.GreaterThanToken, '>'],
  [SyntaxKind.GreaterThanEqualsToken, '>='],
  [SyntaxKind.InstanceOfKeyword, 'instanceof'],
  [SyntaxKind.InKeyword, 'in'],
]);
const UNEQUAL = new Set([SyntaxKind.ExclamationEqualsEqualsToken, SyntaxKind.ExclamationEqualsToken]);

/** The tree of a test that holds. Undefined where its text, as one value that is truthy, says all. */
export function treeOf({ node, text, origin, seen, form, byHost }: Test, written: string): Tree | undefined {
  if (byHost || (origin?.about === 'implementation' && text !== undefined)) return undefined;
  if (form) return formTree(node, form);
  if (text === undefined) return seen ? parse(node, seen) : plainTreeOf(node);
  if (ts.isCaseClause(node)) return caseTree(node);
  if (ts.isSwitchStatement(node.parent) && node.parent.expression === node) return defaultTree(node.parent);
  return { kind: 'fact', words: written };
}

function formTree(node: ts.Node, form: NonNullable<Test['form']>): Tree {
  if ('present' in form) return negated(nullishTree(form.present));
  if ('absent' in form) return nullishTree(form.absent);
  const name = form.runs?.kind === 'function' ? ownName(form.runs.node) : undefined;
  const code = isCallNode(node) ? quote(node.expression) : '';
  // A function that is named after the variable it is assigned to cannot be told from the others by that name.
  return { kind: 'runs', code, name: name === code ? undefined : name };
}

const plainTreeOf = cached((node: ts.Node): Tree | undefined => {
  const tree = parse(node, undefined);
  return ts.isIdentifier(node) && tree.kind === 'truthy' && !tree.from ? undefined : tree;
});

function parse(written: ts.Node, seen: Seen): Tree {
  const node = bare(written);
  if (ts.isPrefixUnaryExpression(node) && node.operator === SyntaxKind.ExclamationToken) {
    return negated(parse(node.operand, seen));
  }
  if (ts.isBinaryExpression(node)) {
    const { left, right, operatorToken } = node;
    const isAnd = operatorToken.kind === SyntaxKind.AmpersandAmpersandToken;
    if (isAnd || operatorToken.kind === SyntaxKind.BarBarToken) {
      return joinedTests(isAnd ? 'all' : 'any', [parse(left, seen), parse(right, seen)]);
    }
    const operator = OPERATORS.get(operatorToken.kind);
    const tree = operator && comparison(left, operator, right, seen);
    if (tree) return UNEQUAL.has(operatorToken.kind) ? negated(tree) : tree;
  }
  return { kind: 'truthy', ...subjectOf(node, seen) };
}

function comparison(left: ts.Node, operator: Comparison['operator'], right: ts.Node, seen: Seen): Comparison {
  const other = bare(right);
  const value = constantOf(other, seen);
  return { kind: 'compare', ...subjectOf(bare(left), seen), operator, other: operand(other), value };
}

/** `subject == null`, which is what `?.` and `??` test. */
const nullishTree = (subject: ts.Node): Tree => ({
  kind: 'compare',
  ...subjectOf(bare(subject), undefined),
  operator: '==',
  other: 'null',
});

function caseTree(clause: ts.CaseClause): Tree {
  const { clauses, parent } = clause.parent;
  const index = clauses.indexOf(clause);
  const first = clauses.findLastIndex((other, at) => at < index && other.statements.length > 0) + 1;
  const labels = clauses.slice(first, index + 1).filter(ts.isCaseClause);
  return joinedTests(
    'any',
    labels.map(({ expression }) => comparison(parent.expression, '===', expression, undefined)),
  );
}

function defaultTree({ expression: subject, caseBlock }: ts.SwitchStatement): Tree {
  const labels = caseBlock.clauses.filter(ts.isCaseClause);
  return joinedTests(
    'all',
    labels.map(({ expression }) => negated(comparison(subject, '===', expression, undefined))),
  );
}

function constantOf(node: ts.Node, seen: Seen): string | number | undefined {
  if (ts.isNumericLiteral(node)) return Number(node.text);
  const [atom, ...others] = seen?.get(node)?.atoms ?? [];
  if (others.length > 0) return undefined;
  if (atom?.kind === 'text') return atom.text;
  return atom?.kind === 'constant' && typeof atom.value === 'string' ? atom.value : undefined;
}

const operand = (node: ts.Node): string =>
  ts.isBinaryExpression(node) || ts.isConditionalExpression(node) ? `(${quote(node)})` : quote(node);

function subjectOf(node: ts.Node, seen: Seen): Subject {
  const inner = awaited(node);
  const counts = ts.isPropertyAccessExpression(inner) && ['length', 'size'].includes(inner.name.text);
  const name = lastName(counts || isCallNode(inner) ? (inner as ts.CallExpression).expression : inner);
  const code = operand(node);
  return {
    code,
    name: name === code ? undefined : name,
    from: givenValue(inner),
    counts: counts || undefined,
    is: meaningOf(inner, seen?.get(node)),
  };
}

function meaningOf(node: ts.Node, value: Value | undefined): Subject['is'] {
  const name = lastName(node);
  const origin = value?.origin;
  if (ts.isTypeOfExpression(node) || (ts.isCallExpression(node) && quote(node.expression) === 'Array.isArray'))
    return 'type';
  if (name === 'isCancellationRequested') return 'cancellation';
  if (ts.isPropertyAccessExpression(node) && name === 'isTrusted' && isWorkspace(bare(node.expression))) return 'trust';
  if (name !== undefined && origin?.input === name) return 'input';
  // A flag that was computed from an answer has the answer's origin, and is not the answer.
  const isFlag = value?.atoms.some((atom) => atom.kind === 'constant' && typeof atom.value === 'boolean');
  const isWhole = !ts.isPropertyAccessExpression(node) || name === 'label';
  return origin?.about === 'answer' && !isFlag && isWhole && name !== undefined ? 'answer' : undefined;
}

/** `workspace` or `vscode.workspace`, as imported from VS Code. */
function isWorkspace(node: ts.Node): boolean {
  const root = ts.isPropertyAccessExpression(node) ? node.expression : node;
  const binding = ts.isIdentifier(root) ? bindingOf(root) : undefined;
  const from = binding && ts.findAncestor(binding, ts.isImportDeclaration)?.moduleSpecifier;
  return lastName(node) === 'workspace' && from !== undefined && ts.isStringLiteral(from) && from.text === 'vscode';
}
