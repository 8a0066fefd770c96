// The end of a task is a program's doing, unless the task itself asks.
import { ts } from 'ts-morph';
import { cached } from '../../index/cached.ts';
import { indexOf } from '../../index/code-index.ts';
import { isolated } from '../machine/isolate.ts';
import { BUDGET } from '../machine/limits.ts';
import type { Machine, World } from '../machine/machine.ts';
import { argumentAt } from '../packages/arguments-at.ts';
import type { Kept } from '../packages/holding.ts';
import { anyHoldsUp, standingResult } from '../packages/shared-runs.ts';
import { atomsOf, isCallable, only } from '../values/make.ts';
import { visitAtoms } from '../values/signature.ts';
import type { Value } from '../values/value.ts';
import { spell } from '../values/wording.ts';
import { VARIABLE } from './follow-row.ts';

export const endsTask = (member: string): boolean =>
  member === 'tasks.onDidEndTask' || member === 'tasks.onDidEndTaskProcess';

interface Executions {
  hasVariable: boolean;
  /** What a custom execution runs, with the place that makes it. */
  custom: { site: ts.Node; functions: Kept[]; readsInput: boolean }[];
}

function hasVariable(value: Value): boolean {
  let found = false;
  visitAtoms(value, (atom) => {
    found ||= (spell(atom) ?? '').search(VARIABLE) >= 0;
  });
  return found;
}

function customAt(m: Machine, site: ts.NewExpression): Executions['custom'][number] {
  const [given] = site.arguments ?? [];
  const makers = (given ? argumentAt(m, given).atoms : []).filter(isCallable).map((callee) => ({ callee }));
  const terminals = makers.flatMap((maker) => atomsOf(standingResult(m, maker, site), 'object'));
  const opens = terminals.flatMap((self) =>
    m
      .read(only(self), 'open', site)
      .atoms.filter(isCallable)
      .map((callee) => ({ callee, self })),
  );
  const readsInput = terminals.some((self) => m.read(only(self), 'handleInput', site).atoms.some(isCallable));
  return { site, functions: [...makers, ...opens], readsInput };
}

const found = cached((_: World): { executions?: Executions } => ({}));

function executionsOf(m: Machine): Executions {
  const made = (type: string): ts.NewExpression[] =>
    m.world.sources.flatMap((source) => indexOf(source).calls.get(type) ?? []).filter(ts.isNewExpression);
  return isolated(m, m.frame.node, 'background', BUDGET.declaration, () => ({
    hasVariable: ['ShellExecution', 'ProcessExecution']
      .flatMap(made)
      .some((site) => site.arguments?.some((part) => hasVariable(argumentAt(m, part)))),
    custom: made('CustomExecution').map((site) => customAt(m, site)),
  }));
}

/** Whether any task that the source makes can ask. A listener does not say which task it waits for. */
export function mayTaskAsk(m: Machine): boolean {
  if (m.run.phase !== 'call') return false;
  const known = found(m.world);
  known.executions ??= executionsOf(m);
  const { hasVariable, custom } = known.executions;
  return hasVariable || custom.some(({ site, functions, readsInput }) => readsInput || anyHoldsUp(m, functions, site));
}
