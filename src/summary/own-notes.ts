import type { Flow, Flows, NoteStep } from '../model/flow.ts';
import { calleeOf, postOrder, stepsOf } from './graph.ts';

/** The notes of one kind that belong to a tool, and not to another tool that it calls. */
export function ownNotes(flows: Flows, root: Flow, fact: NoteStep['fact']): NoteStep[] {
  const callees = (flow: Flow) =>
    stepsOf(flow)
      .flatMap((step) => calleeOf(flows, step) ?? [])
      .filter(({ tool }) => tool === undefined);
  return postOrder(root, callees)
    .flatMap(stepsOf)
    .flatMap((step) => (step.kind === 'note' && step.fact === fact ? step : []));
}
