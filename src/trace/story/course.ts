import type { Choice } from '../../model/narrative.ts';
import { conditionOf, type FlowStore } from '../export/flows.ts';
import { crossroadsUnder } from '../machine/choices.ts';
import type { Frame, TraceStep } from '../machine/frame.ts';
import { isFailure, isWaypoint, type Waypoint } from '../machine/waypoint.ts';
import type { Assumption, Course, Fate, Landmark, ScenarioRequest } from '../request.ts';
import { isAt } from './plan-way.ts';
import type { Found } from './search.ts';

/** Every step of a traced call, at any depth, with the frame that holds it. */
function* stepsUnder(root: Frame): Generator<[TraceStep, Frame]> {
  const frames = new Set([root]);
  for (const frame of frames) {
    const lists = [frame.steps];
    for (const steps of lists) {
      for (const step of steps) {
        yield [step, frame];
        if (step.kind === 'action' && step.callee && !step.callee.isSummary) frames.add(step.callee);
        else if (step.kind === 'branch') lists.push(...step.arms.map((arm) => arm.steps));
        else if (step.kind === 'loop') lists.push(step.steps);
        else if (step.kind === 'try') lists.push(step.steps, step.handler);
      }
    }
  }
}

/** What came of a scenario's landmarks and assumptions, and what else had to hold. */
export function courseOf(store: FlowStore, request: ScenarioRequest, root: Frame, found?: Found): Course {
  const waypoints = [...stepsUnder(root)].flatMap(([step]): Waypoint[] => (isWaypoint(step) ? [step] : []));
  const fateOf = (landmark: Landmark): Fate => {
    const own = waypoints.filter((waypoint) => isAt(waypoint, landmark));
    return own.length === 0 ? 'missed' : own.some(({ fits }) => fits) ? 'met' : 'contradicted';
  };
  const fates = new Map<Assumption | Landmark, Fate>([
    ...request.assumptions.map((each) => [each, fateOf({ ...each, nodes: [each.node] })] as const),
    ...(request.landmarks ?? []).map((each) => [each, fateOf(each)] as const),
  ]);
  const fails = waypoints.some(isFailure);
  return { fates, ...(fails && { failure: true }), ...(found && pathOf(store, found)) };
}

function pathOf(store: FlowStore, { open, chosen }: Found): Omit<Course, 'fates'> {
  const reached = crossroadsUnder(chosen.root);
  const choices = chosen.picks.flatMap(({ node, test, otherwise }): Choice[] =>
    test && reached.has(node) ? [{ condition: conditionOf(store, test), ...(otherwise && { otherwise }) }] : [],
  );
  return {
    choices,
    otherPrompts: open.prompts.filter((name) => !chosen.prompts.includes(name)).sort(),
    settings: Object.fromEntries(chosen.changed.map((key) => [key, null])),
  };
}
