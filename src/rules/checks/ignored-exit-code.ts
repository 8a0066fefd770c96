import { capitalise } from '../../diagram/words.ts';
import { featureCall } from '../../summary/sites.ts';
import type { Visit } from '../../summary/visits.ts';
import type { Defect, Rule } from '../rule.ts';
import { whereabouts } from '../support/awaited.ts';
import { changingProcesses, type EffectSite } from '../support/changes.ts';
import { doing } from '../support/phrases.ts';

export const ignoredExitCode: Rule = {
  name: 'ignored-exit-code',
  summary: 'A call waits for a process that changes something, and never looks at its exit code.',
  advice: 'Fail the call when the exit code is not zero, and include what the process printed.',
  inRoute: (traced) =>
    changingProcesses(traced)
      .filter(({ site }) => site.step.exitCode === 'ignored')
      .map(({ site, visit }) => describe(site, visit)),
};

function describe(site: EffectSite, visit: Visit): Defect {
  const { step } = featureCall(site);
  return {
    severity: 'high',
    title: (place) => `A process that fails in ${place} counts as a success`,
    experience:
      `${capitalise(doing(site.step))} can end with an error code, which nothing reads. ` +
      'The call goes on, and the agent is told the same as if it had worked.',
    ...whereabouts(visit, step.at),
    locations: [step.at, site.step.at],
  };
}
