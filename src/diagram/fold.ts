import { childrenOf, isUntested, type Leaf, type Outline, Rank } from './outline.ts';

/** One place of an outline in one diagram. While it is closed it is drawn as one message. */
export interface Fold {
  node: Outline;
  /** The leaves that this place stands for. */
  shows: Leaf[];
  /** Those that no earlier place stands for. A place with none is a repeat, and stays closed. */
  owns: Leaf[];
  /** Once opened, one entry for each child of the node; undefined where a child has nothing to show. */
  children?: (Fold | undefined)[];
}

export interface FoldPolicy {
  /** For each rank, the size up to which a diagram grows to show a step of that rank. */
  room: Record<Rank, number>;
  /** A wait that recurs is drawn each time, or only the first time. */
  repeats(leaf: Leaf): boolean;
  keepClosed(fold: Fold): boolean;
}

export const bestRank = (leaves: Leaf[]): Rank => Math.min(Rank.background, ...leaves.map(({ rank }) => rank)) as Rank;

/** The frame and label of a branch take room too. */
const ARM_COST = 0.5;

function split({ node, shows, owns }: Fold, repeats: FoldPolicy['repeats']): (Fold | undefined)[] {
  const unclaimed = new Set(owns);
  return childrenOf(node).map((child) => {
    const held = shows.filter(({ key }) => child.holds.has(key));
    const own = held.filter((each) => unclaimed.has(each));
    // Arms exclude each other, so what one of them does is no repeat of what another does.
    for (const each of own)
      if (node.kind !== 'choice' || !repeats(each) || each.rank === Rank.wait) unclaimed.delete(each);
    const shown = held.filter((each) => own.includes(each) || (each.rank <= Rank.wait && repeats(each)));
    return shown.length > 0 ? { node: child, shows: shown, owns: own } : undefined;
  });
}

const areResults = (leaves: Leaf[]): boolean =>
  leaves.every(({ event }) => event.kind === 'outcome' && event.outcome.kind === 'result');

/** Many results in one place are spelled out last, where little else happens. */
function urgency({ shows, owns }: Fold): Rank {
  if (bestRank(shows) === Rank.host) return Rank.host;
  return shows.length > 2 && areResults(shows) ? Rank.background : bestRank(owns);
}

function isWorthOpening(fold: Fold, policy: FoldPolicy): boolean {
  const { node, shows, owns } = fold;
  if (node.kind === 'leaf' || shows.length < 2) return false;
  if (bestRank(shows) === Rank.host) return true;
  if (
    shows.length > 2 &&
    shows.every(({ event }) => event.kind === 'effect' && event.provider === 'host' && event.effect === 'command')
  )
    return false;
  if (isUntested(node) && shows.every(({ event }) => event.kind === 'outcome')) return false;
  // A label already says what a call does; its processes, files and handoffs would only repeat that in worse words.
  const adds = ({ rank, event, label }: Leaf): boolean => rank < Rank.change && (event.kind !== 'handoff' || !!label);
  if (node.kind === 'call' && node.lead?.label && !shows.some((leaf) => leaf.key !== node.lead?.key && adds(leaf)))
    return false;
  return owns.length > 0 && !policy.keepClosed(fold);
}

/**
 * Chooses what a diagram shows. It starts with everything closed, and opens the most important place that still fits,
 * outermost first. So the work depends on the size of the diagram, not on the number of paths through the outline.
 */
export function fold(node: Outline, shows: Leaf[], policy: FoldPolicy): Fold {
  const root: Fold = { node, shows, owns: shows };
  const queues = Object.values(Rank).map((): Fold[] => []);
  let current: Rank = Rank.host;
  const enqueue = (each: Fold | undefined): void => {
    if (!each || !isWorthOpening(each, policy)) return;
    queues[Math.max(urgency(each), current)]?.push(each);
  };
  let size = 1;
  enqueue(root);
  for (const rank of Object.values(Rank)) {
    current = rank;
    for (const next of queues[rank] ?? []) {
      const children = split(next, policy.repeats);
      const shown = children.filter((child) => child !== undefined).length;
      const growth = (shown - 1) * (next.node.kind === 'choice' ? 1 + ARM_COST : 1);
      if (growth > 0 && size + growth > policy.room[rank]) continue;
      size += growth;
      next.children = children;
      children.forEach(enqueue);
    }
  }
  return root;
}
