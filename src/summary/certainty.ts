import { type Flow, type Flows, nestedSteps, type Step, type Wait, weakerWait } from '../model/flow.ts';
import { groupBy } from './collections.ts';
import { bottomUp } from './graph.ts';
import { sitesOf } from './sites.ts';

type Keys = ReadonlySet<string>;

function union(sets: Keys[]): Keys {
  const filled = sets.filter(({ size }) => size > 0);
  return filled.length === 1 && filled[0] ? filled[0] : new Set(filled.flatMap((set) => [...set]));
}

const intersection = ([first = new Set(), ...others]: Keys[]): Keys =>
  new Set([...first].filter((key) => others.every((set) => set.has(key))));

const certainWith = (least: Wait) =>
  bottomUp<Keys>((flow, below, flows) => {
    const isStrongEnough = ({ wait }: { wait: Wait }) => weakerWait(wait, least) === least;
    const own = new Map<Step, Keys>(
      groupBy(sitesOf(flows, flow).filter(isStrongEnough), ({ place }) => place).map((sites) => [
        sites[0].place.step,
        new Set(sites.map(({ key }) => key)),
      ]),
    );
    const within = (steps: Step[]): Keys => union(steps.flatMap(from));
    function from(step: Step): Keys[] {
      if ('wait' in step) return isStrongEnough(step) ? [own.get(step), below(step)].flatMap((keys) => keys ?? []) : [];
      const parts = nestedSteps(step).map(within);
      const isDispatch = step.kind === 'branch' && step.arms.some((arm) => arm.condition.about === 'implementation');
      if (!isDispatch) return parts;
      return parts.length > 1 ? [intersection(parts)] : [];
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
  CERTAIN[wait](flows, root).has(key);
