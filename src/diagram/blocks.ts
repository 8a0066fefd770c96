import { areDull, labelOf } from './clauses.ts';
import type { Arm } from './outline.ts';
import type { Item, Message } from './sequence.ts';
import type { Labels } from './wording.ts';
import { distinct } from './words.ts';

/** A branch before its labels are chosen. Each arm holds the nested arms that were merged into it. */
export interface Fork {
  kind: 'fork';
  /** An arm with a `label` is a prompt under its trigger, and keeps that label. */
  arms: { when: Pick<Arm, 'tests'>[]; label?: string; items: Draft[] }[];
}
export type Draft = Message | Fork;

export const sizeOf = (drafts: Draft[]): number =>
  drafts.reduce(
    (size, draft) => size + (draft.kind === 'message' ? 1 : sizeOf(draft.arms.flatMap(({ items }) => items))),
    0,
  );

/** A frame that holds nothing but another frame becomes one frame. */
export function fork(candidates: Fork['arms']): Draft[] {
  const arms = candidates.filter(({ items }) => items.length > 0);
  const merged = arms.flatMap((arm, index) => {
    const [inner, other] = arm.items;
    if (inner?.kind !== 'fork' || other) return [arm];
    const isElse = index > 0 && index === arms.length - 1 && arms.length === 2 && isOpposite(arms[0]?.when, arm.when);
    if (isElse && inner.arms.length > 1) return inner.arms;
    return arms.length === 1 && inner.arms.length === 1
      ? inner.arms.map((each) => ({ ...each, when: [...arm.when, ...each.when] }))
      : [arm];
  });
  return merged.length > 0 ? [{ kind: 'fork', arms: merged }] : [];
}

function isOpposite(a: Fork['arms'][number]['when'] = [], b: Fork['arms'][number]['when']): boolean {
  const [left, right] = [a, b].map((when) =>
    when.length === 1 && when[0]?.tests.length === 1 ? when[0].tests[0] : undefined,
  );
  return !!left && !!right && left.text === right.text && left.holds !== right.holds;
}

/** What a draft says, where that is one message, however many arms say it. */
function soleText(draft: Draft): string | undefined {
  if (draft.kind === 'message')
    return draft.waits ? `${draft.key} ${draft.folded?.id}` : `${draft.style} ${draft.from} ${draft.text}`;
  const texts = distinct(draft.arms.flatMap(({ items }) => items.map(soleText)));
  return texts.length === 1 ? texts[0] : undefined;
}

const firstMessage = (draft: Draft | undefined): Message[] =>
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

/** A frame is dropped where it says little, and all that it holds has a condition of its own. */
function withoutDullFrames(drafts: Draft[], labels: Labels): Draft[] {
  return drafts.flatMap((draft) => {
    const [arm, other] = draft.kind === 'fork' ? draft.arms : [];
    if (!arm || other) return draft;
    const inner = withoutDullFrames(arm.items, labels).map((item) =>
      item.kind === 'fork' && item.arms.length === 1 ? item.arms[0] : undefined,
    );
    if (!areDull(arm.when, labels) || !inner.every((each) => each !== undefined)) return draft;
    return inner.flatMap((each) => fork([{ ...each, when: [...arm.when, ...each.when] }]));
  });
}

/** Gives each branch the few conditions that say most. */
export function toItems(drafts: Draft[], labels: Labels): Item[] {
  return withoutDullFrames(withoutEchoes(drafts), labels).map((draft) => {
    if (draft.kind === 'message') return draft;
    const isUntested =
      draft.arms.length > 1 && draft.arms.every(({ when }) => when.every(({ tests }) => tests.length === 0));
    const arms = draft.arms.map(({ when, label, items }, index) => {
      const isRest = when.every(({ tests }) => tests.length === 0) || isOpposite(draft.arms[index - 1]?.when, when);
      const rest = isUntested ? (index > 0 ? 'or' : 'either') : index > 0 && isRest && 'otherwise';
      return { label: label ?? (rest || labelOf(when, labels)), items: toItems(items, labels) };
    });
    return { kind: arms.length > 1 ? 'alt' : 'opt', arms };
  });
}
