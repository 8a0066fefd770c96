import { capitalise } from '../../diagram/words.ts';
import {
  allSteps,
  CAUGHT,
  type EffectKind,
  type Flows,
  type NoteStep,
  type Step,
  type TryStep,
} from '../../model/flow.ts';
import { type Location, locationKey } from '../../model/location.ts';
import type { Arrival } from '../../summary/arrivals.ts';
import { calleeOf } from '../../summary/graph.ts';
import { type Place, placesOf, placesOfKind } from '../../summary/places.ts';
import { type Awaitable, isAwaitable, sitesOf } from '../../summary/sites.ts';
import type { Visit } from '../../summary/visits.ts';
import type { Defect, Rule, TracedRoute } from '../rule.ts';
import { awaitedNotes, awaitedSteps, isNearTool, notesIn, type Reached, whereabouts } from '../support/awaited.ts';
import { followsCancellation } from '../support/cancellations.ts';
import { caughtResults } from '../support/caught-results.ts';
import { absorbs, changesUnder, type EffectSite, isChange, workUnder } from '../support/changes.ts';
import { droppedCall, isSettledList } from '../support/dropped.ts';
import { doing } from '../support/phrases.ts';

export const swallowedError: Rule = {
  name: 'swallowed-error',
  summary: 'A change fails, the error is caught, and the call goes on without telling the agent.',
  advice: 'Rethrow the error, or name the part that failed in the result.',
  inRoute: (traced) => [
    ...awaitedSteps(traced, 'try')
      .filter((attempt) => goesOnSilently(traced.flows, attempt) && !isRetry(attempt) && !returnsFailure(attempt))
      .filter(({ step }) => !caughtResults(traced).some(({ attempt }) => attempt === step))
      .flatMap((attempt) =>
        describe(
          traced,
          attempt.visit,
          attempt.step.handler.at,
          guardedBy(traced.flows, attempt),
          showsMessage(traced.flows, attempt),
        ),
      ),
    ...awaitedNotes(traced, 'drops-failure')
      .filter(({ step }) => isSettledList(step))
      .flatMap((note) => describe(traced, note.visit, note.step.at, settledBy(note))),
  ],
};

const isValueDropped = ({ entries }: Visit): boolean => entries.some(({ place }) => place.step.result === 'dropped');

