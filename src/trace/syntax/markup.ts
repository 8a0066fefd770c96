import { ts } from 'ts-morph';
import { walk } from '../../index/syntax.ts';
import type { Machine } from '../machine/machine.ts';
import { codeAmong } from '../packages/code-among.ts';
import type { Atom, Value } from '../values/value.ts';

/** In `<b>`, the name stands for itself. */
const isBuiltIn = (tag: ts.JsxTagNameExpression): boolean =>
  ts.isJsxNamespacedName(tag) || (ts.isIdentifier(tag) && /^[a-z]/.test(tag.text));

function expressionIn(node: ts.Node): ts.Node | undefined {
  if (ts.isJsxExpression(node) || ts.isJsxSpreadAttribute(node)) return node.expression;
  const { parent } = node;
  return ts.isJsxOpeningLikeElement(parent) && parent.tagName === node && !isBuiltIn(parent.tagName) ? node : undefined;
}

/** Markup is a flat list of the classes and functions that it holds at any depth, as whatever renders it can run them. */
export function evaluateMarkup(m: Machine, root: ts.Node): Value {
  const parts = new Set<Atom>();
  walk(root, (node) => {
    const inner = expressionIn(node);
    for (const atom of inner ? m.evaluate(inner).atoms : []) parts.add(atom);
    return !inner;
  });
  return codeAmong(m, [...parts], root);
}
