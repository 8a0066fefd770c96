import { ts } from 'ts-morph';
import { quote } from '../../index/names.ts';
import type { Machine } from '../machine/machine.ts';
import { type Alternative, fork } from '../machine/paths.ts';
import { join } from '../values/join.ts';
import { equal, whereEqual } from '../values/logic.ts';
import { filter, NEVER, only } from '../values/make.ts';
import type { Value } from '../values/value.ts';
import { decide } from './conditions.ts';
import { breakable } from './jumps.ts';
import { refined } from './narrow.ts';

export function executeSwitch(m: Machine, node: ts.SwitchStatement): void {
  const { clauses } = node.caseBlock;
  const { value, seen } = decide(m, node.expression);
  const subject = quote(node.expression);
  const runFrom = (first: number) => (): Value => {
    breakable(m, node, 'switch', () => {
      for (const clause of first < 0 ? [] : clauses.slice(first))
        for (const statement of clause.statements) m.execute(statement);
    });
    return NEVER;
  };
  const alternatives: Alternative[] = [];
  let left = value;
  let [labels, matches]: [string[], Value] = [[], NEVER];
  clauses.forEach((clause, index) => {
    if (left.atoms.length > 0 && ts.isCaseClause(clause)) {
      const label = m.evaluate(clause.expression);
      const truth = equal(left, label);
      if (truth !== false)
        [labels, matches] = [
          [...labels, quote(clause.expression)],
          join(matches, whereEqual(left, label, true, false)),
        ];
      left = filter(left, (atom) => equal(only(atom), label) !== true);
    }
    if (labels.length === 0 || (clause.statements.length === 0 && index < clauses.length - 1)) return;
    const [text, matched] = [labels.map((label) => `${subject} === ${label}`).join(' || '), matches];
    const state = refined(m, seen, node.expression, (old) => whereEqual(old, matched, true, false));
    alternatives.push({ test: { node: clause, holds: true, text, origin: value.origin }, state, run: runFrom(index) });
    [labels, matches] = [[], NEVER];
  });
  if (left.atoms.length > 0) {
    const test = { node: node.expression, holds: true, text: `${subject} is anything else`, origin: value.origin };
    alternatives.push({ test, run: runFrom(clauses.findIndex(ts.isDefaultClause)) });
  }
  if (alternatives.length === 1) alternatives[0]?.run();
  else if (alternatives.length > 1) fork(m, alternatives);
}
