import { type EffectStep, type Flow, type Flows, factOf, type Outcome } from '../model/flow.ts';
import { compareLocations, locationKey } from '../model/location.ts';
import { type Effect, isBlockingPrompt, type Route, type Unresolved, type Verdict } from '../model/route.ts';
import { followsPrompt, trailsOf } from './all-paths.ts';
import { type Arrival, arrivalsOf } from './arrivals.ts';
import { cancellationOf } from './cancellation.ts';
import { isCertain } from './certainty.ts';
import { compareText, groupBy, remembered, uniqueBy } from './collections.ts';
import { decidingConditions } from './deciding-conditions.ts';
import { effectIds } from './effect-ids.ts';
import { calleeOf } from './graph.ts';
import type { Guards } from './guards.ts';
import { ownNotes } from './own-notes.ts';
import { type Place, placesOfKind, stepsOfKind } from './places.ts';
import { placesToFix } from './places-to-fix.ts';
import { isPresumed } from './presumptions.ts';
import { isPromptArrival, promptGraph } from './prompt-graph.ts';
import { promptingOf, Way } from './prompting.ts';
import { featureCall, type Site } from './sites.ts';
import { extended, guardsOnAll, type Trail } from './trail.ts';
import { type Visit, visitAll, visitsAvoiding } from './visits.ts';
import { type Witness, witnessesOf } from './witness.ts';

export type RouteSummary = Omit<Route, 'state' | 'flow' | 'available' | 'resolvedCalls'>;

/** What one call of a tool comes to. `flows` must be complete, because effects are numbered across all of them. */
export function summariseRoute(flows: Flows, rootId: string): RouteSummary {
  const root = flows[rootId];
  if (!root) throw new Error(`There is no flow "${rootId}".`);
  return summaries(flows)(root);
}

/** States that make no difference to a tool share its flow. */
const summaries = remembered((flows: Flows) => remembered((root: Flow) => summarise(flows, root)));

/** What the paths of one route share. */
interface Paths {
  flows: Flows;
  root: Flow;
  trails: Trail[];
  alwaysFollowsPrompt: (arrival: Arrival) => boolean;
  alwaysFollowsPromptOrIsPresumed: (arrival: Arrival) => boolean;
}

/** Tells whether every path to an effect passes a step of one sort. */
function onEveryPath(visits: Visit[], isOfSort: (place: Place) => boolean): (arrival: Arrival) => boolean {
  const free = visitsAvoiding(visits, isOfSort);
  return ({ ways }) => ways.every(({ visit, site }) => !free.has(visit) || site.chain.some(isOfSort));
}

function summarise(flows: Flows, root: Flow): RouteSummary {
  const visits = visitAll(flows, root);
  const arrivals = arrivalsOf(flows, visits);
  const paths: Paths = {
    flows,
    root,
    trails: trailsOf(visits),
    alwaysFollowsPrompt: onEveryPath(visits, (place) => followsPrompt(flows, place)),
    alwaysFollowsPromptOrIsPresumed: onEveryPath(visits, (place) => followsPrompt(flows, place) || isPresumed(place)),
  };
  const graph = promptGraph(arrivals.filter(isPromptArrival));
  const witnesses = witnessesOf(flows, graph, (prompt) => guardsOnEveryWay(paths, prompt));
  const effects = arrivals.flatMap((arrival) => {
    const witness = witnesses.get(arrival);
    const { step } = (witness ?? arrival).site;
    return step.kind === 'effect' ? describeEffect(paths, arrival, step, witness) : [];
  });
  const reachedFlows = [...new Set(visits.map(({ flow }) => flow))];
  const inputsRead = ownNotes(flows, root, 'reads-input')
    .map(({ name, at }) => ({ name, at }))
    .sort((a, b) => compareText(a.name, b.name) || compareLocations(a.at, b.at));
  const notes = stepsOfKind(reachedFlows, 'note');
  const joins = notes.filter((step) => factOf(step) === 'joins-calls');
  const unresolved = (joins.length > 0 ? fewOfEach(arrivals) : arrivals).flatMap((arrival) => {
    const { step } = arrival.site;
    return step.kind === 'unresolved' ? { reason: step.reason, subject: step.subject, ...reached(paths, arrival) } : [];
  });
  const assumptions = [...joins, ...notes.filter((step) => factOf(step) === 'assumes')].map(({ name, at }) => ({
    text: name,
    at,
  }));
  return {
    verdict: verdictOf(flows, root, effects, unresolved),
    approvals: groupBy(stepsOfKind(reachedFlows, 'approval'), ({ tool }) => tool).map((same) => ({
      tool: same[0].tool,
      asks: same.every(({ asks }) => asks === 'always') ? 'always' : 'sometimes',
      titles: [...new Set(same.flatMap(({ titles }) => titles))],
      at: same[0].at,
      ...(isCalledOutsideChat(visits, same[0].tool) && { modal: true }),
    })),
    effects,
    ...(graph.size > 0 && { fixes: placesToFix(flows, graph, (prompt) => idOf(flows, prompt)) }),
    outcomes: outcomesOf(paths, visits),
    unresolved,
    extensions: [...new Set([root.extension, ...effects.map(({ extension }) => extension)])],
    inputsRead: uniqueBy(inputsRead, ({ name, at }) => `${name} ${locationKey(at)}`),
    cancellation: cancellationOf(visits, arrivals),
    ...(joins.length > 0 && { joined: true }),
    assumptions: uniqueBy(assumptions, ({ text, at }) => `${text} ${locationKey(at)}`),
  };
}

