import { type Flows, strongerWait, type Wait, weakerWait } from '../model/flow.ts';
import { groupBy } from './collections.ts';
import { bothGuards, type Guards, sharedGuards } from './guards.ts';
import type { Place } from './places.ts';
import { type Awaitable, type Site, sitesOf } from './sites.ts';
import { followsPrompt, pathTo, type Visit } from './visits.ts';

/** One effect or unresolved call of a route. Only the paths with the strongest wait count. */
export interface Arrival {
  /** As the most direct path reaches it. */
  site: Site;
  path: Place<Awaitable>[];
  wait: Wait;
  guards: Guards;
  afterPrompt: boolean;
  ways: { visit: Visit; site: Site }[];
}

/** In the order in which their most direct paths run. */
export function arrivalsOf(flows: Flows, visits: Visit[]): Arrival[] {
  const all = visits.flatMap((visit) =>
    sitesOf(flows, visit.flow).map((site) => ({
      visit,
      site,
      wait: weakerWait(visit.wait, site.wait),
      length: visit.depth + site.chain.length,
    })),
  );
  const arrivals = groupBy(all, ({ site }) => site.key).map((group): Arrival => {
    const wait = group.map((way) => way.wait).reduce(strongerWait);
    const ways = group.filter((way) => way.wait === wait);
    const direct = ways.reduce((best, way) => (way.length < best.length ? way : best));
    return {
      site: direct.site,
      path: [...pathTo(direct.visit), ...direct.site.chain],
      wait,
      guards: sharedGuards(
        [direct, ...ways].map(({ visit, site }) =>
          site.chain.map(({ guards }) => guards).reduce(bothGuards, visit.guards),
        ),
      ),
      afterPrompt: ways.every(
        ({ visit, site }) => visit.afterPrompt || site.chain.some((at) => followsPrompt(flows, at)),
      ),
      ways,
    };
  });
  return arrivals.sort((a, b) => comparePaths(a.path, b.path));
}

function comparePaths(a: Place[], b: Place[]): number {
  const fork = a.findIndex((place, depth) => place !== b[depth]);
  return (a[fork]?.index ?? -1) - (b[fork]?.index ?? -1) || a.length - b.length;
}
