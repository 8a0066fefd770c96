import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { toolflow } from '../support/cli.ts';
import { tempFolder } from '../support/extension.ts';
import { brokenWikiLinks } from '../support/wiki.ts';
import { pages, setUp } from './pages.ts';

test('every page of the example reaches the wiki, and every link there resolves', async () => {
  const { wiki, publish } = await setUp();
  const out = tempFolder();
  await toolflow(['map', '--out', out]);
  expect((await publish(out)).code).toBe(0);
  const written = JSON.parse(readFileSync(join(out, '.toolflow.json'), 'utf8')).files;
  const isPage = (file: string) => file.endsWith('.md') && file !== 'Home.md';
  expect(wiki.files().filter(isPage)).toHaveLength(written.filter(isPage).length);
  expect(brokenWikiLinks(wiki.path)).toEqual([]);
});

test('the check of links sees a missing page, picture and heading, and a link that keeps its .md', async () => {
  const { wiki, publish } = await setUp({
    'Home.md': '[a](Gone) ![b](b.png) [c](Agent-tools#none) [d](Agent-tools.md)\n',
  });
  await publish(pages());
  expect(brokenWikiLinks(wiki.path)).toEqual(
    ['Gone', 'b.png', 'Agent-tools#none', 'Agent-tools.md'].map((url) => `Home: ${url}`),
  );
});