const MOST_CALLERS = 3;

/** On a joined route, one unresolved call in a wrapper can be reached for hundreds of callers. */
const fewOfEach = (arrivals: Arrival[]): Arrival[] =>
  groupBy(
    arrivals,
    ({ site: { step }, wait }) => `${locationKey(step.at)} ${step.kind === 'unresolved' && step.reason} ${wait}`,
  ).flatMap((same) => same.slice(0, MOST_CALLERS));

function verdictOf(flows: Flows, root: Flow, effects: Effect[], unresolved: Unresolved[]): Verdict {
  if (effects.some(isBlockingPrompt)) {
    const { returns, throws } = promptingOf(flows, root);
    return (returns || throws) === Way.prompted ? 'waits' : 'can-wait';
  }
  return unresolved.some(({ wait, reason }) => wait === 'blocks' || reason === 'cut') ? 'not-known' : 'never-waits';
}

const idOf = (flows: Flows, { site }: Arrival): string => effectIds(flows).get(site.key) ?? '';

function guardsOnEveryWay({ trails }: Paths, arrival: Arrival): Guards {
  const trailTo = (way: Arrival['ways'][number]): Trail =>
    way.site.chain.reduce((trail, { guards }) => extended(trail, guards), trails[way.visit.index]);
  return guardsOnAll([arrival, ...arrival.ways].map(trailTo));
}

function reached(paths: Paths, arrival: Arrival, witness?: Witness): Omit<Unresolved, 'reason' | 'subject'> {
  const path = witness?.places ?? arrival.path;
  const { step, flow } = featureCall((witness ?? arrival).site);
  return {
    wait: arrival.wait,
    location: step.at,
    symbol: flow.symbol,
    extension: flow.extension,
    path: path.map((place) => place.step.at),
    pathSymbols: path.map((place) => place.flow.symbol),
    conditions: witness?.reasons ?? decidingConditions(guardsOnEveryWay(paths, arrival)),
  };
}

function describeEffect(paths: Paths, arrival: Arrival, step: EffectStep, witness?: Witness): Effect {
  const { flows, root } = paths;
  const { site, wait, ways } = arrival;
  const path = witness?.places ?? arrival.path;
  const { effect: kind, target, label, widget, provider, byHost, asksIf, until } = step;
  const labels = witness ? ways.map(({ site: way }) => (way.step as EffectStep).label) : [];
  const otherLabels = [...new Set(labels)].flatMap((other) => (other === undefined || other === label ? [] : other));
  const first = path[0] && calleeOf(flows, path[0].step);
  const afterPrompt = paths.alwaysFollowsPrompt(arrival);
  return {
    id: idOf(flows, arrival),
    kind,
    target,
    ...(label !== undefined && { label }),
    ...(otherLabels.length > 0 && { otherLabels }),
    ...(widget !== undefined && { widget }),
    ...(byHost && { byHost }),
    ...(asksIf !== undefined && { asksIf }),
    ...(until !== undefined && { until }),
    ...(provider !== undefined && { provider }),
    ...reached(paths, arrival, witness),
    ...(witness?.after && { after: idOf(flows, witness.after) }),
    stage: first?.symbol.endsWith('prepareInvocation') ? 'prepare' : 'invoke',
    through: path.slice(0, -1).flatMap((place) => (place.step.kind === 'effect' ? place.step.target : [])),
    certain: isCertain(flows, root, site.key, wait),
    afterPrompt,
    ...(witness && !afterPrompt && paths.alwaysFollowsPromptOrIsPresumed(arrival) && { presumed: true }),
    ...(witness && ways.every((way) => asksSecret(way.site)) && { secret: true }),
    closesOnCancel: ways.every((way) => way.site.step.kind === 'effect' && way.site.step.closesOnCancel),
  };
}

const asksSecret = ({ step, chain }: Site): boolean =>
  stepsOfKind(
    chain.slice(-1).map(({ flow }) => flow),
    'note',
  ).some((note) => factOf(note) === 'asks-secret' && locationKey(note.at) === locationKey(step.at));

const isCalledOutsideChat = (visits: Visit[], tool: string): boolean =>
  visits.some(
    ({ flow, entries }) =>
      flow.tool === tool && entries.some(({ place: { step } }) => step.kind === 'effect' && !step.inChat),
  );

const outcomeKey = ({ kind, at }: Outcome): string => `${kind} ${locationKey(at)}`;

function outcomesOf({ root, trails }: Paths, visits: Visit[]): Route['outcomes'] {
  const replied = stepsOfKind([root], 'reply').flatMap(({ outcomes }) => outcomes);
  const made = new Map<string, { text: string; trail: Trail; depth: number }[]>(
    replied.map((outcome) => [outcomeKey(outcome), []]),
  );
  for (const { flow, index, depth } of visits) {
    for (const { step, guards } of placesOfKind(flow, 'outcome')) {
      made
        .get(outcomeKey(step.outcome))
        ?.push({ text: step.outcome.text, trail: extended(trails[index], guards), depth });
    }
  }
  return replied.map((outcome) => {
    // One helper often builds every result, so the text tells its callers apart.
    const here = made.get(outcomeKey(outcome)) ?? [];
    const exact = here.filter(({ text }) => text === outcome.text);
    const ways = exact.length > 0 ? exact : here;
    const conditions = decidingConditions(guardsOnAll(ways.map(({ trail }) => trail)));
    return { ...outcome, conditions, ...(ways[0] && { depth: ways[0].depth }) };
  });
}
