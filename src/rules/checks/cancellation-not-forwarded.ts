import { capitalise, listed } from '../../diagram/words.ts';
import type { Defect, Rule, TracedRoute } from '../rule.ts';
import { awaitedSteps, whereabouts } from '../support/awaited.ts';
import { changingProcesses, workUnder } from '../support/changes.ts';
import { doing, withArticle } from '../support/phrases.ts';

export const cancellationNotForwarded: Rule = {
  name: 'cancellation-not-forwarded',
  summary: 'Cancelling a call ends the wait for it, while its process runs on or its prompt stays open.',
  advice: 'Pass the cancellation token on to the process or the prompt, and stop before the next change.',
  inRoute: (traced) => (traced.route.cancellation === 'ignored' ? ignoredToken(traced) : abandonedWork(traced)),
};

function abandonedWork(traced: TracedRoute): Defect[] {
  return [...awaitedSteps(traced, 'call'), ...awaitedSteps(traced, 'effect')]
    .filter(({ step }) => step.abandonedOnCancel)
    .flatMap(({ visit, ...place }): Defect[] => {
      const unstopped = workUnder(traced.flows, place).filter(({ site }) => !site.step.closesOnCancel);
      const process = unstopped.find(({ site, role }) => site.step.effect === 'process' && role === 'change')?.site;
      const prompt = unstopped.find(({ site }) => site.step.effect === 'ui')?.site;
      const lingering = [process, prompt].filter((site) => site !== undefined);
      if (lingering.length === 0) return [];
      const effects = [
        process && `${doing(process.step)} goes on`,
        prompt && `${withArticle(prompt.step.widget ?? 'prompt')} stays open`,
      ].filter((part) => part !== undefined);
      return [
        {
          severity: 'medium',
          title: (place) => `Cancelling ${place} ${process ? 'does not stop the work' : 'leaves a prompt open'}`,
          experience: `The call ends as cancelled, but ${listed(effects)}. The workspace can still change after that.`,
          ...whereabouts(visit, place.step.at),
          locations: [place.step.at, ...lingering.map((site) => site.place.step.at)],
        },
      ];
    });
}

function ignoredToken(traced: TracedRoute): Defect[] {
  const [first] = changingProcesses(traced);
  if (!first) return [];
  const { name, extension, implementation } = traced.tool;
  const { at } = first.site.place.step;
  return [
    {
      severity: 'low',
      title: () => `${name} ignores cancellation`,
      experience: `${capitalise(doing(first.site.step))} goes on after a cancel, because the tool never looks at its token.`,
      ...whereabouts(first.visit, at),
      extension,
      symbol: name,
      subject: name,
      locations: [implementation ?? traced.root.at, at],
    },
  ];
}
