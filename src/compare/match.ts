import type { Finding } from '../model/finding.ts';
import { groupBy } from '../summary/collections.ts';

/** Pairs each item of `after` with at most one of `before`: by the first key, then what is left by the next. */
export function matchBy<A, B>(before: B[], after: A[], keys: ((item: A | B) => string | undefined)[]): Map<A, B> {
  const pairs = new Map<A, B>();
  for (const key of keys) {
    const taken = new Set(pairs.values());
    const free = before.filter((item) => !taken.has(item) && key(item) !== undefined);
    const queues = new Map(groupBy(free, key).map((group) => [key(group[0]), group]));
    for (const item of after.filter((candidate) => !pairs.has(candidate))) {
      const partner = queues.get(key(item))?.shift();
      if (partner) pairs.set(item, partner);
    }
  }
  return pairs;
}

interface Identified {
  id: string;
  label?: string;
  reach?: object;
}

/** A title can end in a count or a line number, in brackets. */
export const labelOf = ({ title }: Finding): string => title.replace(/(?: \([^()]*\))+$/, '');

const stem = (id: string): string => id.replace(/~\d+$/, '');

/** Equals in one function are numbered, so adding one can renumber the rest. Wording or reach tells them apart. */
export const SAME_SITE: ((item: Identified) => string)[] = [
  ({ id, label, reach }) => JSON.stringify([id, label, reach]),
  ({ id, label, reach }) => JSON.stringify([stem(id), label, reach]),
  ({ id, label }) => JSON.stringify([id, label]),
  ({ id, label }) => JSON.stringify([stem(id), label]),
  ({ id }) => id,
  ({ id }) => stem(id),
];
