import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { checkMap } from '../../src/compare/check/check-map.ts';
import { buildMap } from '../../src/pipeline/build-map.ts';
import { renderMap } from '../../src/pipeline/render-map.ts';
import { tempFolder, toolEntry, writeExtension } from '../support/extension.ts';

const source = `
  import * as fs from 'node:fs';
  import * as vscode from 'vscode';
  const reply = (text: string) => new vscode.LanguageModelToolResult([new vscode.LanguageModelTextPart(text)]);
  const askName = () => vscode.window.showInputBox({ prompt: 'Which name?' });
  export function activate() {
    vscode.lm.registerTool('read', { invoke() { try { return reply(fs.readFileSync('a')); } catch { return reply('Reading failed.'); } } });
    vscode.lm.registerTool('list', { invoke() { try { return reply(fs.readdirSync('.')); } catch { return reply('Listing failed.'); } } });
    vscode.lm.registerTool('find', { invoke() { try { return reply(fs.readdirSync('.')); } catch { return reply('No matches.'); } } });
    vscode.lm.registerTool('greet', { invoke: async () => reply(await askName()) });
  }`;

async function mapWith(gaps: string) {
  const folder = writeExtension({
    manifest: { contributes: { languageModelTools: ['read', 'list', 'find', 'greet'].map((name) => toolEntry(name)) } },
    files: { 'src/extension.ts': source, 'profile.yaml': `formatVersion: 1\nderivedGaps: { ${gaps} }` },
  });
  return buildMap([folder], { profile: join(folder, 'profile.yaml') });
}

const ACCEPTED = 'name: { rule: blocks-on-ui, at: askName, accepted: Only a person knows it. }';

test('the pages give stated failures one entry, and an accepted finding its reason, last', async () => {
  const [map, out] = [await mapWith(ACCEPTED), tempFolder()];
  expect(map.findings.map(({ severity, reach, accepted }) => [severity, reach[0].tool, accepted])).toEqual([
    ['medium', 'find', undefined],
    ['low', 'read', undefined],
    ['low', 'list', undefined],
    ['high', 'greet', 'Only a person knows it.'],
  ]);
  await renderMap(map, out);
  const page = readFileSync(join(out, 'gaps.md'), 'utf8');
  expect(page).toContain('2 handlers return an error as a result that says so');
  expect(page).not.toContain('An error in read');
  expect(page).toContain('comes back as “No matches.”');
  expect(page).toContain('The profile accepts this: Only a person knows it.');
});

test('an acceptance that fits several findings accepts none, and says so', async () => {
  const { findings, problems } = await mapWith('all: { rule: failure-as-result, accepted: It is our style. }');
  expect(findings.filter(({ accepted }) => accepted)).toEqual([]);
  expect(problems).toMatchObject([{ message: expect.stringContaining('the acceptance of `all` fits 3 findings') }]);
});

test('check does not count an accepted finding as new', async () => {
  const [accepted, plain] = [await mapWith(ACCEPTED), await mapWith('')];
  const baseline = join(tempFolder(), 'baseline.json');
  const before = { ...plain, tools: plain.tools.slice(0, 3), findings: plain.findings.slice(1) };
  checkMap(before, { baseline, update: true });
  expect([plain, accepted].map((map) => checkMap(map, { baseline }).passed)).toEqual([false, true]);
});

test("SARIF gives the profile's reason for a finding that the baseline lacks", async () => {
  const [map, folder] = [await mapWith(ACCEPTED), tempFolder()];
  const [baseline, sarif] = [join(folder, 'baseline.json'), join(folder, 'results.sarif')];
  checkMap({ ...map, tools: map.tools.slice(0, 3), findings: map.findings.slice(0, 3) }, { baseline, update: true });
  checkMap(map, { baseline, sarif });
  const { results } = JSON.parse(readFileSync(sarif, 'utf8')).runs[0];
  expect(results.at(-1).suppressions).toEqual([{ kind: 'external', justification: 'Only a person knows it.' }]);
});
