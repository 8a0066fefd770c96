import type { Flows } from '../model/flow.ts';
import { locationKey } from '../model/location.ts';
import { followsPrompt } from './all-paths.ts';
import type { Arrival } from './arrivals.ts';
import { claimOf, isNegative, Known, partsOf, topicOf } from './claims.ts';
import { remembered } from './collections.ts';
import type { Guard, Guards } from './guards.ts';
import type { Place } from './places.ts';
import type { PromptGraph } from './prompt-graph.ts';
import type { Awaitable, Site } from './sites.ts';
import type { Visit } from './visits.ts';

/** The one path that stands for a prompt. */
export interface WitnessPath {
  site: Site;
  /** From the tool's entry to the API call. */
  places: Place<Awaitable>[];
  /** The visit that holds each place, as far as the one that asks for the prompt. */
  visits: Visit[];
}

/** What a path costs. The cheapest asks least of the world, so it is the one that a call is likeliest to take. */
const COST = {
  call: 1,
  earlyExit: 1,
  arm: 3,
  handler: 10,
  unnamedCallee: 6,
  prompt: 20,
  joinedWork: 40,
  contradiction: 1000,
};

/** A dearer way into a function is followed too if it assumes other things, as the cheapest may contradict a later test. */
const MOST_WAYS_IN = 4;

interface Way {
  visit: Visit;
  cost: number;
  assumed: Assumed;
  last?: { way: Way; place: Place<Awaitable> };
}

/** For each thing that stays the same during a call, and that a path has tested: whether it was false. */
type Assumed = ReadonlyMap<string, boolean>;

function costOf({ condition, how }: Guard): number {
  const claim = claimOf(condition);
  if (claim.kind === 'fails') return COST.handler;
  if (claim.kind === 'runs' && !claim.name) return COST.unnamedCallee;
  return how === 'inside' ? COST.arm : COST.earlyExit;
}

const tollOf = remembered((guards: Guards): { cost: number; assumes: [string, boolean][] } => {
  const known = new Known();
  const assumes: [string, boolean][] = [];
  let cost = COST.call;
  for (const guard of guards.values()) {
    const { about, at } = guard.condition;
    const claim = claimOf(guard.condition);
    cost += costOf(guard) + (known.decide(claim) === false ? COST.contradiction : 0);
    for (const part of partsOf(known.learn(claim))) {
      const isFixed = 'is' in part && (part.is === 'input' || part.is === 'trust');
      if (isFixed) assumes.push([topicOf(part), isNegative(part)]);
      else if (about === 'setting') assumes.push([`${locationKey(at)} ${topicOf(part)}`, isNegative(part)]);
    }
  }
  return { cost, assumes };
});

function passing(flows: Flows, from: Pick<Way, 'cost' | 'assumed'>, place: Place): Pick<Way, 'cost' | 'assumed'> {
  const toll = tollOf(place.guards);
  let { assumed } = from;
  let cost = from.cost + toll.cost + (followsPrompt(flows, place) ? COST.prompt : 0);
  if (place.step.kind === 'call' && place.step.joins) cost += COST.joinedWork;
  for (const [topic, sign] of toll.assumes) {
    if (assumed.get(topic) === !sign) cost += COST.contradiction;
    if (!assumed.has(topic)) assumed = new Map(assumed).set(topic, sign);
  }
  return { cost, assumed };
}

const assumesAll = (way: Way, { assumed }: Way): boolean =>
  [...assumed].every(([topic, sign]) => way.assumed.get(topic) === sign);

/** The cheapest path to each prompt, by Dijkstra's search with a bucket for each cost. */
export function witnessPaths(flows: Flows, graph: PromptGraph): Map<Arrival, WitnessPath> {
  const [root] = graph.keys();
  const buckets: (Way[] | undefined)[] = root ? [[{ visit: root, cost: 0, assumed: new Map() }]] : [];
  const taken = new Map<Visit, Way[]>();
  const best = new Map<Arrival, { cost: number; way: Way; site: Site }>();
  for (const bucket of buckets) {
    for (const way of bucket ?? []) {
      const earlier = taken.get(way.visit) ?? [];
      if (earlier.length >= MOST_WAYS_IN || earlier.some((other) => assumesAll(way, other))) continue;
      taken.set(way.visit, [...earlier, way]);
      const { asks = [], calls = [] } = graph.get(way.visit) ?? {};
      for (const { site, prompt } of asks) {
        const { cost } = site.chain.reduce((sofar, place) => passing(flows, sofar, place), way as Omit<Way, 'visit'>);
        if (cost < (best.get(prompt)?.cost ?? Number.POSITIVE_INFINITY)) best.set(prompt, { cost, way, site });
      }
      for (const { place, to } of calls) {
        const next = { ...passing(flows, way, place), visit: to, last: { way, place } };
        const peers = buckets[next.cost] ?? [];
        peers.push(next);
        buckets[next.cost] = peers;
      }
    }
  }
  return new Map([...best].map(([prompt, { way, site }]) => [prompt, unwound(way, site)]));
}

function unwound(end: Way, site: Site): WitnessPath {
  const path: WitnessPath = { site, places: [...site.chain], visits: [end.visit] };
  for (let { last } = end; last; last = last.way.last) {
    path.places.unshift(last.place);
    path.visits.unshift(last.way.visit);
  }
  return path;
}
