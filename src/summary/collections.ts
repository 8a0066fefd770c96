/** The first of each key, in their order. */
export function uniqueBy<T>(items: Iterable<T>, keyOf: (item: T) => unknown): T[] {
  return groupBy(items, keyOf).map(([first]) => first);
}

export type Some<T> = [T, ...T[]];

/** Items with equal keys, in the order of their first appearance. */
export function groupBy<T>(items: Iterable<T>, keyOf: (item: T) => unknown): Some<T>[] {
  const groups = new Map<unknown, Some<T>>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return [...groups.values()];
}

/** Remembers a function's result for as long as its argument lives. */
export function remembered<K extends object, T>(compute: (key: K) => T): (key: K) => T {
  const known = new WeakMap<K, T>();
  return (key) => {
    const found = known.get(key);
    if (found !== undefined) return found;
    const result = compute(key);
    known.set(key, result);
    return result;
  };
}

/** Orders text the same way in every locale. */
export const compareText = (a: string, b: string): number => Number(a > b) - Number(a < b);
