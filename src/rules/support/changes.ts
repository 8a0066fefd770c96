import { allSteps, type EffectStep, type Flows, type TryStep } from '../../model/flow.ts';
import { groupBy, uniqueBy } from '../../summary/collections.ts';
import { bottomUp, calleeOf } from '../../summary/graph.ts';
import { type Place, placesOf } from '../../summary/places.ts';
import { type Awaitable, isAwaitable, type Site, sitesOf } from '../../summary/sites.ts';
import type { Visit } from '../../summary/visits.ts';
import type { TracedRoute } from '../rule.ts';

export type EffectSite = Site & { step: EffectStep };

const isEffect = (site: Site): site is EffectSite => site.step.kind === 'effect';

/** An awaited effect, as a caller further up sees it. */
export interface Work {
  site: EffectSite;
  /** `open`: a process whose output is still being handed up, to a caller that may use it or drop it. */
  role: 'change' | 'open' | 'probe';
  /** Whether its failure can come out, past every handler on the way. */
  canFail: boolean;
}

const CHANGING_WORD =
  /(?:^|\s)(?:(?:un)?install|create|add|remove|delete|update|upgrade|sync|init|build|deploy|publish|migrate|commit|push|pull|clone)(?:\s|$)/i;

const HARMLESS_WORD = /^(?:task|p)?kill\b|\s--version\b/;

function roleOf({ step: { effect, label = '' }, chain }: EffectSite): Work['role'] {
  if (effect !== 'process')
    return effect === 'setting' || effect === 'storage' || effect === 'file' ? 'change' : 'probe';
  if (CHANGING_WORD.test(label)) return 'change';
  // One wrapper may keep the promise in a variable before it returns it. More uses mean that the output is read.
  const uses = chain.slice(1, -1).filter(({ step }) => step.result === undefined);
  return HARMLESS_WORD.test(label) || uses.length > 1 ? 'probe' : 'open';
}

/** `try { await run(…); return true } catch { return false }` asks whether something works. */
function isTrial({ trying }: Place): boolean {
  const handled = allSteps(trying.at(-1)?.handler.steps ?? []);
  const replies = handled.some(
    (step) => step.kind === 'outcome' || (step.kind === 'call' && step.result === 'returned'),
  );
  return !replies && handled.some((step) => step.kind === 'exit' && step.how === 'return' && !step.empty);
}

/** A process is run for what it does, and not for what it prints, if its output is dropped. */
function seenFrom(place: Place<Awaitable>, work: Work): Work {
  const { step } = place;
  if (work.role !== 'open') return work;
  if (step.result === 'dropped') return { ...work, role: isTrial(place) ? 'probe' : 'change' };
  // A process that is started in a promise's executor gives its output through that promise.
  const isWrapped = step === work.site.step && /\.(?:spawn|fork)$/.test(step.target);
  return step.result === 'returned' || isWrapped ? work : { ...work, role: 'probe' };
}

export const absorbs = ({ handler }: TryStep): boolean => handler.rethrows === 'never';

const isShielded = ({ trying }: Place): boolean => trying.some(absorbs);

/** A promise that is settled elsewhere brings along the steps that lead to that. They are not this function's work. */
const isBorrowed = ({ step, flow }: Place<Awaitable>): boolean => !flow.tool && step.at.file !== flow.at.file;

function workAt(flows: Flows, place: Place<Awaitable>, below: Work[] = []): Work[] {
  if (place.step.wait !== 'blocks' || isBorrowed(place)) return [];
  const own = sitesOf(flows, place.flow)
    .filter((site) => site.place.step === place.step && site.wait === 'blocks' && !site.chain.some(isBorrowed))
    .filter(isEffect)
    .map((site) => ({ site, role: roleOf(site), canFail: !site.chain.slice(1).some(isShielded) }));
  return [...own, ...below].map((work) => seenFrom(place, work));
}

const workIn = bottomUp<Work[]>((flow, below, flows) => {
  const all = placesOf(flow)
    .filter(isAwaitable)
    .flatMap((place) => {
      const work = workAt(flows, place, below(place.step));
      return isShielded(place) ? work.map((one) => ({ ...one, canFail: false })) : work;
    });
  return groupBy(all, ({ site }) => site.key).flatMap((same) =>
    uniqueBy(same, ({ role, canFail }) => `${role} ${canFail}`),
  );
});

/** Every effect that a step waits for. */
export function workUnder(flows: Flows, place: Place<Awaitable>): Work[] {
  const callee = calleeOf(flows, place.step);
  return workAt(flows, place, callee && workIn(flows, callee));
}

export const changesUnder = (flows: Flows, place: Place<Awaitable>): Work[] =>
  workUnder(flows, place).filter(({ role }) => role === 'change');

/** The processes that a route runs for what they do, with each visit that starts one. */
export function changingProcesses({ flows, root, arrivals }: TracedRoute): { visit: Visit; site: EffectSite }[] {
  const keys = new Set(workIn(flows, root).flatMap(({ site, role }) => (role === 'change' ? site.key : [])));
  return arrivals
    .filter(({ site }) => keys.has(site.key))
    .flatMap(({ ways }) => ways)
    .flatMap(({ visit, site }) => (isEffect(site) && site.step.effect === 'process' ? { visit, site } : []));
}
