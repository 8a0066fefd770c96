import type { EffectStep, Flow, Flows } from '../../model/flow.ts';
import { uniqueBy } from '../../summary/collections.ts';
import { bottomUp } from '../../summary/graph.ts';
import { type Place, placesOf } from '../../summary/places.ts';
import { type Awaitable, isAwaitable, type Site, sitesOf } from '../../summary/sites.ts';

export type EffectSite = Site & { step: EffectStep };

export const isEffect = (site: Site): site is EffectSite => site.step.kind === 'effect';

const CHANGING_WORD =
  /(?:^|\s)(?:(?:un)?install|create|add|remove|delete|update|upgrade|sync|init|build|deploy|publish|migrate|commit|push|pull|clone)(?:\s|$)/i;

/** A process is run for what it does, and not for what it prints, if it says so or if its output is dropped. */
export const isChange = ({ step, place }: EffectSite): boolean =>
  step.effect === 'process'
    ? CHANGING_WORD.test(step.label ?? '') || place.step.result === 'dropped'
    : step.effect === 'setting' || step.effect === 'storage' || step.effect === 'file';

/** Enough to name in a finding, and few enough to keep for every flow. */
const MOST_KEPT = 24;

/** Lists the awaited effects of some sort that lie under a step, through the steps that `passes` lets by. */
export function effectsUnder(
  counts: (site: EffectSite) => boolean,
  passes: (place: Place<Awaitable>) => boolean = () => true,
): (flows: Flows, place: Place<Awaitable>) => EffectSite[] {
  const at = (flows: Flows, place: Place<Awaitable>, below: EffectSite[] = []): EffectSite[] => {
    if (place.step.wait !== 'blocks') return [];
    const own = sitesOf(flows, place.flow).filter((site) => site.place.step === place.step && site.wait === 'blocks');
    return [...own.filter(isEffect).filter((site) => counts(site) && site.chain.slice(1).every(passes)), ...below];
  };
  const within = bottomUp<EffectSite[]>((flow: Flow, below, flows) => {
    const places = placesOf(flow).filter(isAwaitable).filter(passes);
    const all = places.flatMap((place) => at(flows, place, below(place.step)));
    return uniqueBy(all, ({ key }) => key).slice(0, MOST_KEPT);
  });
  return (flows, place) => {
    const callee = 'flow' in place.step && place.step.flow ? flows[place.step.flow] : undefined;
    return at(flows, place, callee && within(flows, callee));
  };
}
