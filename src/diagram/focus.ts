import { type Arm, type Choice, childrenOf, coversAllCases, isUntested, type Leaf, type Outline } from './outline.ts';

/** The smallest part of an outline that holds certain leaves, and the way down to it. */
export interface Focus {
  node: Outline;
  /** The arms that lead there, outermost first. */
  arms: Arm[];
  /** The innermost of the profile's labels on a function or a call on the way. */
  named?: Leaf;
}

export function focus(start: Outline, leaves: Leaf[]): Focus {
  const found: Focus = { node: start, arms: [] };
  for (;;) {
    const { node } = found;
    const holders = childrenOf(node).filter((child) => leaves.some(({ key }) => child.holds.has(key)));
    const [next, other] = holders;
    if (node.kind === 'call' && node.lead?.event.kind === 'label') found.named = node.lead;
    if (!next || other) return found;
    if (node.kind === 'choice') found.arms.push(...node.arms.filter(({ body }) => body === next));
    found.node = next;
  }
}

const isExhaustive = (node: Choice): boolean =>
  (node.arms.length > 1 && isUntested(node)) || coversAllCases(node.arms.flatMap(({ tests }) => tests));

/** Whether every way through a node meets one of these leaves. */
export function isCertain(start: Outline, leaves: Leaf[]): boolean {
  const known = new Map<Outline, boolean>();
  /** The answer for a node, or else the child whose answer is needed first. */
  function decide(node: Outline): boolean | Outline {
    if (!leaves.some(({ key }) => node.holds.has(key))) return false;
    if (node.kind === 'leaf') return true;
    const needsAll = node.kind === 'choice';
    if (needsAll && !isExhaustive(node)) return false;
    const open = childrenOf(node).find((child) => known.get(child) !== needsAll);
    return open ? (known.get(open) ?? open) : needsAll;
  }
  // An outline is as deep as the flows, which is too deep for recursion.
  const stack = [start];
  for (let node = stack.pop(); node; node = stack.pop()) {
    const answer = decide(node);
    if (typeof answer === 'boolean') known.set(node, answer);
    else stack.push(node, answer);
  }
  return known.get(start) === true;
}
