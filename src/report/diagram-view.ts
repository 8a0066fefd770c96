import { posix } from 'node:path';
import { picturePath } from '../diagram/file-names.ts';
import { LONGEST_SOURCE, toMermaid } from '../diagram/mermaid.ts';
import { messagesOf, type Sequence } from '../diagram/sequence.ts';
import { toText } from '../diagram/text.ts';
import { formerDiagram } from './former-values.ts';
import { codeBlock, inline, joined } from './markdown.ts';
import type { Page } from './page.ts';

function drawing(sequence: Sequence, isOverview: boolean): string {
  const source = toMermaid(isOverview ? { ...sequence, ending: undefined } : sequence);
  if (source.length <= LONGEST_SOURCE) return codeBlock('mermaid', source);
  return `This diagram is too long for Mermaid, so it is given as text.\n\n${codeBlock('text', toText(sequence))}`;
}

/**
 * A diagram with what stands under it: the source of each step, its folded parts and its gaps. A tool's
 * page has sections for its gaps and for how a call ends, so an overview repeats neither.
 */
export function diagramView(page: Page, sequence: Sequence, { isOverview = false } = {}): object {
  const messages = messagesOf(sequence.items);
  const pictures = page.pageIndex.pictures.filter(
    (path) => path === picturePath(sequence, posix.extname(path).slice(1)),
  );
  const parts = messages.map(({ number, folded }) => {
    const path = folded && page.pageIndex.parts.get(folded);
    return path && page.link(path, `step ${number}`);
  });
  return {
    mermaid: drawing(sequence, isOverview),
    sources: inline(
      joined(
        messages.map(({ number, at }) => at && page.sourced(String(number), at)),
        ' ',
      ),
    ),
    partLinks: inline(joined(parts)),
    gapLinks: inline(!isOverview && page.gaps(messages.flatMap(({ findings }) => findings))),
    pictures: inline(joined(pictures.map((path) => page.link(path, posix.extname(path).slice(1))))),
    ...page.former(() => formerDiagram(page, sequence)),
  };
}
