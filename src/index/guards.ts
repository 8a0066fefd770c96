import { ts } from 'ts-morph';
import { bare, isFunctionNode } from './syntax.ts';

export interface Guard {
  test: ts.Node;
  holds: boolean;
}

const { SyntaxKind: Kind } = ts;

/** The parts of a test whose truth follows from that of the whole. */
function implied(whole: ts.Node, holds: boolean): Guard[] {
  const test = bare(whole);
  if (ts.isPrefixUnaryExpression(test) && test.operator === Kind.ExclamationToken) return implied(test.operand, !holds);
  const isJoined =
    ts.isBinaryExpression(test) &&
    test.operatorToken.kind === (holds ? Kind.AmpersandAmpersandToken : Kind.BarBarToken);
  return isJoined ? [...implied(test.left, holds), ...implied(test.right, holds)] : [{ test, holds }];
}

function leaves(statement: ts.Statement | undefined): boolean {
  if (statement && ts.isBlock(statement)) return leaves(statement.statements.at(-1));
  return statement !== undefined && (ts.isReturnStatement(statement) || ts.isThrowStatement(statement));
}

function guardsOf(node: ts.Node): Guard[] {
  const { parent } = node;
  if (ts.isIfStatement(parent) && node !== parent.expression)
    return implied(parent.expression, node === parent.thenStatement);
  if (ts.isConditionalExpression(parent) && node !== parent.condition)
    return implied(parent.condition, node === parent.whenTrue);
  const earlier = ts.isBlock(parent) ? parent.statements.filter(({ end }) => end <= node.pos) : [];
  return earlier
    .filter(ts.isIfStatement)
    .flatMap((one) => (leaves(one.thenStatement) ? implied(one.expression, false) : []));
}

/** The tests that its function has passed, or failed, wherever it comes to a node. */
export function guardsAround(node: ts.Node): Guard[] {
  const guards: Guard[] = [];
  for (let at = node; at.parent && !isFunctionNode(at); at = at.parent) guards.push(...guardsOf(at));
  return guards;
}
