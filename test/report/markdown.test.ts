import fc from 'fast-check';
import { toString as textOf } from 'mdast-util-to-string';
import { expect, test } from 'vitest';
import { oneLine } from '../../src/diagram/words.ts';
import { brokenLinks } from '../../src/report/check-links.ts';
import { code, inline, link, markdown, table, withCode } from '../../src/report/markdown.ts';
import { anchorOf } from '../../src/report/page-index.ts';
import { hostileText } from '../support/hostile.ts';

const visible = hostileText.filter((text) => oneLine(text) !== '');
const check = (property: (text: string) => void) =>
  fc.assert(fc.property(visible, property), { seed: 1, numRuns: 400 });
const contentOf = ({ children }) => children.map((node) => [node.type, oneLine(textOf(node))]);

test('any text stays text in a paragraph, a heading, a list and a quotation', () =>
  check((text) => {
    const value = inline(text);
    const [paragraph, heading, list, quote, ...rest] = markdown.parse(
      `${value}\n\n# ${value}\n\n- ${value}\n\n> ${value}`,
    ).children;
    const holders = [paragraph, heading, list.children[0].children[0], quote.children[0]];
    expect([...holders.map(contentOf), ...rest]).toEqual(holders.map(() => [['text', oneLine(text)]]));
  }));

test('any text stays in its cell, as text, as code and as a link', () =>
  check((text) => {
    const [parsed] = markdown.parse(table(['a', 'b', 'c'], [[text, code(text), link('x.md', text)]])).children;
    expect(parsed.children[1].children.map(contentOf)).toEqual([
      [['text', oneLine(text)]],
      [[text.includes('\\|') ? 'text' : 'inlineCode', oneLine(text)]],
      [['link', oneLine(text)]],
    ]);
  }));

test('a link to a heading holds, whatever its text', () =>
  check((text) => {
    const page = `## ${inline('G1. ', withCode(text))}\n\n${inline(link(anchorOf(`G1. ${text}`), 'there'))}`;
    expect(brokenLinks(new Map([['gaps.md', page]]))).toEqual([]);
  }));

test('dollar signs do not start a formula on GitHub', () => {
  expect(inline('$a$')).toBe('\\$a\\$');
});

test('a table leaves out a column that is empty, and is nothing without rows', () => {
  expect(table(['a', 'b', 'c'], [['1', undefined, '3']])).toBe('| a | c |\n| - | - |\n| 1 | 3 |');
  expect(table(['a'], [])).toBe('');
});

test('the link check finds a missing page, heading or picture', () => {
  const pages = new Map([
    [
      'README.md',
      '# Top\n\n[a](tools/a.md#part-1) [b](tools/b.md) [c](#nowhere) ![d](d.svg) ![e](e.svg) [f](https://example.com/x)',
    ],
    ['tools/a.md', '## Part\n\n## Part\n\n[up](../README.md#top) [down](README.md)'],
  ]);
  expect(brokenLinks(pages, ['d.svg'])).toEqual([
    { page: 'README.md', url: 'tools/b.md' },
    { page: 'README.md', url: '#nowhere' },
    { page: 'README.md', url: 'e.svg' },
    { page: 'tools/a.md', url: 'README.md' },
  ]);
});
