import type { Finding } from '../model/finding.ts';
import type { Outcome } from '../model/flow.ts';
import { locationKey } from '../model/location.ts';
import { isPrompt, type Leaf, type Outline, Rank } from './outline.ts';
import type { PathRank } from './path-rank.ts';

/** A leaf with this many paths to it is shared plumbing. */
export const EVERYWHERE_WAYS = 500;

// Limits on distance, where each branch and each doubling of the ways to a leaf counts one.
const AT_HAND = 3;
const NEAR = 5;
const WITHIN_SIGHT = 9;

const MINOR_STEPS = 7;
const UNRESOLVED_CALLS = 3;

/** Under a profile's labels, all that still adds to the story is what a person sees, and commands. */
const isVisible = (event: Leaf['event']): boolean =>
  event.kind === 'effect' && (event.effect === 'ui' || event.effect === 'command');

export const originOf = ({ kind, at }: Outcome): string => `${kind} ${locationKey(at)}`;

/** The leaves that a scenario's diagram is about. `isCited` says whether it is about a gap. */
export function select(root: Outline, ranks: Map<string, PathRank>, isCited: (gap: Finding) => boolean): Leaf[] {
  const of = ({ key }: Leaf) => ranks.get(key) ?? { ways: 1, branches: 0 };
  const distance = (leaf: Leaf): number => of(leaf).branches + Math.log2(of(leaf).ways);
  const nearest = (leaves: Leaf[], limit: number, most: number): Leaf[] =>
    leaves
      .filter((leaf) => distance(leaf) <= limit)
      .sort((a, b) => a.rank - b.rank || distance(a) - distance(b))
      .slice(0, most);

  const all = [...root.holds.values()];
  const unknown = all.filter(({ event, rank }) => event.kind === 'unresolved' && rank === Rank.wait);
  const replied = new Set(all.flatMap(({ event }) => (event.kind === 'reply' ? event.outcomes.map(originOf) : [])));
  const main = all.filter((leaf) => {
    const { event, rank } = leaf;
    if (event.kind === 'gap') return isCited(event.finding);
    // An error that is caught, or a result that is dropped, reaches no caller.
    if (event.kind === 'outcome' && !replied.has(originOf(event.outcome))) return false;
    if (event.kind === 'unresolved') return false;
    if (rank !== Rank.story) return rank < Rank.story;
    // A label on a function also names the calls to it that merely lie in reach.
    if (event.kind === 'label' && event.onFunction)
      return of(leaf).branches <= (distance(leaf) <= WITHIN_SIGHT ? NEAR : AT_HAND);
    return of(leaf).ways < EVERYWHERE_WAYS || of(leaf).branches <= 1;
  });
  // Labels tell the story better than the effects under them, so each takes the place of two.
  const labels = main.filter(({ label }) => label).length;
  const minor = all.filter(
    ({ rank, event }) =>
      rank >= Rank.change &&
      event.kind !== 'outcome' &&
      event.kind !== 'unresolved' &&
      (labels < 2 || isVisible(event)),
  );
  const chosen = new Set([
    ...main,
    // Where no prompt is in reach, these are the reason for the verdict, however remote. The ending counts them all.
    ...nearest(unknown, all.some(isPrompt) ? NEAR : Number.POSITIVE_INFINITY, UNRESOLVED_CALLS),
    ...nearest(minor, labels > 1 ? AT_HAND : WITHIN_SIGHT, Math.max(MINOR_STEPS - 2 * labels, 2)),
  ]);
  return all.filter((leaf) => chosen.has(leaf));
}
