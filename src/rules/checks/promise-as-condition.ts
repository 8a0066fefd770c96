import { clip } from '../../diagram/words.ts';
import type { Rule } from '../rule.ts';
import { awaitedNotes, isNearTool, whereabouts } from '../support/awaited.ts';

export const promiseAsCondition: Rule = {
  name: 'promise-as-condition',
  summary: 'A check tests a promise instead of its answer, so it always comes out the same way.',
  advice: 'Await the promise before testing it.',
  inRoute: (traced) =>
    awaitedNotes(traced, 'promise-as-condition').map(({ step, visit }) => ({
      severity: isNearTool(visit) ? 'medium' : 'low',
      title: (place) => `A check in ${place} has no effect`,
      experience:
        `The check “${clip(step.name, 80)}” is tested before it has an answer, so it always counts as true. ` +
        'What should happen when the answer is no never does.',
      ...whereabouts(visit, step.at),
      locations: [step.at],
    })),
};
