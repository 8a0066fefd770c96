import { OWN_EVENT } from '../../model/flow.ts';
import type { Visit } from '../../summary/visits.ts';
import type { Rule, TracedRoute } from '../rule.ts';
import { isNearTool, notesIn, whereabouts } from '../support/awaited.ts';

export const endlessWait: Rule = {
  name: 'endless-wait',
  summary: 'A call waits for an event that may never come, with no timer, token or failure to end the wait.',
  advice:
    'End the wait on a timer and on the cancellation token, and reject when what it waits for has ended or failed.',
  inRoute: (traced) =>
    notesIn(unguardedVisits(traced), 'awaits-event')
      // Shared code fires its own events in ways that the flows do not show.
      .filter(({ step, visit }) => step.name !== OWN_EVENT || isNearTool(visit))
      .map(({ step: { name, at }, visit }) => {
        const awaited = name === 'setInterval' ? 'a poll to succeed' : name === OWN_EVENT ? name : `the event ${name}`;
        return {
          severity: isNearTool(visit) ? 'high' : 'medium',
          title: (place) => `${place} can wait for ever for ${awaited}`,
          experience:
            `The call waits for ${awaited}, and nothing else ends that wait: no timer, no cancellation and no failure. ` +
            'The Chat host has no timeout either, so the agent hangs with nothing on the screen to answer.',
          ...whereabouts(visit, at),
          locations: [at],
          isByAbsence: true,
        };
      }),
};

/** What the call waits for outside any race with a timer or with its token. */
function unguardedVisits({ visits }: TracedRoute): Visit[] {
  const reached = new Set(visits.slice(0, 1));
  for (const { calls } of reached)
    for (const { place, to } of calls) if (to.wait === 'blocks' && !place.step.abandonedOnCancel) reached.add(to);
  return [...reached];
}
