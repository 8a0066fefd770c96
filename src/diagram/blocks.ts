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

function labelOf(when: Pick<Arm, 'tests'>[], labels: Labels): string {
  const clauses = when.flatMap(({ tests }, depth) => {
    const [test] = tests;
    if (!test) return [];
    const words = listed(distinct(tests.map((each) => describeCondition(each, labels))), 2, 'or');
    const isLabelled = describeCondition(test, labels) !== describeCondition(test);
    return { words, depth, interest: isLabelled ? -1 : INTEREST.indexOf(test.about) };
  });
  const unique = clauses.filter((clause, index) => clauses.findIndex(({ words }) => words === clause.words) === index);
  const chosen = unique
    .toSorted((a, b) => a.interest - b.interest || b.depth - a.depth)
    .slice(0, CLAUSES)
    .sort((a, b) => a.depth - b.depth);
  if (chosen.length === 0) return 'in some cases';
  return `if ${chosen.map(({ words }) => clip(words, 72)).join(', and ')}${unique.length > chosen.length ? ', and …' : ''}`;
}

/** Gives each branch the few conditions that say most. The step table and the review page have the rest. */
export function toItems(drafts: Draft[], labels: Labels): Item[] {
  return drafts.map((draft) => {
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
