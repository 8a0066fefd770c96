import { capitalise } from '../../diagram/words.ts';
import type { Flow } from '../../model/flow.ts';
import { remembered } from '../../summary/collections.ts';
import { placesOf } from '../../summary/places.ts';
import { isAwaitable } from '../../summary/sites.ts';
import type { Defect, Rule, TracedRoute } from '../rule.ts';
import { whereabouts } from '../support/awaited.ts';
import { backgroundChanges, changingProcesses, type EffectSite, isChange, workUnder } from '../support/changes.ts';
import { doing, hasWords, isReadable, showing } from '../support/phrases.ts';

export const cancellationNotForwarded: Rule = {
  name: 'cancellation-not-forwarded',
  summary: 'Cancelling a call ends the wait for it, while its process runs on or its prompt stays open.',
  advice: 'Pass the cancellation token on to the process or the prompt, and stop before the next change.',
  inRoute: (traced) => (traced.route.cancellation === 'ignored' ? ignoredToken(traced) : abandonedWork(traced)),
};

const racesOf = remembered((flow: Flow) =>
  placesOf(flow)
    .filter(isAwaitable)
    .filter(({ step }) => step.abandonedOnCancel),
);

function abandonedWork(traced: TracedRoute): Defect[] {
  return traced.visits
    .filter(({ wait }) => wait === 'blocks')
    .flatMap((visit) => racesOf(visit.flow).map((place) => ({ visit, place })))
    .flatMap(({ visit, place }): Defect[] => {
      const unstopped = workUnder(traced.flows, place).filter(({ site }) => !site.step.closesOnCancel);
      const processes = [
        ...unstopped.filter((work) => work.site.step.effect === 'process' && isChange(work)),
        ...backgroundChanges(traced, place),
      ];
      const isChosen = processes.every((work) => work.isChosen);
      const process = exampleOf(processes.flatMap((work) => (work.isChosen === isChosen ? work.site : [])));
      // An extension withdraws a webview's question by its own messages, which the flows do not show.
      const prompt = unstopped.find(({ site }) => site.step.effect === 'ui' && site.step.widget !== 'webview')?.site;
      const race = whereabouts(visit, place.step.at);
      const staysOpen = prompt ? `${showing(prompt.step)} stays open` : undefined;
      if (process) {
        const reached = traced.arrivals.find(({ site }) => site.key === process.key)?.visit;
        return [
          {
            ...race,
            visit: reached && reached.depth >= visit.depth ? reached : visit,
            isByAbsence: true,
            // Whoever answered the prompt chose that work, and is there to see it go on.
            severity: isChosen ? 'low' : 'medium',
            title: (name) => `Cancelling ${name} does not stop the work`,
            experience: `The call ends as cancelled, but ${doing(process.step)} goes on${staysOpen ? `, or ${staysOpen}` : ''}. ${isChosen ? 'Only the answer to a prompt starts that work.' : 'The workspace can still change after that.'}`,
            locations: [place.step.at, ...[process, prompt].flatMap((site) => site?.place.step.at ?? [])],
          },
        ];
      }
      if (!prompt) return [];
      // Many races can lead to one prompt, and one token given to it would mend them all.
      const { step, flow } = prompt.place;
      return [
        {
          ...race,
          // Whoever pressed Stop is there to dismiss it.
          severity: 'low',
          title: (name) => `After a cancel, ${staysOpen}${hasWords(prompt.step.label) ? '' : ` in ${name}`}`,
          experience: `The call ends as cancelled, but ${staysOpen}. A person who answers it later sets the work going again.`,
          extension: flow.extension,
          symbol: flow.symbol,
          locations: [step.at, place.step.at],
        },
      ];
    });
}

/** Of the command lines that one place runs, the last is the work itself. The earlier ones clear the way for it. */
function exampleOf(processes: EffectSite[]): EffectSite | undefined {
  const readable = processes.filter(({ step }) => isReadable(step.label));
  return readable.findLast(({ key }) => key === readable[0]?.key) ?? processes[0];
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
