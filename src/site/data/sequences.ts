import type { Item, Sequence } from '../../diagram/sequence.ts';
import { toText } from '../../diagram/text.ts';
import { conditionKey, describeCondition, tagOf } from '../../diagram/wording.ts';
import type { Condition } from '../../model/flow.ts';
import type { ToolMap } from '../../model/map.ts';
import type { Clause, PageItem, PageSequence } from '../page-data.ts';

// Routes repeat the same few conditions, and one object for each is packed once.
const clauses = new WeakMap<ToolMap, Map<string, Clause>>();

export function clausesOf(map: ToolMap, conditions: Condition[]): Clause[] {
  const known = clauses.get(map) ?? new Map<string, Clause>();
  clauses.set(map, known);
  return conditions.map((condition) => {
    const key = conditionKey(condition);
    const clause = known.get(key) ?? { ...condition, words: describeCondition(condition, map.narrative?.labels) };
    known.set(key, clause);
    return clause;
  });
}

// Folded parts are shared by many diagrams.
const worded = new WeakMap<Sequence, PageSequence>();

/** The same tree, with the words that the browser shows beside it. */
export function pageSequence(map: ToolMap, sequence: Sequence): PageSequence {
  function pageItem(item: Item): PageItem {
    if (item.kind !== 'message') {
      return { kind: item.kind, arms: item.arms.map(({ label, items }) => ({ label, items: items.map(pageItem) })) };
    }
    const folded = item.folded && pageSequence(map, item.folded);
    return { ...item, tag: tagOf(item), conditions: clausesOf(map, item.conditions), folded };
  }
  const result = worded.get(sequence) ?? {
    ...sequence,
    items: sequence.items.map(pageItem),
    textForm: toText(sequence),
    autoTextForm: toText(sequence, true),
  };
  worded.set(sequence, result);
  return result;
}
