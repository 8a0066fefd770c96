import type { ToolMap } from '../model/map.ts';
import type { IdealFlow, IdealStep } from '../model/narrative.ts';
import { assemble } from './assemble.ts';
import { type Item, plainMessage, type Sequence } from './sequence.ts';

function toItem(step: IdealStep): Item {
  if (step.kind === 'choice') {
    const arms = step.arms.map(({ when, steps }) => ({ label: when, items: steps.map(toItem) }));
    return { kind: arms.length > 1 ? 'alt' : 'opt', arms };
  }
  const { kind: style, from, to, text, stage } = step;
  return {
    ...plainMessage(from, to, style, text),
    waits: style === 'approval' || style === 'prompt',
    ...(stage && { stage }),
  };
}

/** An ideal flow is drawn as the profile wrote it. */
export function drawIdeal(map: ToolMap, flow: IdealFlow, id: string, title: string): Sequence {
  const ending = { told: [flow.told], happened: [flow.happened] };
  return assemble(map, { id, title, items: flow.steps.map(toItem), ending });
}