function goesOnSilently(flows: Flows, { step: attempt, flow, visit, index }: Reached<TryStep>): boolean {
  if (attempt.handler.rethrows === 'always' || attempt.handler.keepsFailure) return false;
  const isCancellation = (place: Place) => place.handling.includes(attempt) && followsCancellation(place);
  // A handler that throws some errors on expects the others. The rounds of a retry are several steps with one handler.
  const throwsSome = ({ step: { handler } }: Place<TryStep>) =>
    handler.rethrows !== 'never' && locationKey(handler.at) === locationKey(attempt.handler.at);
  if (placesOfKind(flow, 'try').some(throwsSome) && !placesOf(flow).some(isCancellation)) return false;
  const respond = (place: Place): boolean => {
    const { step } = place;
    if (followsCancellation(place)) return false;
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

/** Success leaves the rounds early, and the function throws once they are used up. A poll expects to fail at first. */
function isRetry({ step: attempt, flow, index, guards, visit }: Reached<TryStep>): boolean {
  if (visit.entries.every(({ place: { step } }) => step.kind === 'call' && step.trigger === 'setInterval')) return true;
  const last = attempt.steps.at(-1);
  const givesUp = (later: Place) =>
    later.step.kind === 'exit' &&
    later.step.how === 'throw' &&
    !later.trying.includes(attempt) &&
    ![...later.guards].some(
      ([key, { how, condition }]) => how === 'inside' && !guards.has(key) && condition.text !== CAUGHT,
    );
  return last?.kind === 'exit' && last.how !== 'throw' && placesOf(flow).slice(index).some(givesUp);
}

/** The handler answers with a value that says "failed". That the caller drops it is `dropped-outcome`. */
const returnsFailure = ({ step: { handler }, visit }: Reached<TryStep>): boolean =>
  allSteps(handler.steps).some((step) => step.kind === 'exit' && step.how === 'return' && !step.empty) &&
  visit.entries.some(({ from, place }) =>
    notesIn([from], 'drops-failure').some((note) => note.step.value && droppedCall(note) === place),
  );

/** A write has no value to miss, wherever its promise goes on the way, as into a race or a `Promise.all`. */
function onlyWrites(flows: Flows, step: Step): boolean {
  const [only, other] = calleeOf(flows, step)?.steps ?? [];
  const isWrite = (one?: Step) => one?.kind === 'effect' && (one.effect === 'file' || one.effect === 'setting');
  return isWrite(step) || (isWrite(only) && !other);
}

/** The steps whose failure goes to this handler and to no inner one, and whose value nobody misses. */
const guardedBy = (flows: Flows, { step: attempt, flow, visit }: Reached<TryStep>): Place<Awaitable>[] =>
  placesOf(flow)
    .filter(isAwaitable)
    .filter(
      ({ step }) =>
        step.result === 'dropped' || (step.result === 'returned' ? isValueDropped(visit) : onlyWrites(flows, step)),
    )
    .filter(({ trying }) => trying.includes(attempt) && !trying.slice(trying.indexOf(attempt) + 1).some(absorbs));

/** The steps whose promises go into a `Promise.allSettled`: those that the function neither drops nor returns. */
const settledBy = ({ flow, index, trying }: Reached<NoteStep>): Place<Awaitable>[] =>
  placesOf(flow)
    .slice(0, index)
    .filter(isAwaitable)
    .filter((place) => place.step.result === undefined && place.trying.length === trying.length)
    .reverse();

const WEIGHTY: EffectKind[] = ['process', 'setting'];
/** Shared code uses these for caches and courtesies, and rightly goes on without them. */
const SLIGHT: EffectKind[] = ['tool', 'command', 'file', 'storage'];

const REMOVES = /\.(?:rm|rmdir|unlink|remove|delete)(?:Sync)?$/;

/** A removal beside other changes tidies up after them, unless the input names what is removed. */
function isTidying({ arrivals, visits }: TracedRoute, { step }: EffectSite): boolean {
  const isOtherChange = ({ site: { step: other } }: Arrival) =>
    other.kind === 'effect' && (other.effect === 'process' || (other.effect === 'file' && !REMOVES.test(other.target)));
  return (
    step.effect === 'file' &&
    REMOVES.test(step.target) &&
    arrivals.some(isOtherChange) &&
    !notesIn(visits, 'input-decides').some((note) => locationKey(note.step.at) === locationKey(step.at))
  );
}

const MESSAGES: unknown[] = ['notification', 'modal message'];

const showsMessage = (flows: Flows, { step: attempt, flow }: Reached<TryStep>): boolean =>
  sitesOf(flows, flow).some(
    ({ place, step }) => place.handling.includes(attempt) && step.kind === 'effect' && MESSAGES.includes(step.widget),
  );

function describe(
  traced: TracedRoute,
  visit: Visit,
  at: Location,
  steps: Place<Awaitable>[],
  isShown = false,
): Defect[] {
  const kinds = isNearTool(visit) ? [...WEIGHTY, ...SLIGHT] : WEIGHTY;
  const changes = steps.flatMap((place) =>
    workUnder(traced.flows, place)
      .filter((work) => isChange(work) || work.site.step.provider === 'mapped')
      .flatMap(({ site, canFail }) => (canFail && !isTidying(traced, site) ? { place, change: site } : [])),
  );
  const [first] = kinds.flatMap((kind) => changes.filter(({ change }) => change.step.effect === kind));
  if (!first) return [];
  const action = doing(first.change.step);
  return [
    {
      severity: first.change.step.effect === 'process' ? 'high' : isShown ? 'low' : 'medium',
      title: (place) => `A failure in ${place} never reaches the agent`,
      experience: `${capitalise(action)} can fail. The error is caught and the call goes on, so the agent is not told.${isShown ? ' The user sees a message.' : ''}`,
      ...whereabouts(visit, at),
      locations: [at, first.place.step.at, first.change.place.step.at],
    },
  ];
}
