import { toMermaid } from '../../diagram/mermaid.ts';
import type { Sequence } from '../../diagram/sequence.ts';
import { remembered } from '../../summary/collections.ts';
import { type Inline, joined } from '../markdown.ts';
import type { Page } from '../page.ts';

export const overlaps = (a: string[], b: string[]): boolean => a.some((each) => b.includes(each));

/** The name of the place on a scenario's page where one of its ideal flows is drawn. */
export const idealAnchor = (index: number): string => `ideal-${index + 1}`;

/** Equal for diagrams that differ at most in which extension plays a part. */
const stepsOf = remembered((sequence: Sequence): string =>
  toMermaid({ ...sequence, participants: sequence.participants.map(({ role }) => ({ role, title: '' })) }),
);

function recast(drawn: Sequence, meant: Sequence): Inline {
  const changes = meant.participants.flatMap(({ title }, index) => {
    const former = drawn.participants[index]?.title;
    return title === former ? [] : `${title} in place of ${former}`;
  });
  return changes.length > 0 && [', with ', joined(changes, ' and ')];
}

/**
 * An ideal flow is drawn once. Gives a link to the first with the same steps, and who plays another part than there.
 * Gives nothing for that first one.
 */
export function sameIdeal(page: Page, sequence: Sequence): Inline {
  for (const [id, { current, ideal }] of Object.entries(page.pageIndex.diagrams.scenarios)) {
    const inPageOrder = current.flatMap(({ states }) => ideal.filter((each) => overlaps(each.states, states)));
    const first = inPageOrder.find((other) => stepsOf(other.sequence) === stepsOf(sequence));
    if (!first) continue;
    if (first.sequence === sequence) return undefined;
    const path = page.pageIndex.scenarios.get(id);
    const name = path === page.path ? page.stateTitles(first.states) : page.scenarioTitle(id);
    return [page.link(`${path}#${idealAnchor(ideal.indexOf(first))}`, name), recast(first.sequence, sequence)];
  }
  return undefined;
}
