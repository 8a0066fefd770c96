import { capitalise } from '../../diagram/words.ts';
import type { Place } from '../../summary/places.ts';
import { type Awaitable, featureCall } from '../../summary/sites.ts';
import type { Visit } from '../../summary/visits.ts';
import type { Defect, Rule } from '../rule.ts';
import { whereabouts } from '../support/awaited.ts';
import { type EffectSite, isChange, isEffect } from '../support/changes.ts';
import { doing, stepName } from '../support/phrases.ts';

export const ignoredExitCode: Rule = {
  name: 'ignored-exit-code',
  summary: 'A call waits for a process that changes something, and never looks at its exit code.',
  advice: 'Fail the call when the exit code is not zero, and include what the process printed.',
  inRoute: ({ arrivals }) =>
    arrivals
      .filter(({ wait }) => wait === 'blocks')
      .flatMap(({ ways }) => ways)
      .flatMap(({ visit, site }) => {
        if (!isEffect(site) || site.step.exitCode !== 'ignored') return [];
        return isChange(site) || isDropped(site.place, visit) ? describe(site, visit) : [];
      }),
};

/** Whether a call's value is handed up to a caller that drops it. */
function isDropped({ step }: Place<Awaitable>, visit: Visit, seen = new Set<Visit>()): boolean {
  // A process started in place is wrapped in a promise, which the function around it gives back.
  const isHandedUp = step.result === 'returned' || step.kind === 'effect';
  if (!isHandedUp || seen.has(visit)) return step.result === 'dropped';
  seen.add(visit);
  return visit.entries.some(({ place, from }) => isDropped(place, from, seen));
}

function describe(site: EffectSite, visit: Visit): Defect {
  const { step, flow } = featureCall(site);
  return {
    severity: 'high',
    title: `A process that fails in ${stepName(flow.symbol)} counts as a success`,
    experience:
      `${capitalise(doing(site.step))} can end with an error code, which nothing reads. ` +
      'The call goes on, and the agent is told the same as if it had worked.',
    ...whereabouts(visit, step.at),
    locations: [step.at, site.step.at],
  };
}
