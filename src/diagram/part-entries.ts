import { groupBy } from '../summary/collections.ts';
import type { Canvas } from './canvas.ts';
import type { Leaf } from './outline.ts';

/** A part lists this many steps without folding any. */
const FLAT = 16;
const MOST_STEPS = 24;
/** The sizes of wizard that are worth a diagram of their own. */
export const [SMALLEST_WIZARD, LARGEST_WIZARD] = [4, 14];

/** Each prompt with those that its witness puts after it, in the order in which a person meets them. */
function wizardsOf(leaves: Leaf[], canvas: Canvas): { roots: Leaf[]; from(first: Leaf): Leaf[] } {
  const byId = new Map(leaves.map((leaf) => [canvas.effectOf(leaf)?.id, leaf]));
  const before = (leaf: Leaf): Leaf | undefined => {
    const id = canvas.effectOf(leaf)?.after;
    return id === undefined ? undefined : byId.get(id);
  };
  const following = new Map(groupBy(leaves, before).map((group) => [before(group[0]), group]));
  const next = (leaf: Leaf): Leaf[] => following.get(leaf) ?? [];
  const from = (first: Leaf): Leaf[] => {
    const [found, stack] = [new Set<Leaf>(), [first]];
    for (let leaf = stack.pop(); leaf; leaf = stack.pop()) {
      if (!found.has(leaf)) stack.push(...next(leaf).toReversed());
      found.add(leaf);
    }
    return [...found];
  };
  return { roots: following.get(undefined) ?? [], from };
}

/** The steps of a part, in order: single leaves, and runs that fold again because the part is long. */
export function entriesOf(leaves: Leaf[], canvas: Canvas): Leaf[][] {
  const { roots, from } = wizardsOf(leaves, canvas);
  // Prompts that each follow the other have no root, and come last.
  const left = new Set([...roots.flatMap(from), ...leaves]);
  const entries: Leaf[][] = [];
  for (const leaf of left) {
    const wizard = leaves.length > FLAT ? from(leaf).filter((each) => left.has(each)) : [];
    const entry = wizard.length >= SMALLEST_WIZARD && wizard.length <= LARGEST_WIZARD ? wizard : [leaf];
    for (const each of entry) left.delete(each);
    entries.push(entry);
  }
  if (entries.length <= MOST_STEPS) return entries;
  const size = Math.ceil(entries.length / Math.min(MOST_STEPS, Math.ceil(entries.length / MOST_STEPS)));
  return groupBy(entries.entries(), ([index]) => Math.floor(index / size)).map((run) =>
    run.flatMap(([, entry]) => entry),
  );
}
