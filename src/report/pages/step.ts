import { messagesOf, type Sequence } from '../../diagram/sequence.ts';
import { diagramView } from '../diagram-view.ts';
import { type Inline, inline, joined } from '../markdown.ts';
import type { Page } from '../page.ts';

/** The page of a folded step, such as a wizard. */
export function stepView(page: Page, part: Sequence): object {
  const { diagrams, parts } = page.pageIndex;
  const holds = ({ items }: Sequence): boolean => messagesOf(items).some(({ folded }) => folded === part);
  const users: Inline[] = [
    ...Object.entries(diagrams.overviews).map(
      ([name, shown]) => shown.some(({ sequence }) => holds(sequence)) && page.tool(name),
    ),
    ...Object.entries(diagrams.scenarios).map(
      ([id, { current }]) => current.some(({ sequence }) => holds(sequence)) && page.scenario(id),
    ),
    ...[...parts].map(([other, path]) => holds(other) && page.link(path, other.title)),
  ];
  return { title: inline(part.title), usedBy: inline(joined(users)), diagram: diagramView(page, part) };
}
