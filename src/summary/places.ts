import { type BranchStep, CAUGHT, type Condition, type Flow, type Step, type TryStep } from '../model/flow.ts';
import { groupBy, remembered } from './collections.ts';
import { type Guard, type Guards, NO_GUARDS, sharedGuards, withGuard } from './guards.ts';

/** A step, with what surrounds it in its own flow. */
export interface Place<S extends Step = Step> {
  step: S;
  flow: Flow;
  /** Its position among the steps of the flow. */
  index: number;
  /** What holds on every path from the start of the flow to the step. */
  guards: Guards;
  /** The `try` steps whose blocks it is in, outermost first. */
  trying: TryStep[];
  /** The `try` steps whose handlers it is in, outermost first. */
  handling: TryStep[];
  inLoop: boolean;
}

type Surroundings = Omit<Place, 'step' | 'index' | 'guards'>;

/** What holds after some steps, or how every path through them left. */
type End = Guards | 'return' | 'throw';

const goesOn = (end: End): end is Guards => typeof end !== 'string';

/** Every step of a flow, in order. */
export const placesOf = remembered((flow: Flow): Place[] => {
  const places: Place[] = [];
  walk(flow.steps, NO_GUARDS, { flow, trying: [], handling: [], inLoop: false }, places);
  return places;
});

function walk(steps: Step[], start: Guards, around: Surroundings, places: Place[]): End {
  const { flow, trying, handling, inLoop } = around;
  let guards = start;
  let left: End | undefined;
  for (const step of steps) {
    places.push({ step, flow, index: places.length, guards, trying, handling, inLoop });
    const end = pass(step, guards, around, places);
    // Steps that follow the last way out belong to a `finally`, so they are kept.
    if (goesOn(end)) guards = end;
    else left ??= end;
  }
  return left ?? guards;
}

function pass(step: Step, guards: Guards, around: Surroundings, places: Place[]): End {
  switch (step.kind) {
    case 'exit':
      if (step.how === 'jump') return around.inLoop ? 'return' : guards;
      return step.how;
    case 'loop':
      walk(step.steps, guards, { ...around, inLoop: true }, places);
      return guards;
    case 'try': {
      const condition: Condition = { text: CAUGHT, holds: true, about: 'error', at: step.handler.at };
      const handling = { ...around, handling: [...around.handling, step] };
      return meet([
        walk(step.steps, guards, { ...around, trying: [...around.trying, step] }, places),
        walk(step.handler.steps, withGuard(guards, { condition, how: 'inside' }), handling, places),
      ]);
    }
    case 'branch':
      return passBranch(step, guards, around, places);
    default:
      return guards;
  }
}

function meet(ends: End[]): End {
  const open = ends.filter(goesOn);
  if (open.length > 0) return sharedGuards(open);
  return ends.includes('return') ? 'return' : 'throw';
}

function passBranch({ arms }: BranchStep, before: Guards, around: Surroundings, places: Place[]): End {
  const passed = arms.map(({ condition, steps }) => ({
    condition,
    end: walk(steps, withGuard(before, { condition, how: 'inside' }), around, places),
  }));
  const ends = passed.map(({ end }) => end);
  let after = meet(arms.length > 1 ? ends : [...ends, before]);
  if (!goesOn(after)) return after;
  const isSoleWay = arms.length > 1 && ends.filter(goesOn).length === 1;
  for (const { condition, end } of passed) {
    if (isSoleWay && goesOn(end)) {
      const how: Guard['how'] = ends.includes('return') ? 'return' : 'throw';
      after = withGuard(after, { condition, how });
    } else if (!isSoleWay && !goesOn(end) && condition.about !== 'implementation') {
      after = withGuard(after, { condition: { ...condition, holds: !condition.holds }, how: end });
    }
  }
  return after;
}

const byKind = remembered((flow: Flow) => {
  const kinds: Partial<Record<Step['kind'], Place[]>> = {};
  for (const same of groupBy(placesOf(flow), ({ step }) => step.kind)) kinds[same[0].step.kind] = same;
  return kinds;
});

export type StepOf<K extends Step['kind']> = Extract<Step, { kind: K }>;

/** The steps of one kind in a flow, in order. */
export const placesOfKind = <K extends Step['kind']>(flow: Flow, kind: K): Place<StepOf<K>>[] =>
  (byKind(flow)[kind] ?? []) as Place<StepOf<K>>[];

export function stepsOfKind<K extends Step['kind']>(flows: Flow[], kind: K): StepOf<K>[] {
  const steps: StepOf<K>[] = [];
  for (const flow of flows) for (const { step } of placesOfKind(flow, kind)) steps.push(step);
  return steps;
}
