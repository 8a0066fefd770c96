import { TOOL } from '../support/sample.ts';
import type { compare, Judgement } from './compare.ts';

type Table = Record<string, Record<string, number>>;

const countsOf = ({ observed, reported, constant, missed, falsePrompts, isRight, faults }: Judgement) => ({
  'Tools judged': 1,
  Runs: observed.runs,
  'Tools with too many paths to run them all': !observed.exhaustive,
  'Tools that really waited': observed.held.length > 0,
  'Prompts that held a call': observed.held.length,
  'Missed waits': missed.length,
  'Never-waits, and really waited': reported.verdict === 'never-waits' && observed.held.length > 0,
  'Routes not known': reported.verdict === 'not-known',
  'Prompts reported as blocking': reported.blocking.length,
  'False prompts': falsePrompts.length,
  'Right verdicts': isRight,
  'Tools of constants': constant && observed.exhaustive,
  'Tools of constants that do not agree exactly': faults.includes('inexact on constants'),
});

function add(table: Table, row: string, column: string, count: number | boolean) {
  table[row] ??= {};
  table[row][column] = (table[row][column] ?? 0) + Number(count);
}

/** Every figure is a sum over programs, so those of several shards can be added. */
export class Figures {
  readonly tools: Table = {};
  readonly rewrites: Table = {};

  count({ judged, judgedAtLimit, faults }: Awaited<ReturnType<typeof compare>>, rewrites: string[]) {
    for (const [tool, one] of Object.entries(judged)) this.countTool(one, tool === TOOL ? 'main tool' : 'other tools');
    for (const one of Object.values(judgedAtLimit)) this.countTool(one, 'all, lowest limit');
    for (const name of rewrites) {
      add(this.rewrites, name, 'programs', 1);
      add(this.rewrites, name, 'answers changed', faults.includes(name));
    }
  }

  private countTool(judgement: Judgement, column: string) {
    for (const [row, count] of Object.entries(countsOf(judgement))) add(this.tools, row, column, count);
  }
}
