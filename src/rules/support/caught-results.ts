import { allSteps, type Flows, type Outcome, type TryStep } from '../../model/flow.ts';
import type { Location } from '../../model/location.ts';
import { remembered } from '../../summary/collections.ts';
import { type Place, placesOf, placesOfKind } from '../../summary/places.ts';
import { isAwaitable } from '../../summary/sites.ts';
import type { Visit } from '../../summary/visits.ts';
import type { TracedRoute } from '../rule.ts';
import { stepsIn } from './awaited.ts';
import { followsCancellation } from './cancellations.ts';
import { workUnder } from './changes.ts';
import { MOST_HELPERS, repliedOutcomes } from './replies.ts';

/** A result that stands for an error that a handler caught. */
export interface CaughtResult {
  attempt: TryStep;
  /** Of the function that holds the handler. */
  visit: Visit;
  /** Where the result is built, or where what builds it is called. */
  at: Location;
  result: Outcome;
}

const TELLS_OF_FAILURE =
  /fail|error|exception|unable|can(?:no|')t|(?:could|did|was)(?: not|n't)|not (?:found|available|possible)|unavailable|no such|invalid|denied|went wrong|timed out|❌|(?:success|ok)"?: false|\{(?:[^{}]*\W)?(?:e|ex|err)\b/i;
const QUOTES_AN_ERROR = /\{(?:[^{}]*\W)?(?:e|ex|err|error|errorMessage)\b[^{}"]*\}|success"?: false/;

/** "No errors found" says the opposite. */
const DENIES_FAILURE = /\b(?:no|zero|0|without(?: any)?) (?:\w+ )?(?:errors?|failures?|exceptions?)\b/gi;

/** Whether the text says that something failed, or passes on the error's own words. */
export const statesFailure = ({ text }: Outcome): boolean => TELLS_OF_FAILURE.test(text.replace(DENIES_FAILURE, ''));

export const caughtResults = remembered((traced: TracedRoute): CaughtResult[] =>
  repliedOutcomes(traced)
    .filter(({ step }) => step.outcome.kind === 'result')
    .flatMap((place) => handlersOf(traced, place.step.outcome, place, place.visit, place.step.outcome.at)),
);

function handlersOf(
  traced: TracedRoute,
  result: Outcome,
  place: Place,
  visit: Visit,
  at: Location,
  helpers = 0,
): CaughtResult[] {
  if (followsCancellation(place)) return [];
  const attempt = place.handling.at(-1);
  if (attempt) return isFallback(traced.flows, attempt, place, result) ? [] : [{ attempt, visit, at, result }];
  const earlier = QUOTES_AN_ERROR.test(result.text) ? handlersBefore(place, visit) : [];
  if (earlier.length > 0 || helpers === MOST_HELPERS) return earlier.map((handler) => ({ ...handler, at, result }));
  return visit.entries
    .filter((entry) => entry.place.step.kind === 'call')
    .flatMap((entry) => handlersOf(traced, result, entry.place, entry.from, entry.place.step.at, helpers + 1));
}

/** The handler gets the work done another way, and its result does not speak of a failure. */
function isFallback(flows: Flows, attempt: TryStep, { flow }: Place, result: Outcome): boolean {
  const works = (place: Place) =>
    place.handling.includes(attempt) && isAwaitable(place) && workUnder(flows, place).length > 0;
  return !statesFailure(result) && placesOf(flow).some(works);
}

/** Handlers that can keep an error as data: just before in the same function, or in one whose value it uses. */
function handlersBefore(place: Place, visit: Visit): Pick<CaughtResult, 'attempt' | 'visit'>[] {
  const exitsOf = ({ handler }: TryStep) => allSteps(handler.steps).filter((step) => step.kind === 'exit');
  const own = placesOfKind(place.flow, 'try')
    .filter(({ index }) => index < place.index)
    .findLast(
      ({ step }) => !place.trying.includes(step) && step.handler.rethrows === 'never' && exitsOf(step).length === 0,
    );
  if (own) return [{ attempt: own.step, visit }];
  const callees = visit.calls
    .filter((call) => call.place.index < place.index && !call.place.step.result)
    .map(({ to }) => to)
    .sort((a, b) => a.index - b.index);
  return stepsIn([...new Set(callees)], 'try')
    .filter(({ step }) => exitsOf(step).some(({ how, empty }) => how === 'return' && !empty))
    .map((handler) => ({ attempt: handler.step, visit: handler.visit }));
}
