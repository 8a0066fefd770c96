import type { Flow, Flows } from '../model/flow.ts';
import { remembered } from './collections.ts';
import type { Guards } from './guards.ts';
import { type Place, placesOf } from './places.ts';
import { promptingOf } from './prompting.ts';
import { extended, guardsOnAll, lengthOf, narrowed, type Trail } from './trail.ts';
import type { Entry, Visit } from './visits.ts';

/** The guards that hold on every path to each visit of a route, by the visit's index. */
export const trailsOf = remembered((visits: Visit[]): Trail[] => {
  const trails: Trail[] = [undefined];
  const isStale = visits.map(({ depth }) => depth > 0);
  // A trail starts as that of the most direct path and only gets shorter, so the sweeps come to an end.
  while (isStale.includes(true)) {
    for (let index = isStale.indexOf(true); index >= 0; index = isStale.indexOf(true, index)) {
      isStale[index] = false;
      const { entries, calls } = visits[index] as Visit;
      const trail = trailThrough(entries, trails);
      if (index < trails.length && lengthOf(trail) === lengthOf(trails[index])) continue;
      trails[index] = trail;
      for (const { to } of calls) isStale[to.index] = true;
    }
  }
  return trails;
});

function trailThrough(entries: Entry[], trails: Trail[]): Trail {
  const direct = entries[0];
  let trail = direct && extended(trails[direct.from.index], direct.place.guards);
  for (const entry of entries) {
    if (!trail) break;
    // A caller that has no trail yet narrows nothing, until it gets one.
    const { from, place } = entry;
    if (entry !== direct && from.index < trails.length) trail = narrowed(trail, trails[from.index], place.guards);
  }
  return trail;
}

/** What holds on every path of a route to one of its visits. */
export const guardsAt = (visits: Visit[], { index }: Visit): Guards => guardsOnAll([trailsOf(visits)[index]]);

const promptedIn = remembered((flows: Flows) =>
  remembered((flow: Flow): boolean[] => {
    const { afterPrompt } = promptingOf(flows, flow);
    return placesOf(flow).map(
      ({ step, guards }) =>
        afterPrompt.has(step) || [...guards.values()].some(({ condition }) => condition.about === 'answer'),
    );
  }),
);

/** Whether a person has answered a prompt of this flow before the step runs. */
export const followsPrompt = (flows: Flows, { flow, index }: Place): boolean => promptedIn(flows)(flow)[index] === true;
