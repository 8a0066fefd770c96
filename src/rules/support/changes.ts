import { allSteps, type EffectStep, type Flows, type TryStep } from '../../model/flow.ts';
import { groupBy, uniqueBy } from '../../summary/collections.ts';
import { bottomUp, calleeOf } from '../../summary/graph.ts';
import { type Place, placesOf } from '../../summary/places.ts';
import { promptingOf } from '../../summary/prompting.ts';
import { type Awaitable, isAwaitable, type Site, sitesOf } from '../../summary/sites.ts';
import type { Visit } from '../../summary/visits.ts';
import type { TracedRoute } from '../rule.ts';

export type EffectSite = Site & { step: EffectStep };

const isEffect = (site: Site): site is EffectSite => site.step.kind === 'effect';

/** An awaited effect, as a caller further up sees it. */
export interface Work {
  site: EffectSite;
  /** For a process: `open` while its output is handed up, to a caller that may use it or drop it. */
  output: 'open' | 'dropped' | 'used';
  /** Whether its failure can come out, past every handler on the way. */
  canFail: boolean;
  /** A person answers a prompt on the way down to it. */
  isChosen: boolean;
}

const CHANGING_WORD =
  /(?:^|[\s"/])(?:(?:un)?install|create|add|remove|delete|update|upgrade|sync|init|build|deploy|publish|migrate|commit|push|pull|clone)(?:[\s"_]|$)/i;

const HARMLESS_WORD = /^(?:task|p)?kill\b|\s--version\b/;

export const saysItChanges = ({ label = '' }: EffectStep): boolean => CHANGING_WORD.test(label);

/** A process is run for what it does, and not for what it prints, if it says so or if its output is dropped. */
export function isChange({ site, output }: Work): boolean {
  const { effect, label = '' } = site.step;
  if (effect !== 'process') return effect === 'setting' || effect === 'storage' || effect === 'file';
  const isUnread = output === 'dropped' || (site.step.outputUnread === true && site.step.exitCode === 'ignored');
  return saysItChanges(site.step) || (isUnread && !HARMLESS_WORD.test(label));
}

function outputOf({ step, chain }: EffectSite): Work['output'] {
  // One wrapper may keep the promise in a variable before it returns it. More uses mean that the output is read.
  const uses = chain.slice(1, -1).filter((place) => place.step.result === undefined);
  return step.effect === 'process' && uses.length <= 1 ? 'open' : 'used';
}

/** `try { await run(…); return true } catch { return false }` asks whether something works. */
function isTrial({ trying }: Place): boolean {
  const handled = allSteps(trying.at(-1)?.handler.steps ?? []);
  const replies = handled.some(
    (step) => step.kind === 'outcome' || (step.kind === 'call' && step.result === 'returned'),
  );
  return !replies && handled.some((step) => step.kind === 'exit' && step.how === 'return' && !step.empty);
}

function seenFrom(place: Place<Awaitable>, work: Work): Work {
  const { step } = place;
  if (work.output !== 'open') return work;
  // A process's output goes to the step that started it, whatever a wait that joins it does with its own value.
  if (step.kind === 'call' && step.joins) return { ...work, output: 'used' };
  if (step.result === 'dropped') return { ...work, output: isTrial(place) ? 'used' : 'dropped' };
  // A process that is started in a promise's executor gives its output through that promise.
  const isWrapped = step === work.site.step && /\.(?:spawn|fork)$/.test(step.target);
  return step.result === 'returned' || isWrapped ? work : { ...work, output: 'used' };
}

export const absorbs = ({ handler }: TryStep): boolean => handler.rethrows === 'never';

const isShielded = ({ trying }: Place): boolean => trying.some(absorbs);

/** A test of an answer is not enough: the value that it tests can also come from the input, with no prompt. */
const isAfterAnswer = (flows: Flows, { flow, step }: Place): boolean => promptingOf(flows, flow).afterPrompt.has(step);

/** A promise that is settled elsewhere brings along the steps that lead to that. They are not this function's work. */
const isBorrowed = ({ step, flow }: Place<Awaitable>): boolean => !flow.tool && step.at.file !== flow.at.file;

function workAt(flows: Flows, place: Place<Awaitable>, below: Work[] = []): Work[] {
  if (place.step.wait !== 'blocks' || isBorrowed(place)) return [];
  const own = sitesOf(flows, place.flow)
    .filter((site) => site.place.step === place.step && site.wait === 'blocks' && !site.chain.some(isBorrowed))
    .filter(isEffect)
    .map((site) => ({
      site,
      output: outputOf(site),
      canFail: !site.chain.slice(1).some(isShielded),
      isChosen: site.chain.slice(1).some((each) => isAfterAnswer(flows, each)),
    }));
  return [...own, ...below].map((work) => seenFrom(place, work));
}

const workIn = bottomUp<Work[]>((flow, below, flows) => {
  const all = placesOf(flow)
    .filter(isAwaitable)
    .flatMap((place) => {
      const here = {
        ...(isShielded(place) && { canFail: false }),
        ...(isAfterAnswer(flows, place) && { isChosen: true }),
      };
      return workAt(flows, place, below(place.step)).map((work) => ({ ...work, ...here }));
    });
  return groupBy(all, ({ site }) => site.key).flatMap((same) =>
    uniqueBy(
      same,
      ({ site: { step }, output, canFail, isChosen }) =>
        `${output} ${canFail} ${isChosen} ${step.effect === 'process' && step.label}`,
    ),
  );
});

/** Every effect that a step waits for. */
export function workUnder(flows: Flows, place: Place<Awaitable>): Work[] {
  const callee = calleeOf(flows, place.step);
  return workAt(flows, place, callee && workIn(flows, callee));
}

export const changesUnder = (flows: Flows, place: Place<Awaitable>): Work[] => workUnder(flows, place).filter(isChange);

/** The processes that a route runs for what they do, with each visit that starts one. */
export function changingProcesses(
  { flows, root, arrivals }: TracedRoute,
  counts: (work: Work) => boolean = () => true,
): { visit: Visit; site: EffectSite }[] {
  const keys = new Set(workIn(flows, root).flatMap((work) => (isChange(work) && counts(work) ? work.site.key : [])));
  return arrivals
    .filter(({ site }) => keys.has(site.key))
    .flatMap(({ ways }) => ways)
    .flatMap(({ visit, site }) => (isEffect(site) && site.step.effect === 'process' ? { visit, site } : []));
}

/** The processes under a step that say they change something, and that the call is not seen to wait for. */
export const backgroundChanges = ({ arrivals, flows }: TracedRoute, race: Place): Pick<Work, 'site' | 'isChosen'>[] =>
  arrivals.flatMap(({ wait, path, site }) => {
    const start = wait === 'blocks' ? -1 : path.findIndex(({ step }) => step === race.step);
    if (start < 0 || !isEffect(site)) return [];
    if (site.step.effect !== 'process' || site.step.closesOnCancel || !saysItChanges(site.step)) return [];
    return { site, isChosen: path.slice(start + 1).some((place) => isAfterAnswer(flows, place)) };
  });
