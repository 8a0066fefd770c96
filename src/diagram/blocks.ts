import type { Condition } from '../model/flow.ts';
import type { Arm } from './outline.ts';
import type { Item, Message } from './sequence.ts';
import { describeCondition, type Labels } from './wording.ts';
import { clip, distinct, listed } from './words.ts';

/** A branch before its labels are chosen. Each arm holds the nested arms that were merged into it. */
export interface Fork {
  kind: 'fork';
  arms: { when: Pick<Arm, 'tests'>[]; items: Draft[] }[];
}
export type Draft = Message | Fork;

/** A frame that holds nothing but another frame becomes one frame. */
export function fork(arms: Fork['arms']): Draft[] {
  const merged = arms.flatMap((arm, index) => {
    const [inner, other] = arm.items;
    if (inner?.kind !== 'fork' || other) return inner ? [arm] : [];
    const isElse = index > 0 && index === arms.length - 1 && arms.length === 2 && isOpposite(arms[0]?.when, arm.when);
    if (isElse) return inner.arms;
    return inner.arms.length === 1 ? inner.arms.map((each) => ({ ...each, when: [...arm.when, ...each.when] })) : [arm];
  });
  return merged.length > 0 ? [{ kind: 'fork', arms: merged }] : [];
}

function isOpposite(a: Fork['arms'][number]['when'] = [], b: Fork['arms'][number]['when']): boolean {
  const [left, right] = [a, b].map((when) =>
    when.length === 1 && when[0]?.tests.length === 1 ? when[0].tests[0] : undefined,
  );
  return !!left && !!right && left.text === right.text && left.holds !== right.holds;
}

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
function dullness(test: Condition, words: string, labels: Labels): number {
  if (describeCondition(test, labels) !== describeCondition(test)) return -1;
  const isCode = /” is (true|false)$/.test(words) || (test.about === 'implementation' && /\s/.test(test.text));
  if (isCode) return Number.POSITIVE_INFINITY;
  return (
    INTEREST.indexOf(test.about) +
    (/ (and|or) /.test(words) ? 1.5 : 0) +
    (/ is not |^there is an? /.test(words) ? 2 : 0)
  );
}

/** A second clause is worth its room only if it is about an input or a setting, or has the profile's words. */
const TELLING = INTEREST.indexOf('setting');

function labelOf(when: Pick<Arm, 'tests'>[], labels: Labels): string {
  const clauses = when.flatMap(({ tests }, depth) => {
    const [test] = tests;
    if (!test) return [];
    const words = listed(distinct(tests.map((each) => describeCondition(each, labels))), 2, 'or');
    return { words, depth, dullness: dullness(test, words, labels) };
  });
  const unique = clauses.filter((clause, index) => clauses.findIndex(({ words }) => words === clause.words) === index);
  const chosen = unique
    .filter((clause) => Number.isFinite(clause.dullness))
    .sort((a, b) => a.dullness - b.dullness || b.depth - a.depth)
    .filter((clause, index) => index === 0 || (index < CLAUSES && clause.dullness <= TELLING))
    .sort((a, b) => a.depth - b.depth);
  if (chosen.length === 0) return 'in some cases';
  const isPartial = unique.length > chosen.length || when.some(({ tests }) => tests.length === 0);
  return `${isPartial ? 'only if' : 'if'} ${chosen.map(({ words }) => clip(words, 72)).join(', and ')}`;
}

/** What a draft says, where that is one message, however many arms say it. */
function soleText(draft: Draft): string | undefined {
  if (draft.kind === 'message') return draft.waits ? `${draft.key} ${draft.folded?.id}` : draft.text;
  const texts = distinct(draft.arms.flatMap(({ items }) => items.map(soleText)));
  return texts.length === 1 ? texts[0] : undefined;
}

const firstMessage = (draft: Draft | undefined): Draft[] =>
  draft?.kind === 'fork' ? firstMessage(draft.arms[0]?.items[0]) : draft ? [draft] : [];

/** Neighbours and arms that would read the same become one message. */
function withoutEchoes(drafts: Draft[]): Draft[] {
  const runs: Draft[][] = [];
  for (const draft of drafts) {
    const [run, text] = [runs.at(-1), soleText(draft)];
    if (text && run?.[0] && soleText(run[0]) === text) run.push(draft);
    else runs.push([draft]);
  }
  return runs.flatMap((run) => {
    const [first] = run;
    const isEcho = run.length > 1 || (first?.kind === 'fork' && first.arms.length > 1 && soleText(first));
    if (!isEcho) return run;
    return run.find(({ kind }) => kind === 'message') ?? fork([{ when: [], items: firstMessage(first) }]);
  });
}

/** Gives each branch the few conditions that say most. The step table and the review page have the rest. */
export function toItems(drafts: Draft[], labels: Labels): Item[] {
  return withoutEchoes(drafts).map((draft) => {
    if (draft.kind === 'message') return draft;
    const isUntested =
      draft.arms.length > 1 && draft.arms.every(({ when }) => when.every(({ tests }) => tests.length === 0));
    const arms = draft.arms.map(({ when, items }, index) => {
      const isRest = when.every(({ tests }) => tests.length === 0) || isOpposite(draft.arms[index - 1]?.when, when);
      const rest = isUntested ? (index > 0 ? 'or' : 'either') : index > 0 && isRest && 'otherwise';
      return { label: rest || labelOf(when, labels), items: toItems(items, labels) };
    });
    return { kind: arms.length > 1 ? 'alt' : 'opt', arms };
  });
}
