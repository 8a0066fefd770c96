import { posix } from 'node:path';
import { picturePath } from '../diagram/file-names.ts';
import { LONGEST_SOURCE, toMermaid } from '../diagram/mermaid.ts';
import { type Message, messagesOf, type Sequence } from '../diagram/sequence.ts';
import { toText } from '../diagram/text.ts';
import { formerDiagram } from './former-values.ts';
import { codeBlock, type Inline, inline, joined } from './markdown.ts';
import type { Page } from './page.ts';

function drawing(sequence: Sequence): string {
  const source = toMermaid(sequence);
  if (source.length <= LONGEST_SOURCE) return codeBlock('mermaid', source);
  return `This diagram is too long for Mermaid, so it is given as text.\n\n${codeBlock('text', toText(sequence))}`;
}

/** A step's number leads to its line, and so do those of the steps folded into it that have no page. */
function sourcesOf(page: Page, { number, at, folded }: Message): Inline[] {
  const inner = folded && !page.atlas.parts.has(folded) ? messagesOf(folded.items) : [];
  return [
    at && page.sourced(String(number), at),
    ...inner.map((step) => step.at && page.sourced(`${number}.${step.number}`, step.at)),
  ];
}

/** A diagram with what stands under it: the source of each step, its folded parts and its gaps. */
export function diagramView(page: Page, sequence: Sequence): object {
  const messages = messagesOf(sequence.items);
  const pictures = page.atlas.pictures.filter((path) => path === picturePath(sequence, posix.extname(path).slice(1)));
  const parts = messages.map(({ number, folded }) => {
    const path = folded && page.atlas.parts.get(folded);
    return path && page.link(path, `step ${number}`);
  });
  return {
    mermaid: drawing(sequence),
    sources: inline(
      joined(
        messages.flatMap((message) => sourcesOf(page, message)),
        ' ',
      ),
    ),
    partLinks: inline(joined(parts)),
    gapLinks: inline(page.gaps(messages.flatMap(({ findings }) => findings))),
    pictures: inline(joined(pictures.map((path) => page.link(path, posix.extname(path).slice(1))))),
    ...page.former(() => formerDiagram(page, sequence)),
  };
}
