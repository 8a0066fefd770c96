import type { CallStep, Flows } from '../../model/flow.ts';
import { locationKey } from '../../model/location.ts';
import type { Effect } from '../../model/route.ts';
import { groupBy } from '../../summary/collections.ts';
import { type Place, placesOfKind } from '../../summary/places.ts';

/** How many call sites two paths share before they part. */
function sharedLength(a: Effect, b: Effect): number {
  const fork = a.path.findIndex(
    (at, depth) => b.path[depth] === undefined || locationKey(at) !== locationKey(b.path[depth]),
  );
  return fork < 0 ? a.path.length : fork;
}

/** Call sites that run one function after another, as the runner of a wizard does. Its loop may be unrolled. */
function runnerCalls(flows: Flows): Set<string> {
  const isAlternative = ({ step, guards, inLoop }: Place<CallStep>) =>
    !inLoop &&
    [...guards.values()].some(
      ({ condition }) => condition.about === 'implementation' && condition.at.line === step.at.line,
    );
  const targetOf = ({ step }: Place<CallStep>) => JSON.stringify(flows[step.flow]?.at);
  return new Set(
    Object.values(flows)
      .map((flow) => placesOfKind(flow, 'call'))
      .flatMap((calls) => groupBy(calls, ({ step }) => locationKey(step.at)))
      .filter((same) => !same.every(isAlternative) && new Set(same.map(targetOf)).size > 1)
      .map(([{ step }]) => locationKey(step.at)),
  );
}

/**
 * Says for each prompt which prompt opens its wizard. A prompt opens its own, unless it only ever follows another,
 * or is a later step of the same runner. Each list holds the prompts of one route, in order.
 */
export function openers(flows: Flows, routes: Effect[][]): Map<string, string> {
  const runners = runnerCalls(flows);
  const canComeFirst = new Set(routes.flat().flatMap(({ id, afterPrompt }) => (afterPrompt ? [] : id)));
  const shareRunner = (a: Effect, b: Effect) =>
    a.path
      .slice(0, sharedLength(a, b))
      .slice(-1)
      .some((at) => runners.has(locationKey(at)));

  const follows = new Map<string, string>();
  const openerOf = (id: string): string => (follows.has(id) ? openerOf(follows.get(id) ?? id) : id);
  // The shortest routes go first, because they show a wizard with the least around it.
  for (const prompts of routes.toSorted((a, b) => a.length - b.length)) {
    for (const [index, prompt] of prompts.entries()) {
      if (follows.has(prompt.id)) continue;
      const earlier = prompts.slice(0, index).filter(({ id }) => openerOf(id) !== prompt.id);
      const candidates = canComeFirst.has(prompt.id)
        ? earlier.filter((other) => !other.afterPrompt && !prompt.afterPrompt && shareRunner(prompt, other))
        : earlier;
      const nearest = candidates.toSorted((a, b) => sharedLength(prompt, b) - sharedLength(prompt, a))[0];
      if (nearest) follows.set(prompt.id, nearest.id);
    }
  }
  return new Map(routes.flat().map(({ id }) => [id, openerOf(id)]));
}
