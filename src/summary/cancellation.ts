import type { Step } from '../model/flow.ts';
import type { Route } from '../model/route.ts';
import type { Arrival } from './arrivals.ts';
import { stepsOf } from './graph.ts';
import type { Visit } from './visits.ts';

/** Handing the token to the extension's own function is not yet a use of it. */
function usesToken(step: Step): boolean {
  if (step.kind === 'note') return step.fact === 'uses-token';
  if (step.kind === 'branch') return step.arms.some(({ condition }) => condition.about === 'cancellation');
  if (step.kind === 'effect') return Boolean(step.closesOnCancel || (step.passesToken && !step.flow));
  return step.kind === 'unresolved' && step.passesToken === true;
}

const isAbandoned = (step: Step): boolean => 'wait' in step && step.abandonedOnCancel === true;

export function cancellationOf(visits: Visit[], arrivals: Arrival[]): Route['cancellation'] {
  const awaited = visits.filter(({ wait }) => wait === 'blocks' || wait === 'bounded');
  const steps = awaited.flatMap(({ flow }) => stepsOf(flow));
  if (!steps.some(isAbandoned))
    return visits.some(({ flow }) => stepsOf(flow).some(usesToken)) ? 'observed' : 'ignored';

  const left = new Set(awaited.filter(({ entries }) => entries.some(({ place }) => isAbandoned(place.step))));
  for (let size = 0; size < left.size; ) {
    size = left.size;
    for (const visit of awaited) if (visit.entries.some(({ from }) => left.has(from))) left.add(visit);
  }
  const goesOn = ({ visit, site: { step, chain } }: Arrival['ways'][number]) =>
    (left.has(visit) || chain.some((place) => isAbandoned(place.step))) &&
    !usesToken(step) &&
    !('flow' in step && step.flow);
  const isStopped = (step: Step) => !isAbandoned(step) || ('wait' in step && step.passesToken);
  const lingers = arrivals.some(({ wait, ways }) => wait === 'blocks' && ways.some(goesOn));
  return lingers || !steps.every(isStopped) ? 'ends-wait' : 'observed';
}
