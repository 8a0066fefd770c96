import type { Flows } from '../model/flow.ts';
import { locationKey } from '../model/location.ts';
import { followsPrompt } from './all-paths.ts';
import type { Arrival } from './arrivals.ts';
import { guardKey } from './guards.ts';
import type { Place } from './places.ts';
import type { Lead, PromptGraph } from './prompt-graph.ts';
import { promptingOf, Way } from './prompting.ts';
import { featureCall } from './sites.ts';
import type { WitnessPath } from './witness-path.ts';

export interface EarlierPrompt {
  prompt: Arrival;
  /** Where on the path it is asked. */
  depth: number;
  /** It is asked by the step of a wizard that returns the next. */
  handsOver: boolean;
}

/** The prompt that a person has answered last, on the way to another. */
export function earlierPrompt(
  flows: Flows,
  graph: PromptGraph,
  own: Arrival,
  { places, visits }: WitnessPath,
): EarlierPrompt | undefined {
  for (const [depth, visit] of [...visits.entries()].reverse()) {
    const [place, lead] = [places[depth], graph.get(visit)];
    if (!place || !lead) continue;
    const asked = askedIn(flows, graph, lead).filter(({ prompt }) => prompt !== own);
    const giver = place.step.kind === 'call' && place.step.returnedBy?.symbol;
    const given = asked.find(
      (each) => featureCall(each.prompt.site).flow.symbol === giver && (place.inLoop || canPrecede(each.place, place)),
    );
    if (given) return { prompt: given.prompt, depth, handsOver: true };
    if (!followsPrompt(flows, place)) continue;
    const [last] = asked
      .filter((each) => canPrecede(each.place, place))
      .sort((a, b) => a.doubt - b.doubt || b.place.index - a.place.index);
    if (last) return { prompt: last.prompt, depth, handsOver: false };
  }
  return undefined;
}

/** The steps of a visit that can ask. `doubt` grows with the calls down to a prompt that the step may not reach. */
function askedIn(flows: Flows, graph: PromptGraph, { asks, calls }: Lead) {
  return [
    ...asks.map(({ site, prompt }) => ({ place: site.place, prompt, doubt: 0 })),
    ...calls.flatMap(({ place, to }) => {
      const below = graph.get(to);
      const isSure = promptingOf(flows, to.flow).returns === Way.prompted;
      return below ? { place, prompt: below.nearest, doubt: isSure ? 0 : below.distance } : [];
    }),
  ];
}

/** Whether one run of a function can pass both steps, in this order. */
function canPrecede(first: Place, second: Place): boolean {
  const isExcluded = [...first.guards.values()].some(({ condition, how }) => {
    if (second.guards.has(guardKey(condition))) return false;
    if (second.guards.has(guardKey({ ...condition, holds: !condition.holds }))) return true;
    // The arms of a dispatch stand at one place, and a loop can take one after the other.
    const isRival = (other: typeof condition) => locationKey(other.at) === locationKey(condition.at);
    return how === 'inside' && !first.inLoop && [...second.guards.values()].some((other) => isRival(other.condition));
  });
  return first.index < second.index && !isExcluded;
}
