import { capitalise, listed } from '../../diagram/words.ts';
import { uniqueBy } from '../../summary/collections.ts';
import type { Defect, Rule, TracedRoute } from '../rule.ts';
import { awaitedSteps, whereabouts } from '../support/awaited.ts';
import { type EffectSite, effectsUnder, isChange, isEffect } from '../support/changes.ts';
import { doing, stepName, withArticle } from '../support/phrases.ts';

export const cancellationNotForwarded: Rule = {
  name: 'cancellation-not-forwarded',
  summary: 'Cancelling a call ends the wait for it, while its process runs on or its prompt stays open.',
  advice: 'Pass the cancellation token on to the process or the prompt, and stop before the next change.',
  inRoute: (traced) => (traced.route.cancellation === 'ignored' ? ignoredToken(traced) : abandonedWork(traced)),
};

const runsOn = (site: EffectSite): boolean =>
  site.step.effect === 'process' && isChange(site) && !site.step.closesOnCancel;
const staysOpen = ({ step }: EffectSite): boolean => step.effect === 'ui' && !step.closesOnCancel;

const [processesUnder, promptsUnder] = [effectsUnder(runsOn), effectsUnder(staysOpen)];

function abandonedWork(traced: TracedRoute): Defect[] {
  return [...awaitedSteps(traced, 'call'), ...awaitedSteps(traced, 'effect')]
    .filter(({ step }) => step.abandonedOnCancel)
    .flatMap(({ visit, ...place }): Defect[] => {
      const [process] = processesUnder(traced.flows, place);
      const [prompt] = promptsUnder(traced.flows, place);
      const lingering = [process, prompt].filter((site) => site !== undefined);
      if (lingering.length === 0) return [];
      const effects = [
        process && `${doing(process.step)} goes on`,
        prompt && `${withArticle(prompt.step.widget ?? 'prompt')} stays open`,
      ].filter((part) => part !== undefined);
      return [
        {
          severity: 'medium',
          title: `Cancelling ${stepName(visit.flow.symbol)} ${process ? 'does not stop the work' : 'leaves a prompt open'}`,
          experience: `The call ends as cancelled, but ${listed(effects)}. The workspace can still change after that.`,
          ...whereabouts(visit, place.step.at),
          locations: [place.step.at, ...lingering.map((site) => site.place.step.at)],
        },
      ];
    });
}

function ignoredToken({ arrivals }: TracedRoute): Defect[] {
  const processes = arrivals
    .filter(({ wait }) => wait === 'blocks')
    .flatMap(({ ways }) => ways)
    .flatMap(({ visit, site }) => (isEffect(site) && runsOn(site) ? { visit, site } : []));
  return uniqueBy(processes, ({ visit }) => visit.flow.symbol).map(({ visit, site }) => ({
    severity: 'low',
    title: `Cancelling does not stop the process in ${stepName(visit.flow.symbol)}`,
    experience: `${capitalise(doing(site.step))} goes on after a cancel, because the tool never looks at its token.`,
    ...whereabouts(visit, site.place.step.at),
    locations: [site.place.step.at],
  }));
}
