import { ts } from 'ts-morph';
import { noteKeptArguments } from '../calls/kept-arguments.ts';
import { returnValue } from '../calls/return.ts';
import { throwValue } from '../machine/errors.ts';
import { cut, MAX_NESTING } from '../machine/limits.ts';
import type { Machine } from '../machine/machine.ts';
import { leave } from '../machine/paths.ts';
import { declareLocal } from '../objects/variables.ts';
import { NEVER, UNDEFINED } from '../values/make.ts';
import type { Value } from '../values/value.ts';
import { branchOn, decide } from './conditions.ts';
import { executeGuard, mayBeGuard } from './guard-statements.ts';
import { breakable, jump } from './jumps.ts';
import { executeForEach, executeLoop } from './loops.ts';
import { executeSwitch } from './switch.ts';
import { executeTry } from './try.ts';
import { declaresResources, withResources } from './using.ts';

function executeIf(m: Machine, { expression, thenStatement, elseStatement }: ts.IfStatement): void {
  const run = (statement: ts.Node | undefined) => (): Value => {
    if (statement) m.execute(statement);
    return NEVER;
  };
  branchOn(m, decide(m, expression), run(thenStatement), run(elseStatement));
}

function executeReturn(m: Machine, node: ts.ReturnStatement): void {
  noteKeptArguments(m);
  returnValue(m, node.expression ? m.evaluate(node.expression) : UNDEFINED, node.expression ?? node);
  leave(m, node, 'return');
}

function declare(m: Machine, { declarations }: ts.VariableDeclarationList): void {
  for (const declaration of declarations)
    m.bind(declaration, declaration.initializer ? m.evaluate(declaration.initializer) : UNDEFINED);
}

function executeAll(m: Machine, statements: readonly ts.Statement[]): void {
  for (const statement of statements) {
    m.execute(statement);
    if (!ts.isVariableStatement(statement) || !declaresResources(statement.declarationList)) continue;
    const rest = statements.slice(statements.indexOf(statement) + 1);
    withResources(m, statement.declarationList, () => executeAll(m, rest));
    return;
  }
}

function executeExpression(m: Machine, expression: ts.Node): void {
  if (m.run.phase === 'call' && ts.isCallExpression(expression) && mayBeGuard(expression)) executeGuard(m, expression);
  else m.evaluate(expression);
}

function executeKind(m: Machine, node: ts.Node): void {
  if (ts.isBlock(node)) executeAll(m, node.statements);
  else if (ts.isExpressionStatement(node)) executeExpression(m, node.expression);
  else if (ts.isVariableStatement(node)) declare(m, node.declarationList);
  else if (ts.isIfStatement(node)) executeIf(m, node);
  else if (ts.isReturnStatement(node)) executeReturn(m, node);
  else if (ts.isThrowStatement(node)) throwValue(m, m.evaluate(node.expression), node);
  else if (ts.isTryStatement(node)) executeTry(m, node);
  else if (ts.isForOfStatement(node) || ts.isForInStatement(node)) executeForEach(m, node);
  else if (ts.isForStatement(node) || ts.isWhileStatement(node) || ts.isDoStatement(node)) executeLoop(m, node);
  else if (ts.isSwitchStatement(node)) executeSwitch(m, node);
  else if (ts.isBreakOrContinueStatement(node)) jump(m, node);
  else if (ts.isVariableDeclarationList(node)) declare(m, node);
  else if (ts.isLabeledStatement(node)) breakable(m, node.statement, 'block', () => m.execute(node.statement));
  else if (ts.isClassDeclaration(node)) m.evaluate(node);
  else if (ts.isEnumDeclaration(node)) declareLocal(m, node, m.evaluate(node));
  else if (ts.isExpression(node)) m.evaluate(node);
}

export function execute(m: Machine, node: ts.Node): void {
  if (!m.frame.state) return;
  if (m.nesting > MAX_NESTING) {
    cut(m, node, true);
    return;
  }
  m.steps++;
  m.nesting++;
  executeKind(m, node);
  m.nesting--;
}
