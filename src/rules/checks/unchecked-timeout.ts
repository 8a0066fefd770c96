import type { Rule } from '../rule.ts';
import { awaitedSteps, whereabouts } from '../support/awaited.ts';

export const uncheckedTimeout: Rule = {
  name: 'unchecked-timeout',
  summary: 'A timer can end a wait, and the call goes on as if what it waited for had happened.',
  advice: 'Check which side of the race won, and fail or say so when it was the timer.',
  inRoute: (traced) =>
    awaitedSteps(traced, 'note')
      .filter(({ step }) => step.fact === 'timeout' && step.value === 'unchecked')
      .map(({ step, visit }) => ({
        severity: 'medium',
        title: (place) => `A timeout in ${place} counts as a success`,
        experience:
          'The call waits a limited time for something to happen, and goes on in the same way whether or not it did. ' +
          'The agent can be told of a result that is not in place.',
        ...whereabouts(visit, step.at),
        locations: [step.at],
      })),
};
