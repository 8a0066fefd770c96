import { childrenOf, type Outline } from '../outline.ts';
import type { Message } from '../sequence.ts';

/** One place of an outline in one overview. */
export interface Spot {
  node: Outline;
  /** Once opened, one for each child of the node. */
  children?: Spot[];
  /** While closed, the messages that stand for it. */
  messages: Message[];
}

/** The most messages that an overview grows to: by opening a function, and by showing the rest of an open one. */
const ROOM = { call: 24, inside: 34 };
/** Calls are opened this deep at most, however little they hold. */
const DEEPEST = 8;

/** Opens the tool's own code while there is room, each function before those that it calls. `share` is how much of the room to use. */
export function openSpots(
  node: Outline,
  opens: (node: Outline) => boolean,
  sizeOf: (node: Outline) => number,
  share: number,
): Spot {
  const root: Spot = { node, messages: [] };
  const levels: Spot[][] = [[root]];
  let size = sizeOf(node);
  for (const [depth, level] of levels.entries()) {
    for (const spot of level) {
      if (!opens(spot.node)) continue;
      const children = childrenOf(spot.node);
      const growth = children.reduce((sum, child) => sum + sizeOf(child), 0) - sizeOf(spot.node);
      if (spot !== root && growth > 0 && size + growth > share * (spot.node.kind === 'call' ? ROOM.call : ROOM.inside))
        continue;
      size += growth;
      spot.children = children.map((child) => ({ node: child, messages: [] }));
      for (const child of spot.children) {
        const own = child.node.kind === 'call' ? depth + 1 : depth;
        if (own > DEEPEST || (own > depth && sizeOf(child.node) === 0)) continue;
        levels[own] ??= [];
        levels[own].push(child);
      }
    }
  }
  return root;
}

/** The closed spots under one, in order. */
export const closedSpots = (spot: Spot): Spot[] => spot.children?.flatMap(closedSpots) ?? [spot];
