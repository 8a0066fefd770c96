import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { serializeMap } from '../../src/model/serialize.ts';
import { buildMap } from '../../src/pipeline/build-map.ts';
import { describeWithBrowser } from '../support/browser.ts';
import { exampleMap } from '../support/example.ts';
import { toolEntry, writeExtension } from '../support/extension.ts';
import { shown, textsOf, usePages, visit, writePage } from './review-page.ts';

const bytesOf = (url) => readFileSync(fileURLToPath(url));

test('a saved map gives the same page as a fresh one', async () => {
  const map = await exampleMap();
  expect(bytesOf(writePage(JSON.parse(serializeMap(map)))).equals(bytesOf(writePage(map)))).toBe(true);
});

const MARKUP = `</script><!-- <script>console.log(1)</script><img src=x onerror=console.log(2)> &amp; A->>B: #35; $& end`;

const extensionWith = (text) =>
  writeExtension({
    manifest: {
      displayName: text,
      contributes: { languageModelTools: [toolEntry('ask', { modelDescription: text }), toolEntry('forgotten')] },
    },
    files: {
      'src/extension.ts': `import * as vscode from 'vscode';
export function activate() {
  vscode.lm.registerTool('ask', {
    async invoke() {
      // ${text}
      await vscode.window.showInputBox({ prompt: '</script><b>Name?</b>' });
      return new vscode.LanguageModelToolResult([new vscode.LanguageModelTextPart('Done')]);
    },
  });
}
`,
    },
  });

describeWithBrowser('the review page as a file', (browser) => {
  const open = usePages(browser);

  test('auto-approval leaves the approval of a nested call with no invocation token', async () => {
    const asks = "prepareInvocation: () => ({ confirmationMessages: { title: 'Go on?', message: '' } })";
    const folder = writeExtension({
      manifest: { contributes: { languageModelTools: [toolEntry('outer'), toolEntry('inner')] } },
      files: {
        'src/extension.ts': `import * as vscode from 'vscode';
export function activate() {
  vscode.lm.registerTool('outer', { ${asks}, invoke: () => vscode.lm.invokeTool('inner', { input: {} }) });
  vscode.lm.registerTool('inner', { ${asks}, invoke: () => new vscode.LanguageModelToolResult([]) });
}`,
      },
    });
    const page = await open(writePage(await buildMap([folder])));
    await visit(page, 'auto=on');
    await shown(page, '.counts .asked').toEqual(['1 approval remains', '1 approval skipped']);
    await visit(page, 'view=tool&tool=outer&auto=on');
    await shown(page, '.step.approval .badge').toEqual(['Chat approval: goes away', 'Modal approval: remains']);
    await shown(page, 'h3:has-text("Auto-approval")').toEqual([
      'Auto-approval removes 1 Chat approval',
      'Auto-approval leaves 1 modal approval',
      'Auto-approval',
    ]);
  });

  test('markup from a repository stays text', async () => {
    const page = await open(writePage(await buildMap([extensionWith(MARKUP)])));
    expect(await page.title()).toBe(`Tools · Agent tools of ${MARKUP}`);
    await shown(page, '.gist').toEqual([MARKUP, 'Runs forgotten.']);
    await page.locator('.cell').first().click();
    await shown(page, '.lanes li').toEqual(['User', 'Agent', 'Chat host', MARKUP]);
    await page.locator('.waits .pick').click();
    await shown(page, '.details h2').toEqual(['Input box “</script><b>Name?</b>”']);
    expect(await textsOf(page, '.line code')).toContain(`// ${MARKUP}`);
    await visit(page, `view=search&q=${encodeURIComponent('<img src=x')}`);
    await shown(page, '.hits .gist').toEqual([MARKUP]);
    expect(await page.locator('img, body > script').count()).toBe(2);
  });

  test('a map with no profile has no empty views and no switches with one choice', async () => {
    const page = await open(writePage(await buildMap([extensionWith('Asks')])));
    await shown(page, '.top nav a').toEqual(['Tools', 'Scenarios', 'Gaps', 'Limits']);
    await shown(page, 'main h2').toEqual(['Worst gaps']);
    await shown(page, '.cell').toEqual(['ask: Waits 1 prompt', 'forgotten: No implementation found']);
    await page.locator('.cell').last().click();
    await shown(page, '.step .text').toEqual(['Call forgotten', 'No implementation was found']);
    await shown(page, '.choices').toEqual([]);
    await visit(page, 'view=gaps');
    await shown(page, '.filter label').toEqual(['Tool', 'Rule']);
  });

  test('a map with no tools says so', async () => {
    const folder = writeExtension({ files: { 'src/extension.ts': 'export function activate() {}' } });
    const page = await open(writePage(await buildMap([folder])));
    await shown(page, 'h1').toEqual(['No agent tool is contributed or registered by name.']);
    await shown(page, 'table').toEqual([]);
  });

  test('a page that would be too large keeps its prompts and says what it left out', async () => {
    const map = await exampleMap();
    const [whole, small] = [writePage(map), writePage(map, 0)];
    expect(bytesOf(small).length).toBeLessThan(bytesOf(whole).length);
    const [before, after] = [await open(whole), await open(small)];
    expect(await textsOf(after, '.cell')).toEqual(await textsOf(before, '.cell'));
    await visit(after, 'view=limits');
    expect((await textsOf(after, '.points li')).at(-1)).toBe(
      'To stay small, this page leaves out the lists of effects that no person must answer and source lines. They are in map.json.',
    );
  });
});
