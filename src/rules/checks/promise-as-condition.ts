import { clip } from '../../diagram/words.ts';
import type { Rule } from '../rule.ts';
import { awaitedSteps, whereabouts } from '../support/awaited.ts';

export const promiseAsCondition: Rule = {
  name: 'promise-as-condition',
  summary: 'A check tests a promise instead of its answer, so it always comes out the same way.',
  advice: 'Await the promise before testing it.',
  inRoute: (traced) =>
    awaitedSteps(traced, 'note')
      .filter(({ step }) => step.fact === 'promise-as-condition')
      .map(({ step, visit }) => ({
        severity: 'medium',
        title: (place) => `A check in ${place} has no effect`,
        experience:
          `The check “${clip(step.name, 80)}” does not wait for its answer, so the answer always counts as yes. ` +
          'The call goes on the same way when the real answer is no.',
        ...whereabouts(visit, step.at),
        locations: [step.at],
      })),
};
