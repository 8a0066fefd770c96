import { factOf, type NoteFact, type NoteStep, type Step } from '../../model/flow.ts';
import type { Location } from '../../model/location.ts';
import { type Place, placesOfKind, type StepOf } from '../../summary/places.ts';
import { pathTo, type Visit } from '../../summary/visits.ts';
import type { TracedRoute } from '../rule.ts';

export interface Reached<S extends Step = Step> extends Place<S> {
  visit: Visit;
}

export function stepsIn<K extends Step['kind']>(visits: Visit[], kind: K): Reached<StepOf<K>>[] {
  const reached: Reached<StepOf<K>>[] = [];
  for (const visit of visits) {
    for (const { step, flow, index, guards, trying, handling, inLoop } of placesOfKind(visit.flow, kind)) {
      reached.push({ step, flow, index, guards, trying, handling, inLoop, visit });
    }
  }
  return reached;
}

/** The steps of one kind in all that the call waits for. Work in the background cannot change its result. */
export const awaitedSteps = <K extends Step['kind']>({ visits }: TracedRoute, kind: K) =>
  stepsIn(
    visits.filter(({ wait }) => wait === 'blocks'),
    kind,
  );

export const notesIn = (visits: Visit[], fact: NoteFact): Reached<NoteStep>[] =>
  visits.flatMap((visit) =>
    placesOfKind(visit.flow, 'note').flatMap((place) => (factOf(place.step) === fact ? { ...place, visit } : [])),
  );

export const awaitedNotes = ({ visits }: TracedRoute, fact: NoteFact): Reached<NoteStep>[] =>
  notesIn(visits, fact).filter(({ visit }) => visit.wait === 'blocks');

/** Where a defect stands, and how the tool gets there. */
export const whereabouts = (visit: Visit, at: Location) => ({
  extension: visit.flow.extension,
  symbol: visit.flow.symbol,
  visit,
  path: [...pathTo(visit).map(({ step }) => step.at), at],
});

/** The depth of the tool's own code and its direct helpers. Below lies shared code, with its caches and best efforts. */
export const NEAR_TOOL = 4;

export const isNearTool = ({ depth }: Visit): boolean => depth <= NEAR_TOOL;
