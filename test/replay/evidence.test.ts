import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { toString as textOf } from 'mdast-util-to-string';
import { visit } from 'unist-util-visit';
import { beforeAll, expect, test } from 'vitest';
import { loadMap } from '../../src/model/load.ts';
import type { ToolMap } from '../../src/model/map.ts';
import { claimOf, loadRecording } from '../../src/model/replay.ts';
import { renderMap } from '../../src/pipeline/render-map.ts';
import { wikiFiles } from '../../src/publish/wiki-files.ts';
import { markdown } from '../../src/report/markdown.ts';
import { sightingsOf } from '../../src/report/sightings.ts';
import { shown, usePages } from '../site/review-page.ts';
import { describeWithBrowser } from '../support/browser.ts';
import { exampleMap } from '../support/example.ts';
import { readFiles, tempFolder, writeFiles } from '../support/extension.ts';

const PICTURE = readFileSync('docs/images/diagram.png');
const REPLY = 'Done ```\n<script>alert(1)</script> [a](https://example.com)';
const TITLE = '<b>Which</b> *server*?';

let map: ToolMap;
let pages: string;
let gap: string;

function savedReplay(changes = {}, runChanges = {}) {
  const run = {
    ...{ scenario: 'create', tool: 'prepare_database', state: 'containers', input: {} },
    ...{ status: 'agrees', agrees: true, held: true, followsStory: true, gaps: [gap] },
    ...{ approvals: [], contradictions: [], checks: [], notes: [] },
    prompts: [{ kind: 'quick-pick', title: TITLE, texts: [TITLE], choices: [], held: true }],
    ending: { kind: 'result', text: REPLY },
    screenshot: 'screenshots/hang.png',
    claim: claimOf(map.narrative.scenarios[0].current[0].route),
    ...runChanges,
  };
  const replay = {
    formatVersion: 1,
    vscode: '1.114.0',
    checkouts: map.checkouts,
    extensions: [],
    runs: [run],
    skipped: [],
    ...changes,
  };
  return writeFiles(tempFolder(), { 'replay.json': replay, 'screenshots/hang.png': PICTURE });
}

async function rendered(replay: string) {
  const out = tempFolder();
  await renderMap(map, out, { replay });
  return out;
}

beforeAll(async () => {
  map = await exampleMap();
  gap = map.findings[0].id;
  pages = await rendered(savedReplay());
});

test.each([
  ['scenarios/create.md', '../seen/hang.png'],
  ['gaps.md', 'seen/hang.png'],
])('%s has the version, the reply and the screenshot, with the real texts as text', (page, picture) => {
  const found = [];
  visit(markdown.parse(readFileSync(join(pages, page), 'utf8')), (node) => {
    if (node.type === 'paragraph' && textOf(node).startsWith('Seen in')) found.push(textOf(node));
    if (node.type === 'code' && node.lang === 'text') found.push(node.value);
    if (node.type === 'image') found.push(node.url);
  });
  expect(found).toEqual([
    `Seen in VS Code 1.114.0 (With containers). The call was held by the quick pick "${TITLE}", until that was dismissed. Its reply:`,
    REPLY,
    picture,
  ]);
});

test('the wiki gets the page and the screenshot', () => {
  const files = wikiFiles(pages, 'Tools');
  expect(files.get('Tools/seen/hang.png')).toEqual(PICTURE);
  expect(String(files.get('Tools-gaps.md'))).toContain('(Tools/seen/hang.png)');
  expect(String(files.get('Tools.md'))).toContain(
    '1 scenario and 1 gap were [seen in a real VS Code 1.114.0](Tools-seen)',
  );
});

test('the saved map keeps the evidence', async () => {
  const again = tempFolder();
  await renderMap(loadMap(pages), again);
  expect(readFiles(again)).toEqual(readFiles(pages));
});

test('a replay of other commits, or of a call of which the map now says otherwise, is old', async () => {
  const ofOtherCommits = savedReplay({ checkouts: [{ id: 'a', commit: 'f'.repeat(40), dirty: false }] });
  const isOld = (folder: string) => sightingsOf(map, loadRecording(folder)).map(({ old }) => old);
  expect([savedReplay(), ofOtherCommits, savedReplay({}, { claim: '0' })].flatMap(isOld)).toEqual([false, true, true]);
  const written = readFiles(await rendered(ofOtherCommits));
  expect(written['scenarios/create.md']).toContain('**⚠ Old replay, of other code: seen in VS Code 1.114.0');
  expect(written['README.md']).toMatch(/0 scenarios and 0 gaps were .* \*\*⚠ 1 run is old/);
});

test('a replay that is missing, newer, or names a file outside its folder is refused', () => {
  expect(() => loadRecording(tempFolder())).toThrow('There is no replay at');
  expect(() => loadRecording(savedReplay({ formatVersion: 2 }))).toThrow('is in a newer format');
  expect(() => loadRecording(savedReplay({}, { screenshot: '../map.png' }))).toThrow('at runs.0.screenshot');
  expect(() => loadRecording(savedReplay({}, { screenshot: 'screenshots/gone.png' }))).toThrow('is missing');
});

describeWithBrowser('evidence on the review page', (browser) => {
  const open = usePages(browser);
  const address = (fragment: string) => `${pathToFileURL(join(pages, 'review.html'))}#${fragment}`;

  test('a scenario and a gap show the reply, and a screenshot that can be enlarged', async () => {
    for (const fragment of [
      'view=scenario&scenario=create&state=containers',
      `view=gaps&gap=${encodeURIComponent(gap)}`,
    ]) {
      const page = await open(address(fragment));
      await page.getByRole('heading', { name: 'Seen in VS Code 1.114.0' }).waitFor();
      expect(await page.locator('pre.reply').textContent()).toBe(REPLY);
      await page.locator('.screenshot > button').click();
      const picture = page.getByRole('dialog', { name: 'Screenshot' }).getByRole('img');
      expect(await picture.evaluate((image) => image.naturalWidth)).toBe(PICTURE.readUInt32BE(16));
    }
  });

  test('only the state that was replayed is marked', async () => {
    const page = await open(address('view=scenarios'));
    await shown(page, '.cell:has(.badge:text-is("Seen")) .unseen').toEqual(['Create a database, With containers:']);
  });
});
