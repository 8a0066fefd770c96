import type { Item, Sequence } from '../../diagram/sequence.ts';
import { toText } from '../../diagram/text.ts';
import { tagOf } from '../../diagram/wording.ts';
import type { PageItem, PageSequence } from '../page-data.ts';

// Folded parts are shared by many diagrams.
const worded = new WeakMap<Sequence, PageSequence>();

/** The same tree, with the words that the browser shows beside it. */
export function pageSequence(sequence: Sequence): PageSequence {
  function pageItem(item: Item): PageItem {
    if (item.kind !== 'message') {
      return { kind: item.kind, arms: item.arms.map(({ label, items }) => ({ label, items: items.map(pageItem) })) };
    }
    const folded = item.folded && pageSequence(item.folded);
    return { ...item, tag: tagOf(item), folded };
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
