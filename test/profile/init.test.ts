import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { buildMap } from '../../src/pipeline/build-map.ts';
import { buildStarter } from '../../src/pipeline/build-starter.ts';
import { loadProfile } from '../../src/profile/load.ts';
import { toolflow } from '../support/cli.ts';
import { exampleFolders } from '../support/example.ts';
import { tempFolder, toolEntry, writeExtension, writeFiles } from '../support/extension.ts';

/** An extension whose one tool runs `body`. */
function shop(body: string, manifest: object = {}) {
  const defaults = { confirm: false, log: false, loud: false, unused: false, mode: 'fast' };
  const properties = Object.entries(defaults).map(([key, value]) => [`shop.${key}`, { default: value }]);
  const contributes = {
    languageModelTools: [toolEntry('buy')],
    configuration: { properties: Object.fromEntries(properties) },
  };
  const source = `\
import * as vscode from 'vscode';
export function activate() {
  if (vscode.workspace.getConfiguration('shop').get('unused')) console.log('Started');
  vscode.lm.registerTool('buy', {
    async invoke() {
      const config = vscode.workspace.getConfiguration('shop');
      ${body}
      return new vscode.LanguageModelToolResult([]);
    },
  });
}`;
  return writeExtension({ manifest: { contributes, ...manifest }, files: { 'src/extension.ts': source } });
}

const load = (text: string) => loadProfile(join(writeFiles(tempFolder(), { 'p.yaml': text }), 'p.yaml')).content;

test('init writes a profile that maps the example in the states that it branches on', async () => {
  const cwd = tempFolder();
  expect((await toolflow(['init', ...exampleFolders], { cwd })).code).toBe(0);
  const profile = join(cwd, 'toolflow.yaml');
  const { states, problems } = await buildMap(exampleFolders, { profile });
  expect(problems).toEqual([]);
  expect(
    Object.fromEntries(states.map(({ id, settings, extensions }) => [id, { ...settings, ...extensions }])),
  ).toEqual({
    'use-containers-on': { 'databases.useContainers': true },
    'use-containers-off': { 'databases.useContainers': false },
    'containers-present': { 'example.containers': 'present' },
    'containers-absent': { 'example.containers': 'absent' },
  });
  const [, schema = ''] = /\$schema=(.*)/.exec(readFileSync(profile, 'utf8')) ?? [];
  expect(existsSync(join(cwd, schema))).toBe(true);
});

test('a switch that changes prompts comes first, and those that are left over are comments', async () => {
  const starter = await buildStarter([
    shop(`if (config.get('log')) await vscode.commands.executeCommand('workbench.action.output.toggleOutput');
      if (config.get('loud')) void vscode.window.showInformationMessage('Bought');
      if (config.get('mode') === 'slow') void vscode.window.showInformationMessage('Slowly');
      if (config.get('confirm')) await vscode.window.showInputBox();`),
  ]);
  expect(Object.keys(load(starter).states)).toEqual(['confirm-on', 'confirm-off', 'log-on', 'log-off']);
  expect(starter).toMatchSnapshot();
});

test('the starter is valid where nothing branches, and where only comments can be suggested', async () => {
  for (const body of ['', `if (config.get('mode') === 'slow') await vscode.window.showInputBox();`]) {
    expect(load(await buildStarter([shop(body)])).states).toEqual({});
  }
});

test('names and text from the extension stay data', async () => {
  const displayName = 'Shop: "best"\nlessons: [x]';
  const { extensions, lessons } = load(await buildStarter([shop('', { name: 'host', displayName })]));
  expect([extensions, lessons]).toEqual([{ 'host-2': { id: 'acme.host', title: displayName } }, []]);
});

test('init overwrites nothing, and writes nothing for a bad checkout', async () => {
  const cwd = writeFiles(tempFolder(), { 'toolflow.yaml': 'mine' });
  expect(await toolflow(['init', ...exampleFolders], { cwd })).toMatchObject({
    code: 2,
    stderr: 'error: toolflow.yaml already exists. Remove it, or name another file with --out.\n',
  });
  expect((await toolflow(['init', 'nowhere', '--out', 'new/p.yaml'], { cwd })).code).toBe(2);
  expect([readdirSync(cwd), readFileSync(join(cwd, 'toolflow.yaml'), 'utf8')]).toEqual([['toolflow.yaml'], 'mine']);
});
