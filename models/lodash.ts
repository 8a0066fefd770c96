// The functions that call what they are given. Those that only work on data need no model.
import { data } from 'toolflow/model';

type Fn = (...args: unknown[]) => unknown;
type Collection = unknown[] | Record<string, unknown> | undefined;

const itemsOf = (items: Collection): unknown[] => (Array.isArray(items) ? items : Object.values(items ?? {}));

/** A name in place of a function picks that property, and a pattern gives data. */
const apply = (iteratee: unknown, item: unknown): unknown =>
  typeof iteratee === 'function'
    ? iteratee(item, data(), data())
    : typeof iteratee === 'string'
      ? ((item as Record<string, unknown>)?.[iteratee] ?? data())
      : data();

/** Every call gets the result of the first, whose arguments may have been others. */
export const once = (fn: Fn): Fn =>
  fn.length === 0
    ? fn
    : function (this: unknown, ...args: unknown[]): unknown {
        return fn.apply(this, data<boolean>() ? args : args.map(() => data()));
      };

export const map = (items: Collection, iteratee: unknown): unknown[] =>
  itemsOf(items).map((item) => (iteratee === undefined ? item : apply(iteratee, item)));

export const filter = (items: Collection, test: unknown): unknown[] =>
  itemsOf(items).filter((item) => apply(test, item));

export const find = (items: Collection, test: unknown): unknown => itemsOf(items).find((item) => apply(test, item));

export function forEach(items: Collection, iteratee: unknown): Collection {
  for (const item of itemsOf(items)) if (apply(iteratee, item) === false) break;
  return items;
}

export const sortBy = (items: Collection): unknown[] => [...itemsOf(items)].sort(() => data());

export const uniq = (items: unknown[] | undefined): unknown[] => [...new Set(items ?? [])];

export const compact = (items: unknown[] | undefined): unknown[] => (items ?? []).filter((item) => item);

export { forEach as each, sortBy as orderBy };
