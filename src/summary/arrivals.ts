import { type Flows, strongerWait, type Wait, weakerWait } from '../model/flow.ts';
import { groupBy } from './collections.ts';
import type { Place } from './places.ts';
import { type Awaitable, type Site, sitesOf } from './sites.ts';
import { pathTo, type Visit } from './visits.ts';

/** One effect or unresolved call of a route. Only the paths with the strongest wait count. */
export interface Arrival {
  /** As the most direct path reaches it. */
  site: Site;
  visit: Visit;
  path: Place<Awaitable>[];
  wait: Wait;
  ways: { visit: Visit; site: Site }[];
}

/** In the order in which their most direct paths run. */
export function arrivalsOf(flows: Flows, visits: Visit[]): Arrival[] {
  const all: { visit: Visit; site: Site; wait: Wait; length: number }[] = [];
  for (const visit of visits) {
    for (const site of sitesOf(flows, visit.flow)) {
      all.push({ visit, site, wait: weakerWait(visit.wait, site.wait), length: visit.depth + site.chain.length });
    }
  }
  const arrivals = groupBy(all, ({ site }) => site.key).map((group): Arrival => {
    const wait = group.map((way) => way.wait).reduce(strongerWait);
    const ways = group.filter((way) => way.wait === wait);
    const { site, visit } = ways.reduce((best, way) => (way.length < best.length ? way : best));
    return { site, visit, path: [...pathTo(visit), ...site.chain], wait, ways };
  });
  return arrivals.sort((a, b) => comparePaths(a.path, b.path));
}

function comparePaths(a: Place[], b: Place[]): number {
  const fork = a.findIndex((place, depth) => place !== b[depth]);
  return (a[fork]?.index ?? -1) - (b[fork]?.index ?? -1) || a.length - b.length;
}
