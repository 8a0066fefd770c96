import fc from 'fast-check';
import { toString as textOf } from 'mdast-util-to-string';
import { remark } from 'remark';
import remarkGfm from 'remark-gfm';
import { visit } from 'unist-util-visit';
import { expect, test } from 'vitest';
import { code, line, list } from '../../src/compare/phrases.ts';

const PIECES = [
  ...'*_[]()<>!#|\\~&`$@:.- \n1a',
  'https://a.b',
  'www.a.b',
  '<img src=x>',
  '&amp;',
  'a@b.cd',
  '```',
  ':tada:',
];
const text = fc.string({ unit: fc.constantFrom(...PIECES), maxLength: 8 });
const letters = (value: string) => value.replace(/[`\s]/g, '');

test('any text stays text, and pings nobody', () => {
  fc.assert(
    fc.property(text, text, (prose, name) => {
      const markdown = list([{ text: line`${prose} in ${code(`x${name}`)} here` }]);
      const tree = remark().use(remarkGfm).parse(markdown);
      const types = new Set<string>();
      visit(tree, (node) => {
        types.add(node.type);
        if (node.type === 'text') expect(node.value).not.toMatch(/@\w|#\d|:tada:/);
      });
      expect([...types].sort()).toEqual(['inlineCode', 'list', 'listItem', 'paragraph', 'root', 'text']);
      expect(letters(textOf(tree))).toBe(letters(`${prose} in x${name} here`));
    }),
    { seed: 6, numRuns: 400 },
  );
});
