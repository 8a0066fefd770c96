import type { Defect, Rule } from '../rule.ts';
import { whereabouts } from '../support/awaited.ts';
import { type CaughtResult, caughtResults } from '../support/caught-results.ts';
import { hasWords, quote } from '../support/phrases.ts';

export const failureAsResult: Rule = {
  name: 'failure-as-result',
  summary: 'A failure comes back as an ordinary result, which the Chat host counts as a success.',
  advice: 'Throw an Error whose message says what failed and what to try next.',
  inRoute: (traced) => caughtResults(traced).map(describe),
};

function describe({ attempt, visit, at, result: { text } }: CaughtResult): Defect {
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
