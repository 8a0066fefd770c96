import type { Flows, OutcomeStep, TryStep } from '../../model/flow.ts';
import type { Location } from '../../model/location.ts';
import { type Place, placesOf } from '../../summary/places.ts';
import { isAwaitable } from '../../summary/sites.ts';
import type { Visit } from '../../summary/visits.ts';
import type { Defect, Rule } from '../rule.ts';
import { type Reached, whereabouts } from '../support/awaited.ts';
import { workUnder } from '../support/changes.ts';
import { hasWords, quote } from '../support/phrases.ts';
import { MOST_HELPERS, repliedOutcomes, showsCancellation } from '../support/replies.ts';

export const failureAsResult: Rule = {
  name: 'failure-as-result',
  summary: 'A failure comes back as an ordinary result, which the Chat host counts as a success.',
  advice: 'Throw an Error whose message says what failed and what to try next.',
  inRoute: (traced) =>
    repliedOutcomes(traced)
      .filter(({ step }) => step.outcome.kind === 'result')
      .flatMap((result) => {
        const caught = handlersAround(result, result.visit, result.step.outcome.at);
        return caught
          .filter((handler) => !isFallback(traced.flows, handler, result.step.outcome.text))
          .map((handler) => describe(result, handler));
      }),
};

interface Handler {
  attempt: TryStep;
  visit: Visit;
  /** Where the handler builds the result, or calls what builds it. */
  at: Location;
}

const TELLS_OF_FAILURE = /fail|error|unable|cannot|could not|\{(?:e|ex|err)\b/i;

/** The handler gets the work done another way, and its result does not speak of a failure. */
function isFallback(flows: Flows, { attempt, visit }: Handler, text: string): boolean {
  const works = (place: Place) =>
    place.handling.includes(attempt) && isAwaitable(place) && workUnder(flows, place).length > 0;
  return !TELLS_OF_FAILURE.test(text) && placesOf(visit.flow).some(works);
}

function handlersAround(place: Place, visit: Visit, at: Location, helpers = 0): Handler[] {
  if ([...place.guards.values()].some(showsCancellation)) return [];
  const attempt = place.handling.at(-1);
  if (attempt) return [{ attempt, visit, at }];
  if (helpers === MOST_HELPERS) return [];
  return visit.entries
    .filter((entry) => entry.place.step.kind === 'call')
    .flatMap((entry) => handlersAround(entry.place, entry.from, entry.place.step.at, helpers + 1));
}

function describe({ step }: Reached<OutcomeStep>, { attempt, visit, at }: Handler): Defect {
  const { text } = step.outcome;
  return {
    severity: 'medium',
    title: (place) => `An error in ${place} comes back as an ordinary result`,
    experience:
      `The error is caught, and the agent gets ${hasWords(text) ? `the result ${quote(text)}` : 'a result'}. ` +
      'The Chat host shows the call as successful, so only the wording can tell the agent that it failed.',
    ...whereabouts(visit, attempt.handler.at),
    locations: [attempt.handler.at, at],
  };
}
