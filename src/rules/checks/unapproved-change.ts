import type { Severity } from '../../model/finding.ts';
import type { NoteStep } from '../../model/flow.ts';
import { locationKey } from '../../model/location.ts';
import { followsPrompt } from '../../summary/all-paths.ts';
import { placesOfKind } from '../../summary/places.ts';
import type { Visit } from '../../summary/visits.ts';
import type { Defect, Rule, TracedRoute } from '../rule.ts';
import { notesIn, type Reached, whereabouts } from '../support/awaited.ts';
import { saysItChanges } from '../support/changes.ts';

export const unapprovedChange: Rule = {
  name: 'unapproved-change',
  summary: "The model's input decides what is deleted, overwritten or run, and no approval is asked.",
  advice: 'Return confirmationMessages, with a title, from prepareInvocation, and name the file or the command in it.',
  inRoute(traced) {
    // The model cannot call a hidden tool. A tool that hands its input on to one answers for it.
    if (traced.tool.visibility === 'hidden' || traced.tool.visibility === 'dropped') return [];
    const notes = notesIn(unapprovedVisits(traced), 'input-decides')
      .filter((note) => !followsPrompt(traced.flows, note) && (note.step.value !== 'argument' || startsAChange(note)))
      .filter(({ step }) => isOwnInput(traced, step.name));
    const worst = HARMS.flatMap((harm) =>
      notes.filter(({ step }) => step.value === harm.kind).map((note) => ({ harm, note })),
    );
    return worst[0] ? [describe(traced, worst[0].harm, worst[0].note, notes)] : [];
  },
};

interface Harm {
  kind: string;
  severity: Severity;
  decides: string;
}

/** Worst first. */
const HARMS: Harm[] = [
  { kind: 'run', severity: 'high', decides: 'what is run' },
  { kind: 'delete', severity: 'high', decides: 'what is deleted' },
  { kind: 'shell', severity: 'high', decides: 'part of a shell command' },
  { kind: 'overwrite', severity: 'medium', decides: 'which file is overwritten' },
  { kind: 'argument', severity: 'medium', decides: 'what a process changes' },
];

/** What the call reaches before the Chat host, or the extension itself, has asked anybody. */
function unapprovedVisits({ flows, visits }: TracedRoute): Visit[] {
  const asks = ({ flow }: Visit) => placesOfKind(flow, 'approval').length > 0;
  const reached = new Set(visits.slice(0, 1).filter((visit) => !asks(visit)));
  for (const { calls } of reached)
    for (const { place, to } of calls) if (!asks(to) && !followsPrompt(flows, place)) reached.add(to);
  return [...reached];
}

/** Long-lived state can hold what another tool was given, which this call's input does not decide. */
const isOwnInput = ({ visits }: TracedRoute, path: string): boolean =>
  notesIn(visits, 'reads-input').some(({ step: { name } }) => name === '*' || name === path.split(/[.[]/)[0]);

const startsAChange = ({ flow, step: { at } }: Reached<NoteStep>): boolean =>
  placesOfKind(flow, 'effect').some(({ step }) => locationKey(step.at) === locationKey(at) && saysItChanges(step));

function describe(
  { tool }: TracedRoute,
  harm: Harm,
  { step, visit }: Reached<NoteStep>,
  all: Reached<NoteStep>[],
): Defect {
  return {
    severity: harm.severity,
    title: () => `${tool.name} lets the model decide ${harm.decides}, with no approval`,
    experience:
      `The input ${step.name} decides ${harm.decides}, and the tool gives the Chat host no confirmation to show. ` +
      'A mistake of the model, or an instruction hidden in a file that it read, takes effect before the user sees it.',
    ...whereabouts(visit, step.at),
    subject: tool.name,
    locations: [step.at, ...all.map((note) => note.step.at), ...(tool.implementation ? [tool.implementation] : [])],
  };
}
