import {
  type CallStep,
  type EffectStep,
  type Flow,
  type Flows,
  type UnresolvedStep,
  type Wait,
  weakerWait,
} from '../model/flow.ts';
import { locationKey } from '../model/location.ts';
import { groupBy, remembered } from './collections.ts';
import { bottomUp, calleeOf } from './graph.ts';
import { type Place, placesOf } from './places.ts';

export type Awaitable = CallStep | EffectStep | UnresolvedStep;

export const isAwaitable = <P extends Place>(place: P): place is P & Place<Awaitable> => 'wait' in place.step;

/** An effect or an unresolved call, as seen from the step that asks for it. */
export interface Site {
  /** Equal for the same code, in whichever flows it appears. */
  key: string;
  step: EffectStep | UnresolvedStep;
  /** The step that asks for it. */
  place: Place<Awaitable>;
  /** From `place`, through any wrappers, to `step`. */
  chain: Place<Awaitable>[];
  wait: Wait;
}

/** Layers of wrappers can multiply the ways to one API call. Past this many with one wait, the longer are left out. */
const MOST_WAYS = 12;

function ownSite(place: Place<Awaitable>): Site[] {
  const { step } = place;
  if (step.kind === 'call') return [];
  const what = step.kind === 'effect' ? `${step.effect} ${step.target}` : `${step.reason} ${step.subject}`;
  return [{ key: `${locationKey(step.at)} ${what}`, step, place, chain: [place], wait: step.wait }];
}

const seenFrom = (place: Place<Awaitable>, { key, step, chain, wait }: Site): Site => ({
  key: `${locationKey(place.step.at)} ${key}`,
  step,
  place,
  chain: [place, ...chain],
  wait: weakerWait(place.step.wait, wait),
});

const sitesAt = (place: Place<Awaitable>, lent: Site[]): Site[] => [
  ...ownSite(place),
  // A tool's flow stands at the method's declaration, which is no call site.
  ...lent.map((site) => (place.flow.tool ? { ...seenFrom(place, site), key: site.key } : seenFrom(place, site))),
];

/** What a wrapper does on behalf of its caller. */
const lentBy = bottomUp<Site[]>((flow, below) => {
  const sites = placesOf(flow)
    .filter(isAwaitable)
    .filter(({ step }) => step.forwards && !flow.tool)
    .flatMap((place) => sitesAt(place, below(place.step) ?? []));
  return groupBy(sites, ({ step, wait }) => `${locationKey(step.at)} ${wait}`).flatMap((ways) =>
    groupBy(
      ways.sort((a, b) => a.chain.length - b.chain.length),
      ({ key }) => key,
    )
      .slice(0, MOST_WAYS)
      .flatMap((same) => same.slice(0, MOST_WAYS)),
  );
});

const sitesIn = remembered((flows: Flows) =>
  remembered((flow: Flow): Site[] =>
    placesOf(flow)
      .filter(isAwaitable)
      .filter(({ step }) => !step.forwards || flow.tool)
      .flatMap((place) => {
        const callee = calleeOf(flows, place.step);
        return sitesAt(place, callee ? lentBy(flows, callee) : []);
      }),
  ),
);

/** The effects and unresolved calls that a flow itself asks for. */
export const sitesOf = (flows: Flows, flow: Flow): Site[] => sitesIn(flows)(flow);

/** The feature's own call, outside any generic wrapper. */
export const featureCall = ({ place, chain }: Site): Place<Awaitable> => (place.flow.tool && chain[1]) || place;
