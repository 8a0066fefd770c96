import type { Flow, Flows, NoteStep } from '../model/flow.ts';
import { calleeOf, callsOf, postOrder } from './graph.ts';
import { stepsOfKind } from './places.ts';

/** The notes of one kind that belong to a tool, and not to another tool that it calls. */
export function ownNotes(flows: Flows, root: Flow, fact: NoteStep['fact']): NoteStep[] {
  const callees = (flow: Flow) =>
    callsOf(flow)
      .map(({ step }) => calleeOf(flows, step))
      .filter((callee): callee is Flow => callee !== undefined && callee.tool === undefined);
  return stepsOfKind(postOrder(root, callees), 'note').filter((note) => note.fact === fact);
}
