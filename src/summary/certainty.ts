import { type Flow, type Flows, nestedSteps, type Step, type Wait, weakerWait } from '../model/flow.ts';
import { remembered } from './collections.ts';
import { bottomUp } from './graph.ts';
import { sitesOf } from './sites.ts';

/** A set of sites, with one bit for each. Every flow has such a set, and it can hold most sites of the map. */
type Sites = bigint;

const bitsIn = remembered((_flows: Flows) => new Map<string, Sites>());

function bitOf(flows: Flows, key: string): Sites {
  const bits = bitsIn(flows);
  const bit = bits.get(key) ?? 1n << BigInt(bits.size);
  bits.set(key, bit);
  return bit;
}

const union = (a: Sites, b: Sites): Sites => a | b;
const intersection = (a: Sites, b: Sites): Sites => a & b;

const certainWith = (least: Wait) =>
  bottomUp<Sites>((flow, below, flows) => {
    const isStrongEnough = ({ wait }: { wait: Wait }) => weakerWait(wait, least) === least;
    const own = new Map<Step, Sites>();
    for (const { place, key } of sitesOf(flows, flow).filter(isStrongEnough)) {
      own.set(place.step, union(own.get(place.step) ?? 0n, bitOf(flows, key)));
    }
    const within = (steps: Step[]): Sites => steps.map(from).reduce(union, 0n);
    function from(step: Step): Sites {
      if ('wait' in step) return isStrongEnough(step) ? union(own.get(step) ?? 0n, below(step) ?? 0n) : 0n;
      const parts = nestedSteps(step).map(within);
      const isDispatch = step.kind === 'branch' && step.arms.some((arm) => arm.condition.about === 'implementation');
      if (!isDispatch) return parts.reduce(union, 0n);
      return parts.length > 1 ? parts.reduce(intersection) : 0n;
    }
    return within(flow.steps);
  });

const CERTAIN: Record<Wait, ReturnType<typeof certainWith>> = {
  blocks: certainWith('blocks'),
  bounded: certainWith('bounded'),
  detached: certainWith('detached'),
  none: certainWith('none'),
};

/** Whether a site can be reached with this wait, whichever implementations are active. */
export const isCertain = (flows: Flows, root: Flow, key: string, wait: Wait): boolean =>
  intersection(CERTAIN[wait](flows, root), bitOf(flows, key)) !== 0n;
