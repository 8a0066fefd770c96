import { capitalise } from '../../diagram/words.ts';
import type { EffectKind, Flows, TryStep } from '../../model/flow.ts';
import { type Place, placesOf } from '../../summary/places.ts';
import { isAwaitable } from '../../summary/sites.ts';
import type { Visit } from '../../summary/visits.ts';
import type { Defect, Rule } from '../rule.ts';
import { awaitedSteps, isNearTool, type Reached, whereabouts } from '../support/awaited.ts';
import { caughtResults } from '../support/caught-results.ts';
import { absorbs, changesUnder, isChange, workUnder } from '../support/changes.ts';
import { doing } from '../support/phrases.ts';
import { showsCancellation } from '../support/replies.ts';

export const swallowedError: Rule = {
  name: 'swallowed-error',
  summary: 'A change fails, the error is caught, and the call goes on without telling the agent.',
  advice: 'Rethrow the error, or name the part that failed in the result.',
  inRoute: (traced) =>
    awaitedSteps(traced, 'try')
      .filter((attempt) => goesOnSilently(traced.flows, attempt))
      .filter(({ step }) => !caughtResults(traced).some(({ attempt }) => attempt === step))
      .flatMap((attempt) => describe(traced.flows, attempt)),
};

const isValueDropped = ({ entries }: Visit): boolean => entries.some(({ place }) => place.step.result === 'dropped');

function goesOnSilently(flows: Flows, { step: attempt, flow, visit, index }: Reached<TryStep>): boolean {
  if (attempt.handler.rethrows === 'always') return false;
  const respond = (place: Place): boolean => {
    const { step, guards } = place;
    if ([...guards.values()].some(showsCancellation)) return false;
    if (step.kind === 'exit') return step.how === 'throw' || (step.how === 'return' && !isValueDropped(visit));
    return step.kind === 'outcome' || (isAwaitable(place) && changesUnder(flows, place).length > 0);
  };
  const isExaminedLater = ({ step }: Place) =>
    step.kind === 'branch' && step.arms.some(({ condition }) => condition.about === 'error');
  return !placesOf(flow).some((place) =>
    place.handling.includes(attempt)
      ? respond(place)
      : place.index > index && !place.trying.includes(attempt) && isExaminedLater(place),
  );
}

const WEIGHTY: EffectKind[] = ['process', 'setting'];
/** Shared code uses these for caches and courtesies, and rightly goes on without them. */
const SLIGHT: EffectKind[] = ['tool', 'command', 'file', 'storage'];

function describe(flows: Flows, { step: attempt, flow, visit }: Reached<TryStep>): Defect[] {
  const kinds = isNearTool(visit) ? [...WEIGHTY, ...SLIGHT] : WEIGHTY;
  const changes = placesOf(flow)
    .filter(isAwaitable)
    .filter(({ step }) => step.result === 'dropped' || (step.result === 'returned' && isValueDropped(visit)))
    .filter(({ trying }) => trying.includes(attempt) && !trying.slice(trying.indexOf(attempt) + 1).some(absorbs))
    .flatMap((place) =>
      workUnder(flows, place)
        .filter((work) => isChange(work) || work.site.step.provider === 'mapped')
        .flatMap(({ site, canFail }) => (canFail ? { place, change: site } : [])),
    );
  const [first] = kinds.flatMap((kind) => changes.filter(({ change }) => change.step.effect === kind));
  if (!first) return [];
  const action = doing(first.change.step);
  return [
    {
      severity: first.change.step.effect === 'process' ? 'high' : 'medium',
      title: (place) => `A failure in ${place} never reaches the agent`,
      experience: `${capitalise(action)} can fail. The error is caught and the call goes on, so the agent is not told.`,
      ...whereabouts(visit, attempt.handler.at),
      locations: [attempt.handler.at, first.place.step.at, first.change.place.step.at],
    },
  ];
}
