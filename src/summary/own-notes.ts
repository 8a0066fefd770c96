import { type Flow, type Flows, factOf, type NoteFact, type NoteStep } from '../model/flow.ts';
import { callsOf, postOrder } from './graph.ts';
import { stepsOfKind } from './places.ts';

/** The notes of one kind that belong to a tool, and not to another tool that it calls. */
export function ownNotes(flows: Flows, root: Flow, fact: NoteFact): NoteStep[] {
  const callees = (flow: Flow) =>
    callsOf(flows, flow)
      .map(({ callee }) => callee)
      .filter(({ tool }) => tool === undefined);
  return stepsOfKind(postOrder(root, callees), 'note').filter((note) => factOf(note) === fact);
}
