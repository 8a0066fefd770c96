import type { Condition } from '../model/flow.ts';
import type { Location } from '../model/location.ts';
import { type Arm, childrenOf, type Leaf, type Outline } from './outline.ts';

/** The smallest part of an outline that holds certain leaves, and the way down to it. */
export interface Focus {
  node: Outline;
  path: Location[];
  /** The arms that lead there, outermost first. */
  arms: Arm[];
  /** The innermost function on the way. */
  symbol?: string;
  /** The innermost of the profile's labels on the way. */
  label?: string;
  /** That label is on the innermost function itself. */
  isLabelTight?: boolean;
}

export function focus(start: Outline, leaves: Leaf[]): Focus {
  const found: Focus = { node: start, path: [], arms: [] };
  for (;;) {
    const { node } = found;
    const holders = childrenOf(node).filter((child) => leaves.some(({ key }) => child.holds.has(key)));
    const [next, other] = holders;
    if (node.kind === 'call')
      Object.assign(found, {
        symbol: node.symbol,
        label: node.lead?.label ?? found.label,
        isLabelTight: node.lead?.event.kind === 'label',
      });
    if (!next || other) return found;
    if (node.kind === 'call' && next === node.body) found.path.push(node.at);
    if (node.kind === 'choice') found.arms.push(...node.arms.filter(({ body }) => body === next));
    found.node = next;
  }
}

/** Whether every way through a node meets one of these leaves. */
export function isCertain(start: Outline, leaves: Leaf[]): boolean {
  const known = new Map<Outline, boolean>();
  function check(node: Outline): boolean {
    if (!leaves.some(({ key }) => node.holds.has(key))) return false;
    if (node.kind === 'leaf') return true;
    const answer = known.get(node) ?? (node.kind !== 'choice' && childrenOf(node).some(check));
    known.set(node, answer);
    return answer;
  }
  return check(start);
}

export const testsOf = (arms: Arm[]): Condition[] => arms.flatMap(({ tests }) => (tests.length === 1 ? tests : []));
