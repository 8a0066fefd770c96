import type { Finding } from '../model/finding.ts';
import { type Effect, isBlockingPrompt, type Route } from '../model/route.ts';
import type { Tool } from '../model/tool.ts';

const SURENESS = { always: 0, unguarded: 1, guarded: 2, afterAnother: 3 };

/** How surely a route opens a prompt, and then on how many conditions. Lower is surer. */
function remotenessOf(prompt: Effect, { verdict }: Route): [sureness: number, conditions: number] {
  const conditions = prompt.conditions.length;
  if (prompt.afterPrompt) return [SURENESS.afterAnother, conditions];
  if (verdict === 'waits') return [SURENESS.always, conditions];
  return [prompt.conditions.some(({ trigger }) => trigger) ? SURENESS.guarded : SURENESS.unguarded, conditions];
}

const compare = (a: number[], b: number[]): number =>
  a.map((figure, index) => figure - (b[index] ?? 0)).find((difference) => difference !== 0) ?? 0;

/** Findings by how surely and how often a call meets them: by their nearest prompt, then by how far they reach. */
export function likeliestFirst(findings: Finding[], tools: Tool[]): Finding[] {
  const routes = tools.flatMap((tool) => tool.routes);
  const ranked = findings.map((finding) => {
    const [nearest = [SURENESS.guarded, 0]] = routes
      .flatMap((route) =>
        route.effects
          .filter((effect) => isBlockingPrompt(effect) && effect.id === finding.prompts[0])
          .map((prompt) => remotenessOf(prompt, route)),
      )
      .sort(compare);
    const breadth = finding.reach.flatMap(({ states }) => states).length;
    return { finding, rank: [...nearest, -breadth, finding.path.length] };
  });
  return ranked.sort((a, b) => compare(a.rank, b.rank)).map(({ finding }) => finding);
}

/** Of one prompt as several routes reach it, the witness that asks least. It stands for the prompt where no route is named. */
export const plainest = (witnesses: Effect[]): Effect | undefined =>
  witnesses.toSorted(
    (a, b) =>
      Number(a.afterPrompt) - Number(b.afterPrompt) ||
      a.conditions.length - b.conditions.length ||
      a.path.length - b.path.length,
  )[0];
