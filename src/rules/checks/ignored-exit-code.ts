import { capitalise } from '../../diagram/words.ts';
import { EXIT_CODE, type NoteStep } from '../../model/flow.ts';
import type { Tool } from '../../model/tool.ts';
import { type Place, placesOf } from '../../summary/places.ts';
import { featureCall } from '../../summary/sites.ts';
import { pathTo, type Visit } from '../../summary/visits.ts';
import type { Defect, Rule, TracedRoute } from '../rule.ts';
import { awaitedNotes, notesIn, type Reached, whereabouts } from '../support/awaited.ts';
import { changesUnder, changingProcesses, type EffectSite, type Work } from '../support/changes.ts';
import { droppedCall } from '../support/dropped.ts';
import { doing, nameOf } from '../support/phrases.ts';

export const ignoredExitCode: Rule = {
  name: 'ignored-exit-code',
  summary: 'A call waits for a process that changes something, and never looks at its exit code.',
  advice: 'Fail the call when the exit code is not zero, and include what the process printed.',
  inRoute: (traced) => [
    ...changingProcesses(traced, losesCode)
      .filter(({ site }) => site.step.exitCode !== 'read' && !isCheckedOtherwise(site))
      .map(({ site, visit }) => describe(traced.tools, site, visit)),
    ...overlookedCodes(traced),
    ...unreadEnds(traced),
  ],
};

/** The code is handed up in a value, of which the caller reads only the rest. */
const overlookedCodes = (traced: TracedRoute): Defect[] =>
  awaitedNotes(traced, 'drops-failure').flatMap((note) => {
    const call = note.step.value === EXIT_CODE ? droppedCall(note) : undefined;
    const changes = call && !call.step.result ? changesUnder(traced.flows, call) : [];
    const site = changes.find(({ site }) => site.step.exitCode === 'resolved')?.site;
    if (!site) return [];
    return {
      ...describe(traced.tools, site, note.visit),
      ...whereabouts(note.visit, note.step.at),
      locations: [note.step.at, site.step.at],
    };
  });

/** Whether the value of a function is handed up to a caller that drops it. */
const isDropped = (visit: Visit): boolean =>
  pathTo(visit).findLast(({ step }) => step.result !== 'returned')?.step.result === 'dropped';

/** A task, or a command in a terminal, tells its exit code only to the listeners of an event. */
function unreadEnds(traced: TracedRoute): Defect[] {
  const started = traced.route.effects.find(
    ({ kind, target }) => kind === 'process' && !target.startsWith('child_process.'),
  );
  const listeners = notesIn(traced.visits, 'hears-exit').filter(({ visit }) => visit.wait !== 'detached');
  const isUnread = ({ step, visit }: Reached<NoteStep>) =>
    step.value === 'ignored' || (step.value === 'resolved' && isDropped(visit));
  const [first] = listeners;
  if (!started || !first || !listeners.every(isUnread)) return [];
  return [
    {
      severity: 'high',
      title: (place) =>
        `A ${started.target.startsWith('tasks.') ? 'task' : 'command'} that fails in ${place} counts as a success`,
      experience: `The call waits for ${first.step.name}, and nothing reads the exit code. The agent is told the same as if it had worked.`,
      ...whereabouts(first.visit, first.step.at),
      locations: [first.step.at, started.location],
    },
  ];
}

const losesCode = ({ site: { step }, output }: Work): boolean =>
  step.exitCode === 'ignored' || (step.exitCode === 'resolved' && output === 'dropped');

/** The caller keeps the output, and a later test of its own can end it early. */
function isCheckedOtherwise({ place: { step, flow, index, guards } }: EffectSite): boolean {
  const isGuardedExit = (later: Place) =>
    later.step.kind === 'exit' && later.guards.size > guards.size && later.handling.length === 0;
  return step.kind === 'call' && step.result === undefined && placesOf(flow).slice(index).some(isGuardedExit);
}

function describe(tools: Tool[], site: EffectSite, visit: Visit): Defect {
  const feature = featureCall(site);
  // Many callers can share the one wrapper that drops the output, and then the defect is the wrapper's.
  const { step, flow } = site.chain.slice(0, -1).findLast((place) => place.step.result === 'dropped') ?? feature;
  return {
    severity: 'high',
    title: () => `A process that fails in ${nameOf(tools, feature.flow.symbol, feature.step.at)} counts as a success`,
    experience:
      `${capitalise(doing(site.step))} can end with an error code, which nothing reads. ` +
      'The call goes on, and the agent is told the same as if it had worked.',
    path: [...whereabouts(visit, site.place.step.at).path, ...site.chain.slice(1).map((place) => place.step.at)],
    extension: flow.extension,
    symbol: flow.symbol,
    locations: [step.at, site.step.at],
  };
}
