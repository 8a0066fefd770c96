import type { OutcomeStep } from '../../model/flow.ts';
import type { Place } from '../../summary/places.ts';
import type { Visit } from '../../summary/visits.ts';
import type { Defect, Rule } from '../rule.ts';
import { type Reached, whereabouts } from '../support/awaited.ts';
import { stepName } from '../support/phrases.ts';
import { repliedOutcomes, showsCancellation } from '../support/replies.ts';

export const failureAsCancellation: Rule = {
  name: 'failure-as-cancellation',
  summary: 'A call ends as a cancellation although nobody cancelled it.',
  advice:
    'Throw an Error that says what went wrong. Keep CancellationError for a cancelled token or a dismissed prompt.',
  inRoute: (traced) =>
    repliedOutcomes(traced)
      .filter(({ step }) => step.outcome.kind === 'cancellation' || step.outcome.kind === 'nothing')
      .filter((place) => !isAskedFor(place, place.visit))
      .map(describe),
};

/** Whether a person cancelled, or dismissed a prompt, on every path to a place. */
function isAskedFor(place: Place, visit: Visit): boolean {
  const guards = [...place.guards.values()];
  if ([...visit.guards.values(), ...guards].some(showsCancellation)) return true;
  if (guards.at(-1)?.condition.about === 'answer') return true;
  return (
    visit.entries.length > 0 &&
    visit.entries.every(({ place: { step } }) => step.kind === 'call' && /cancel/i.test(step.trigger ?? ''))
  );
}

function describe({ step: { outcome }, visit, guards }: Reached<OutcomeStep>): Defect {
  const test = [...guards.values()].at(-1)?.condition;
  return {
    severity: 'high',
    title: `A failure in ${stepName(visit.flow.symbol)} is reported as a cancellation`,
    experience:
      `The tool ${outcome.kind === 'nothing' ? 'returns nothing' : 'throws a cancellation'}, though nobody cancelled. ` +
      'The caller is told that the user stopped the call, and never learns what went wrong.',
    ...whereabouts(visit, outcome.at),
    locations: [outcome.at, ...(test ? [test.at] : [])],
  };
}
