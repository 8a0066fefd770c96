import { uniqueBy } from '../../summary/collections.ts';
import { childrenOf, does, isPrompt, type Leaf, type Outline } from '../outline.ts';
import type { Group } from '../parts.ts';
import { pathRanks } from '../path-rank.ts';
import { distinct } from '../words.ts';

// Which of the processes, writes and commands under a call are what the call is for.

/** Limits on distance inside a call, where each branch and each doubling of the paths to a leaf counts one. */
export const AT_HAND = 1;
const NEAR = 5;
const [ALL_NAMED, MOST_WORK] = [3, 6];

const Purpose = { process: 0, change: 1, other: 2, notice: 3 };

export const isToolCall = ({ event }: Leaf): boolean => event.kind === 'effect' && event.effect === 'tool';

export function isWork(leaf: Leaf): boolean {
  const { event, label } = leaf;
  if (isPrompt(leaf) || isToolCall(leaf) || event.kind === 'unresolved') return false;
  return event.kind === 'effect' ? event.target !== 'setContext' : !!label;
}

/** The lower, the more likely a step is what its call is for. What nothing waits for comes later. */
function purposeOf(leaf: Leaf): number {
  const aside = leaf.wait === 'detached' || leaf.wait === 'bounded' ? Purpose.other : 0;
  if (does(leaf, 'process')) return Purpose.process + aside;
  if (does(leaf, 'change')) return Purpose.change + aside;
  return (leaf.event.kind === 'effect' && leaf.event.effect === 'ui' ? Purpose.notice : Purpose.other) + aside;
}

/** The keys of the changes that a call makes at once, behind one branch at most. */
export function changesAtHand(start: Outline): Set<string> {
  const keys = new Set<string>();
  const branchesTo = new Map([[start, 0]]);
  for (const [node, branches] of branchesTo) {
    if (branches + node.branchesTo.change > AT_HAND) continue;
    if (node.kind === 'leaf') keys.add(node.key);
    for (const child of childrenOf(node))
      if (!branchesTo.has(child)) branchesTo.set(child, branches + Number(node.kind === 'choice'));
  }
  return keys;
}

/**
 * The few of `candidates` that tell what a call does. Labels tell it best. Where the profile labels other steps of the
 * route (`isLabelled`), remote work that it leaves unnamed is not what the tool is for.
 */
export function workOf(node: Outline, candidates: Leaf[], isLabelled: boolean): Group | undefined {
  const labelled = candidates.filter(({ label }) => label).sort((a, b) => purposeOf(a) - purposeOf(b));
  const pool = labelled.length > 0 ? uniqueBy(labelled, ({ label }) => label) : candidates;
  const ranks = pathRanks(node, pool);
  const branches = ({ key }: Leaf): number => ranks.get(key)?.branches ?? 0;
  const isNear = (leaf: Leaf): boolean => branches(leaf) + Math.log2(ranks.get(leaf.key)?.ways ?? 1) <= NEAR;
  const ranked = pool
    .filter((leaf) => leaf.label || isNear(leaf) || (!isLabelled && purposeOf(leaf) <= Purpose.change))
    .sort((a, b) => purposeOf(a) - purposeOf(b) || branches(a) - branches(b));
  const [head] = ranked;
  // What a call leaves changed has its place however many processes it runs.
  const change = ranked.find((leaf) => leaf.label && does(leaf, 'change') && !does(leaf, 'process'));
  const chosen = distinct([head, change, ...ranked].filter(Boolean)).slice(0, MOST_WORK);
  // A listener is registered before the work that it follows, so what nothing waits for is listed last.
  const leaves = candidates
    .filter((leaf) => chosen.includes(leaf))
    .sort((a, b) => Number(a.wait === 'detached') - Number(b.wait === 'detached'));
  const named = leaves.filter((leaf) => leaves.length <= ALL_NAMED || leaf === head || leaf === change);
  return head && { leaves, head, named };
}
