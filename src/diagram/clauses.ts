import type { Condition } from '../model/flow.ts';
import { claimOf, isPresence } from '../summary/claims.ts';
import type { Arm } from './outline.ts';
import { describeCondition, type Labels } from './wording.ts';
import { clipMarked, distinct, listed } from './words.ts';

// Of the many conditions on the way to a step, which are worth saying.

const INTEREST: Condition['about'][] = [
  'input',
  'setting',
  'implementation',
  'error',
  'answer',
  'other',
  'cancellation',
];
const CLAUSES = 2;

/** The lower, the more a clause tells a reader who has not seen the code. */
function dullness(test: Condition, labels: Labels): number {
  if (describeCondition(test, labels) !== describeCondition(test)) return -1;
  const claim = claimOf(test);
  if ('tests' in claim) return INTEREST.indexOf(test.about) + 1.5;
  // Which function a variable holds is no more than the steps under it say.
  if (claim.kind === 'runs' && (claim.code || !claim.name)) return Number.POSITIVE_INFINITY;
  const isUsual = (isPresence(claim) && test.about !== 'input') || (claim.kind === 'compare' && claim.not);
  return INTEREST.indexOf(test.about) + (isUsual ? 2 : 0);
}

/** A second clause is worth its room only if it is about an input or a setting, or has the profile's words. */
const TELLING = INTEREST.indexOf('setting');
const DULL = INTEREST.indexOf('answer');

export function labelOf(when: Pick<Arm, 'tests'>[], labels: Labels): string {
  const clauses = when.flatMap(({ tests }, depth) => {
    const [test] = tests;
    if (!test) return [];
    const words = listed(distinct(tests.map((each) => describeCondition(each, labels))), 2, 'or');
    return { words, depth, dullness: dullness(test, labels) };
  });
  const unique = clauses.filter((clause, index) => clauses.findIndex(({ words }) => words === clause.words) === index);
  const chosen = unique
    .filter((clause) => Number.isFinite(clause.dullness))
    .sort((a, b) => a.dullness - b.dullness || b.depth - a.depth)
    .filter((clause, index) => index === 0 || (index < CLAUSES && clause.dullness <= TELLING))
    .sort((a, b) => a.depth - b.depth);
  if (chosen.length === 0) return 'in some cases';
  const isPartial = unique.length > chosen.length || when.some(({ tests }) => tests.length === 0);
  return `${isPartial ? 'only if' : 'if'} ${chosen.map(({ words }) => clipMarked(words, 72)).join(', and ')}`;
}

/** Whether none of these conditions would tell a reader much. */
export const areDull = (when: Pick<Arm, 'tests'>[], labels: Labels): boolean =>
  when.every(({ tests: [test] }) => !test || dullness(test, labels) >= DULL);
