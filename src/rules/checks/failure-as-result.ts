import type { Defect, Rule } from '../rule.ts';
import { whereabouts } from '../support/awaited.ts';
import { type CaughtResult, caughtResults, statesFailure } from '../support/caught-results.ts';
import { hasWords, quote } from '../support/phrases.ts';

export const failureAsResult: Rule = {
  name: 'failure-as-result',
  summary: 'A failure comes back as an ordinary result, which the Chat host counts as a success.',
  advice: 'Throw an Error whose message says what failed and what to try next.',
  inRoute: (traced) => caughtResults(traced).map(describe),
};

function describe({ attempt, visit, at, result }: CaughtResult): Defect {
  const { text } = result;
  const evidence = {
    ...whereabouts(visit, attempt.handler.at),
    locations: [attempt.handler.at, at],
  } satisfies Partial<Defect>;
  // A handler that throws other errors on has picked this one, and its text is an answer to it.
  const isStated = statesFailure(result) || attempt.handler.rethrows === 'sometimes';
  if (hasWords(text) && !isStated) {
    return {
      severity: 'medium',
      title: (place) => `An error in ${place} comes back as ${quote(text, 40)}`,
      experience: `The error is caught, and the agent gets the result ${quote(text)}, which does not say that anything failed. It goes on with a wrong answer.`,
      ...evidence,
    };
  }
  return {
    severity: 'low',
    title: (place) => `An error in ${place} comes back as an ordinary result`,
    experience:
      `The error is caught, and the agent gets ${hasWords(text) ? `the result ${quote(text)}` : 'a result'}. ` +
      'The Chat host shows the call as successful, so only the wording can tell the agent that it failed.',
    ...(isStated && { stated: true }),
    ...evidence,
  };
}
