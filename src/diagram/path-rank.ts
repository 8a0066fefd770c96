import { childrenOf, type Leaf, type Outline } from './outline.ts';

/** How far a leaf is from the main line of a route. */
export interface PathRank {
  /** The paths that lead to it. Shared plumbing, such as a cache that fills on first use, has thousands. */
  ways: number;
  /** The fewest branches on one of them. */
  branches: number;
}

interface Reached extends PathRank {
  node: Outline;
  children: Reached[];
  /** How many of the nodes above it have yet to pass on their figures. */
  awaited: number;
}

function add(to: PathRank, ways: number, branches: number): void {
  to.ways += ways;
  to.branches = Math.min(to.branches, branches);
}

/** By key, for every leaf of an outline, or only for those `wanted`. Each shared part is visited once, after all that lead to it. */
export function pathRanks(root: Outline, wanted?: Leaf[]): Map<string, PathRank> {
  const start: Reached = { node: root, children: [], awaited: 0, ways: 1, branches: 0 };
  const isWanted = ({ holds }: Outline): boolean => wanted?.some(({ key }) => holds.has(key)) ?? true;
  const all = new Map<Outline, Reached>([[root, start]]);
  for (const parent of all.values()) {
    parent.children = childrenOf(parent.node)
      .filter(isWanted)
      .map((node) => {
        const child = all.get(node) ?? { node, children: [], awaited: 0, ways: 0, branches: Number.POSITIVE_INFINITY };
        if (child.awaited++ === 0) all.set(node, child);
        return child;
      });
  }
  const leaves = new Map<string, PathRank>();
  const ready = [start];
  for (const { node, children, ways, branches } of ready) {
    if (node.kind === 'leaf') {
      const twin = leaves.get(node.key);
      if (twin) add(twin, ways, branches);
      else leaves.set(node.key, { ways, branches });
    }
    for (const child of children) {
      add(child, ways, branches + Number(node.kind === 'choice'));
      if (--child.awaited === 0) ready.push(child);
    }
  }
  return leaves;
}
