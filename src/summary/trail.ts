import type { Guard, Guards } from './guards.ts';

/**
 * The guards along a path through many flows, as a list that is linked from the innermost outward. A callee's trail
 * shares its caller's, so extending or joining trails costs what they differ by, and not their length.
 */
export type Trail = Link | undefined;

interface Link {
  key: string;
  guard: Guard;
  outer: Trail;
  length: number;
}

export const lengthOf = (trail: Trail): number => trail?.length ?? 0;

const linked = (outer: Trail, key: string, guard: Guard): Link => ({ key, guard, outer, length: lengthOf(outer) + 1 });

export function extended(outer: Trail, guards: Guards): Trail {
  let trail = outer;
  for (const [key, guard] of guards) trail = linked(trail, key, guard);
  return trail;
}

function includes(trail: Trail, key: string): boolean {
  let link = trail;
  while (link && link.key !== key) link = link.outer;
  return link !== undefined;
}

/** The part of a trail that also holds on another path, which is `other` followed by `further`. */
export function narrowed(trail: Trail, other: Trail, further?: Guards): Trail {
  const kept: Link[] = [];
  let common = trail;
  let rest = other;
  while (common && common !== rest) {
    if (rest && rest.length > common.length) rest = rest.outer;
    else {
      if (further?.has(common.key) || includes(other, common.key)) kept.push(common);
      common = common.outer;
    }
  }
  if (lengthOf(common) + kept.length === lengthOf(trail)) return trail;
  return kept.reduceRight((outer, { key, guard }) => linked(outer, key, guard), common);
}

/** What holds on every one of several paths, in the order of the first. */
export function guardsOnAll([first, ...others]: Trail[]): Guards {
  const links: Link[] = [];
  for (let link = others.reduce((trail, other) => narrowed(trail, other), first); link; link = link.outer) {
    links.push(link);
  }
  return new Map(links.reverse().map(({ key, guard }) => [key, guard]));
}
