import type { Flows, NoteFact, NoteStep } from '../../model/flow.ts';
import type { Route } from '../../model/route.ts';
import { ownNotes } from '../../summary/own-notes.ts';

export function routeNotes(flows: Flows, { flow }: Route, fact: NoteFact): NoteStep[] {
  const root = flow === null ? undefined : flows[flow];
  return root ? ownNotes(flows, root, fact) : [];
}

/** What a route reads of its input, at every depth. */
export const inputReads = (flows: Flows, route: Route): Route['inputsRead'] => [
  ...route.inputsRead,
  ...routeNotes(flows, route, 'reads-part'),
];
