import { posix } from 'node:path';
import { picturePath } from '../diagram/file-names.ts';
import { LONGEST_SOURCE, toMermaid } from '../diagram/mermaid.ts';
import { messagesOf, type Sequence } from '../diagram/sequence.ts';
import { toText } from '../diagram/text.ts';
import { CURATED, tagOf } from '../diagram/wording.ts';
import { distinct, listed } from '../diagram/words.ts';
import { codeBlock, inline, joined, strong, table } from './markdown.ts';
import type { Page } from './page.ts';

const GAPS_NAMED = 3;

function drawing(sequence: Sequence): string {
  const source = toMermaid(sequence);
  if (source.length <= LONGEST_SOURCE) return codeBlock('mermaid', source);
  return `This diagram is too long for Mermaid, so it is given as text.\n\n${codeBlock('text', toText(sequence))}`;
}

/** A diagram with what stands under it: its folded parts, its gaps, and the source of each step. */
export function diagramView(page: Page, sequence: Sequence): object {
  const messages = messagesOf(sequence.items);
  const numbersOf = (test: (message: (typeof messages)[number]) => boolean): string => {
    const numbers = messages.filter(test).map(({ number }) => String(number));
    return `${numbers.length > 1 ? 'Steps' : 'Step'} ${listed(numbers)}`;
  };
  const parts = distinct(messages.flatMap(({ folded }) => folded ?? []));
  const passed = page.map.findings.filter(({ id }) => messages.some(({ findings }) => findings.includes(id)));
  const named = passed.slice(0, GAPS_NAMED);
  const pictures = page.atlas.pictures.filter((path) => path === picturePath(sequence, posix.extname(path).slice(1)));
  const rows = messages.map((message) => {
    const { number, text, labelled, at } = message;
    const tag = message.waits && tagOf(message);
    return [String(number), [tag && [strong(tag), ' '], text, labelled && ` ${CURATED}`], page.source(at)];
  });
  return {
    mermaid: drawing(sequence),
    parts: parts.map((part) =>
      inline(
        numbersOf(({ folded }) => folded === part),
        ' in detail: ',
        page.link(page.atlas.parts.get(part), part.title),
      ),
    ),
    gaps: named.map(({ id }) =>
      inline(
        numbersOf(({ findings }) => findings.includes(id)),
        ': ',
        page.titledGap(id),
      ),
    ),
    moreGaps: inline(page.gaps(passed.filter((finding) => !named.includes(finding)).map(({ id }) => id))),
    steps: messages.some(({ at }) => at) ? table(['', 'Step', 'Source'], rows) : '',
    pictures: inline(joined(pictures.map((path) => page.link(path, posix.extname(path).slice(1))))),
  };
}
