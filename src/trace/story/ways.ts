// The ways through some steps: the cheapest for each set of landmarks passed and each way of ending.
import type { ts } from 'ts-morph';
import type { Choice } from '../../model/narrative.ts';
import type { Test } from '../machine/frame.ts';

/** The side to take at one place. */
export interface Pick {
  node: ts.Node;
  side: string;
  /** Absent at a handler. */
  test?: Test;
  /** The other sides, and whether the story would be as good on each. */
  others: { node: ts.Node; side: string; test: Test; isAsGood: boolean }[];
  otherwise?: Choice['otherwise'];
  /** It is the unusual side of its test, or gives up. */
  isOdd?: boolean;
  /** Another side does work, which a trace with this pick is spared. */
  spares?: boolean;
}

/** A tree, read in order, so that ways can share their parts. */
type Picks = Pick | Picks[];

/** What counts against a way, worst first. */
export interface Costs {
  /** A result is returned in place of the tool's work, because something is missing. */
  refusals: number;
  errors: number;
  /** A result is returned in place of the tool's work, for any other reason. */
  shortcuts: number;
  waits: number;
  /** Whatever only makes the story less plain. */
  oddness: number;
}

export interface Way extends Costs {
  /** One bit for each landmark. */
  passed: number;
  throws: boolean;
  /** The handlers that it enters in the function that is being walked. */
  handlers: ts.Node[];
  picks: Picks;
  /** One bit for each prompt that any way with the same landmarks and ending waits on. */
  prompts: bigint;
}

export type Ways = Way[];

const NOTHING: Way = {
  passed: 0,
  throws: false,
  handlers: [],
  picks: [],
  prompts: 0n,
  refusals: 0,
  errors: 0,
  shortcuts: 0,
  waits: 0,
  oddness: 0,
};

export const just = (parts: Partial<Way>): Ways => [{ ...NOTHING, ...parts }];
export const RETURNS = just({});
export const THROWS = just({ throws: true });

export const compareHarm = (a: Costs, b: Costs): number =>
  a.refusals - b.refusals || a.errors - b.errors || a.shortcuts - b.shortcuts || a.waits - b.waits;

export const compareCosts = (a: Costs, b: Costs): number => compareHarm(a, b) || a.oddness - b.oddness;

export function cheapest(ways: Ways): Ways {
  if (ways.length < 2) return ways;
  const best = new Map<number, Way>();
  for (const way of ways) {
    const key = way.passed * 2 + Number(way.throws);
    const other = best.get(key);
    best.set(
      key,
      other ? { ...(compareCosts(way, other) < 0 ? way : other), prompts: way.prompts | other.prompts } : way,
    );
  }
  return [...best.values()];
}

/** Each of the first, followed by each of the second, which says how it ends. */
export const followedBy = (first: Ways, second: Ways): Ways =>
  cheapest(
    first.flatMap((a) =>
      second.map((b) => ({
        passed: a.passed | b.passed,
        throws: b.throws,
        handlers: b.handlers,
        picks: a.picks === NOTHING.picks ? b.picks : b.picks === NOTHING.picks ? a.picks : [a.picks, b.picks],
        prompts: a.prompts | b.prompts,
        refusals: a.refusals + b.refusals,
        errors: a.errors + b.errors,
        shortcuts: a.shortcuts + b.shortcuts,
        waits: a.waits + b.waits,
        oddness: a.oddness + b.oddness,
      })),
    ),
  );

export function picksOf({ picks }: Way): Pick[] {
  const found: Pick[] = [];
  const seen = new Set<Picks>();
  const pending = [picks];
  for (let part = pending.pop(); part; part = pending.pop()) {
    if (seen.has(part)) continue;
    seen.add(part);
    if (Array.isArray(part)) pending.push(...part.toReversed());
    else found.push(part);
  }
  return found;
}
