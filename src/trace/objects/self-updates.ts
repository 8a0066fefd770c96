// `count = count + 1` is worked out once, and can run any number of times.

import { ts } from 'ts-morph';
import { cached } from '../../index/cached.ts';
import { quote } from '../../index/names.ts';
import { bare, contains, isAssignment, lastName, someNode } from '../../index/syntax.ts';
import { join } from '../values/join.ts';
import { typeOfAtom } from '../values/logic.ts';
import { atomsOf, SOME_DATA } from '../values/make.ts';
import type { Atom, Obj, Value } from '../values/value.ts';

const isRecord = ({ instanceOf, definition, tag }: Obj): boolean => !instanceOf && !definition && !tag;
const isNumber = (atom: Atom): boolean => typeOfAtom(atom) === 'number';
const isStep = (atom: Atom): boolean => isNumber(atom) || typeOfAtom(atom) === 'string';

/** Whether the new value is made from the old one, rather than just chosen in its absence. */
const readsItself = cached(({ left, right }: ts.BinaryExpression): boolean => {
  const [target, source] = [quote(bare(left)), bare(right)];
  const isDefault = ts.isBinaryExpression(source) && DEFAULTS.includes(source.operatorToken.kind);
  const steps = isDefault ? [source.left, source.right].filter((side) => quote(bare(side)) !== target) : [source];
  return steps.some((step) => someNode(step, (node) => lastName(node) === lastName(left) && quote(node) === target));
});

const DEFAULTS = [ts.SyntaxKind.QuestionQuestionToken, ts.SyntaxKind.BarBarToken];

/** What an assignment can store after any number of runs, given what its first run stores. */
export function afterAnyRuns(write: ts.Node, first: Value): Value {
  if (!isAssignment(write) || !readsItself(write)) return first;
  for (const made of atomsOf(first, 'object').filter((object) => isRecord(object) && contains(write, object.site)))
    for (const [name, held] of made.fields) if (held.atoms.some(isNumber)) made.fields.set(name, join(held, SOME_DATA));
  return first.atoms.some(isStep) ? join(first, SOME_DATA) : first;
}
