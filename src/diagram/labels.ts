import { allSteps, type CallStep, type Flow } from '../model/flow.ts';
import type { Location } from '../model/location.ts';
import type { ToolMap } from '../model/map.ts';
import { isSameLine } from './places.ts';
import type { Labels } from './wording.ts';

// Which of a profile's labels is for which step.

export const findLabel = (labels: Labels, points: Labels[number]['points'], at: Location): string | undefined =>
  labels.find((label) => label.points === points && label.otherwise === undefined && isSameLine(label.at, at))?.text;

const lastName = (symbol = ''): string | undefined => symbol.split('.').at(-1);

/** A line can hold several calls, as in `race(work())`. The label is for the one that it names, or else the first. */
export function labelOnCall({ narrative, flows }: ToolMap, step: CallStep, caller: Flow): string | undefined {
  const labels = narrative?.labels ?? [];
  const text = findLabel(labels, 'call', step.at);
  if (!text) return undefined;
  const name = lastName(labels.find((label) => label.text === text && isSameLine(label.at, step.at))?.symbol);
  const callees = allSteps(caller.steps).flatMap((other) =>
    other.kind === 'call' && other.at.line === step.at.line ? lastName(flows[other.flow]?.symbol) : [],
  );
  return lastName(flows[step.flow]?.symbol) === (callees.includes(name) ? name : callees[0]) ? text : undefined;
}
