import type { Effect } from '../../model/route.ts';
import { groupBy } from '../../summary/collections.ts';

/** The prompts that one tool waits on in one state. */
interface PromptedRoute {
  tool: string;
  prompts: Effect[];
}

/** The ids of the prompts that come before one on a route, the nearest first. */
function earlierThan(id: string, prompts: Effect[]): string[] {
  const chain = new Set([id]);
  for (const later of chain) chain.add(prompts.find((prompt) => prompt.id === later)?.after ?? later);
  return [...chain].slice(1);
}

/**
 * Says for each prompt which prompt opens its wizard. A prompt opens its own, unless it always follows another, and
 * the same tools reach both. Otherwise the gap would have a tool wait on a prompt that it never reaches.
 */
export function openers(routes: PromptedRoute[]): Map<string, string> {
  const sightings = groupBy(
    routes.flatMap((route) => route.prompts.map((prompt) => ({ route, prompt }))),
    ({ prompt }) => prompt.id,
  );
  const routesOf = new Map(sightings.map((same) => [same[0].prompt.id, same.map(({ route }) => route)]));
  const toolsOf = (id: string): number => new Set(routesOf.get(id)?.map(({ tool }) => tool)).size;
  const follows = new Map<string, string>();
  const openerOf = (id: string): string => (follows.has(id) ? openerOf(follows.get(id) ?? id) : id);
  for (const same of sightings.filter((each) => each.every(({ prompt }) => prompt.after))) {
    const { id } = same[0].prompt;
    const leader = same
      .flatMap(({ route }) => earlierThan(id, route.prompts))
      .find(
        (other) =>
          openerOf(other) !== id &&
          toolsOf(other) === toolsOf(id) &&
          same.every(({ route }) => routesOf.get(other)?.includes(route)),
      );
    if (leader) follows.set(id, leader);
  }
  return new Map([...routesOf.keys()].map((id) => [id, openerOf(id)]));
}
