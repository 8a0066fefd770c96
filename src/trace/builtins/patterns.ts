// Regular expressions of the analysed code that are safe to run.
import { ts } from 'ts-morph';
import { bindingOf } from '../../index/scopes.ts';
import { bare, isConstant } from '../../index/syntax.ts';
import type { Call } from '../machine/machine.ts';
import { holdsForAll, type Truth } from '../values/logic.ts';
import type { Atom } from '../values/value.ts';
import { arg } from './table.ts';

const FIXED = String.raw`(?:[\w .:-]|\\[^\w]|\\[bdsw]|\[\^?\w*\])`;
const LITERAL = new RegExp(String.raw`^/(\^?${FIXED}*(?:\(${FIXED}+(?:\|${FIXED}+)*\))?${FIXED}*\$?)/(g?i?)$`);

/** Only a pattern with no repetition and at most one choice is run, since any other can take unbounded time. */
export function fixedPattern(written: ts.Node | undefined): RegExp | undefined {
  const node = written && bare(written);
  const binding = node && ts.isIdentifier(node) ? bindingOf(node) : undefined;
  const literal = binding && isConstant(binding) ? binding.initializer : node;
  const [, source, flags] = (literal && ts.isRegularExpressionLiteral(literal) && LITERAL.exec(literal.text)) || [];
  return source ? new RegExp(source, flags) : undefined;
}

/** The outcome of `pattern.test(text)`. A global pattern goes on from where it last matched. */
export function testPattern(call: Call): Truth {
  const callee = ts.isCallExpression(call.node) ? bare(call.node.expression) : call.node;
  const pattern = ts.isPropertyAccessExpression(callee) ? fixedPattern(callee.expression) : undefined;
  const matches = (atom: Atom): Truth => (atom.kind === 'constant' ? pattern?.test(String(atom.value)) : undefined);
  return pattern?.global ? undefined : holdsForAll(arg(call, 0), matches);
}
