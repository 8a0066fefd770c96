import { childrenOf, type Outline } from './outline.ts';

/** How far a leaf is from the main line of a route. */
export interface Remoteness {
  /** The paths that lead to it. Shared plumbing, such as a cache that fills on first use, has thousands. */
  ways: number;
  /** The fewest branches on one of them. */
  branches: number;
}

function add<Key>(all: Map<Key, Remoteness>, key: Key, ways: number, branches: number): void {
  const known = all.get(key) ?? { ways: 0, branches };
  all.set(key, { ways: known.ways + ways, branches: Math.min(known.branches, branches) });
}

/** For every leaf of an outline, by key. Each shared part is visited once. */
export function remotenessIn(root: Outline): Map<string, Remoteness> {
  const [entered, finished] = [new Set<Outline>(), [] as Outline[]];
  const visit = (node: Outline): void => {
    if (entered.has(node)) return;
    entered.add(node);
    childrenOf(node).forEach(visit);
    finished.push(node);
  };
  visit(root);
  const [nodes, leaves] = [new Map<Outline, Remoteness>(), new Map<string, Remoteness>()];
  for (const node of finished.reverse()) {
    const { ways, branches } = nodes.get(node) ?? { ways: 1, branches: 0 };
    if (node.kind === 'leaf') add(leaves, node.key, ways, branches);
    for (const child of childrenOf(node)) add(nodes, child, ways, branches + Number(node.kind === 'choice'));
  }
  return leaves;
}
