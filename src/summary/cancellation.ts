import type { Flow, Step } from '../model/flow.ts';
import type { Route } from '../model/route.ts';
import type { Arrival } from './arrivals.ts';
import { remembered } from './collections.ts';
import { placesOf } from './places.ts';
import type { Visit } from './visits.ts';

/** Handing the token to the extension's own function is not yet a use of it. */
function usesToken(step: Step): boolean {
  if (step.kind === 'note') return step.fact === 'uses-token';
  if (step.kind === 'branch') return step.arms.some(({ condition }) => condition.about === 'cancellation');
  if (step.kind === 'effect') return Boolean(step.closesOnCancel || (step.passesToken && !step.flow));
  return step.kind === 'unresolved' && step.passesToken === true;
}

const isAbandoned = (step: Step): boolean => 'wait' in step && step.abandonedOnCancel === true;

const isAwaited = ({ wait }: Visit): boolean => wait === 'blocks' || wait === 'bounded';

const tokenUse = remembered((flow: Flow) => {
  const steps = placesOf(flow).map(({ step }) => step);
  return { uses: steps.some(usesToken), races: steps.filter(isAbandoned) };
});

export function cancellationOf(visits: Visit[], arrivals: Arrival[]): Route['cancellation'] {
  const awaited = visits.filter(isAwaited);
  const races = awaited.flatMap(({ flow }) => tokenUse(flow).races);
  if (races.length === 0) return visits.some(({ flow }) => tokenUse(flow).uses) ? 'observed' : 'ignored';
  const passesToken = races.every((step) => 'wait' in step && step.passesToken);
  return passesToken && !outlivesRace(awaited, arrivals) ? 'observed' : 'ends-wait';
}

/** Whether some effect under a race never gets the token, though the raced call was given it. */
function outlivesRace(awaited: Visit[], arrivals: Arrival[]): boolean {
  const left = new Set(awaited.filter(({ entries }) => entries.some(({ place }) => isAbandoned(place.step))));
  for (const { calls } of left) for (const { to } of calls) if (isAwaited(to)) left.add(to);
  const goesOn = ({ visit, site: { step, chain } }: Arrival['ways'][number]) =>
    (left.has(visit) || chain.some((place) => isAbandoned(place.step))) && !usesToken(step) && !('flow' in step);
  return arrivals.some(({ wait, ways }) => wait === 'blocks' && ways.some(goesOn));
}
