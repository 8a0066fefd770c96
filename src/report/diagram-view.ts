import { posix } from 'node:path';
import { picturePath } from '../diagram/file-names.ts';
import { toMermaid } from '../diagram/mermaid.ts';
import { messagesOf, type Sequence } from '../diagram/sequence.ts';
import { CURATED, tagOf } from '../diagram/wording.ts';
import { distinct, listed } from '../diagram/words.ts';
import { codeBlock, inline, joined, strong, table } from './markdown.ts';
import type { Page } from './page.ts';

/** A diagram with what stands under it: its folded parts, its gaps, and the source of each step. */
export function diagramView(page: Page, sequence: Sequence): object {
  const messages = messagesOf(sequence.items);
  const numbersOf = (test: (message: (typeof messages)[number]) => boolean): string => {
    const numbers = messages.filter(test).map(({ number }) => String(number));
    return `${numbers.length > 1 ? 'Steps' : 'Step'} ${listed(numbers)}`;
  };
  const parts = distinct(messages.flatMap(({ folded }) => folded ?? []));
  const pictures = page.atlas.pictures.filter((path) => path === picturePath(sequence, posix.extname(path).slice(1)));
  const rows = messages.map((message) => {
    const { number, text, labelled, at } = message;
    const tag = message.waits && tagOf(message);
    return [String(number), [tag && [strong(tag), ' '], text, labelled && ` ${CURATED}`], page.source(at)];
  });
  return {
    mermaid: codeBlock('mermaid', toMermaid(sequence)),
    parts: parts.map((part) =>
      inline(
        numbersOf(({ folded }) => folded === part),
        ' in detail: ',
        page.link(page.atlas.parts.get(part), part.title),
      ),
    ),
    gaps: messages.flatMap(({ number, findings, folded }) => {
      // A folded step has a gap for each prompt inside it, and its own page names them.
      const own = findings.filter((id) => messages.find((each) => each.findings.includes(id))?.number === number);
      if (folded && own.length > 1) return inline(`Step ${number}: gaps `, page.gaps(own));
      return own.map((id) =>
        inline(
          numbersOf((each) => each.findings.includes(id)),
          ': ',
          page.titledGap(id),
        ),
      );
    }),
    steps: messages.some(({ at }) => at) ? table(['', 'Step', 'Source'], rows) : '',
    pictures: inline(joined(pictures.map((path) => page.link(path, posix.extname(path).slice(1))))),
  };
}
