// Notes the results that code builds as plain records, and the places where it gives nothing in place of a result.

import { ts } from 'ts-morph';
import { quote } from '../../index/names.ts';
import { bare, declaredName, isFunctionNode, lastName } from '../../index/syntax.ts';
import { isEmptyReturn } from '../export/forwards.ts';
import { elementOf } from '../machine/collections.ts';
import type { Machine } from '../machine/machine.ts';
import { emit, note } from '../machine/steps.ts';
import { atomIsNullish } from '../values/logic.ts';
import { atomsOf } from '../values/make.ts';
import type { Atom, Value } from '../values/value.ts';

function isResult(atom: Atom): boolean {
  if (atom.kind !== 'object') return false;
  if (atom.tag) return atom.tag === 'LanguageModelToolResult';
  return atomsOf(atom.fields.get('content'), 'object').some(
    ({ contents }) =>
      contents && atomsOf(elementOf(contents), 'object').some(({ tag }) => tag?.startsWith('LanguageModel')),
  );
}

export function noteResultLiteral(m: Machine, value: Value): void {
  for (const subject of atomsOf(value, 'object')) if (isResult(subject)) emit(m, { kind: 'outcome', subject });
}

const canBe = (value: Value, test: (atom: Atom) => boolean): boolean =>
  value.atoms.some((atom) => (atom.kind === 'promise' ? atom.value.atoms.some(test) : test(atom)));

const isNothing = (atom: Atom): boolean => atomIsNullish(atom) === true;

const isEmptyLiteral = (node: ts.Node): boolean =>
  ts.isVoidExpression(bare(node)) || /^(undefined|null)$/.test(bare(node).getText());

function noteEmptyArms(m: Machine, expression: ts.Node): void {
  const node = bare(expression);
  if (ts.isBinaryExpression(node) && node.operatorToken.kind === ts.SyntaxKind.AmpersandAmpersandToken)
    note(m, node.left, 'gives-nothing', quote(node.left), 'false');
  if (!ts.isConditionalExpression(node)) return;
  for (const arm of [node.whenTrue, node.whenFalse]) {
    if (isEmptyLiteral(arm))
      note(m, node.condition, 'gives-nothing', quote(node.condition), `${arm === node.whenTrue}`);
    else noteEmptyArms(m, arm);
  }
}

/** An empty `return` is an exit step, and needs no note, unless it ends its function: flows leave that one out. */
function isLastEmptyReturn(node: ts.Node): boolean {
  const statement = ts.isReturnStatement(node) ? node : node.parent;
  return isEmptyReturn(statement) && isFunctionNode(statement.parent.parent);
}

/** `node` is what is returned, or the block whose end was reached. */
export function noteEmptyResult(m: Machine, value: Value, node: ts.Node): void {
  const { frame } = m;
  if (m.run.phase !== 'call' || !canBe(value, isNothing)) return;
  const isInvoke = frame.parent?.tool !== undefined && declaredName(frame.node) === 'invoke';
  if (!isInvoke && !canBe(frame.result, isResult) && !canBe(value, isResult)) return;
  const inner = bare(ts.isAwaitExpression(node) ? node.expression : node);
  const isRecovered = ts.isCallExpression(inner) && /^(then|catch|finally)$/.test(lastName(inner.expression) ?? '');
  if (ts.isBlock(node)) note(m, node.getLastToken() ?? node, 'gives-nothing', 'end');
  else if (isLastEmptyReturn(node)) note(m, node, 'gives-nothing', 'end');
  else if (isRecovered || (ts.isIdentifier(inner) && !isEmptyLiteral(inner))) note(m, inner, 'gives-nothing', 'value');
  else noteEmptyArms(m, inner);
}
