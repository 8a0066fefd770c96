import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { answer } from '../../src/cli/answer.ts';
import { buildMap } from '../../src/pipeline/build-map.ts';
import { renderMap } from '../../src/pipeline/render-map.ts';
import type { Focus } from '../../src/profile/focus.ts';
import { shopWith, writeProfile } from '../profile/support.ts';
import { toolflow } from '../support/cli.ts';
import { exampleFolders, exampleMap } from '../support/example.ts';
import { readFiles, tempFolder } from '../support/extension.ts';

const partial = (focus: Partial<Focus>) => buildMap(exampleFolders, {}, { withRoutes: false, ...focus });

test('one tool in one state has the verdict and the effects of the whole map, and nothing stale', async () => {
  const { tools, problems, narrative } = await partial({ tool: 'prepare_database', state: 'files' });
  const whole = (await exampleMap()).tools.find(({ name }) => name === 'prepare_database')?.routes[1];
  expect(tools.flatMap(({ routes }) => routes)).toMatchObject([{ verdict: whole?.verdict, effects: whole?.effects }]);
  expect([problems, narrative?.scenarios]).toEqual([[], []]);
});

test('a variant is traced without the scenarios, which are written for states', async () => {
  const { tools, problems, narrative } = await partial({ state: 'not-installed' });
  expect([tools.length, problems, narrative?.scenarios]).toEqual([4, [], []]);
});

test('an input shows in the answer', async () => {
  const focus = { tool: 'run_migration', input: { file: 'a.sql' }, withRoutes: false };
  expect(answer(await partial(focus), focus)).toContain('Applied a.sql.');
});

test.each([
  [{ tool: 'prepare' }, /There is no tool `prepare`. Use one of .*prepare_database/],
  [{ state: 'file' }, 'There is no state `file`. Use one of containers, files, not-installed.'],
  [
    { scenario: 'create', state: 'not-installed' },
    '`not-installed` is a variant, and has no scenarios. Use one of containers, files.',
  ],
  [{ scenario: 'make' }, 'There is no scenario `make`. Use one of create, failed-migration.'],
  [
    { tool: 'run_migration', input: { path: 'a' } },
    'There is no input of `run_migration` named `path`. Use one of file.',
  ],
])('%j is refused', async (focus, message) => {
  await expect(partial(focus)).rejects.toThrow(message);
});

test('a derived scenario cannot be traced alone, and the message says how to get one that can', async () => {
  const focus = { scenario: 'buy-success', withRoutes: false };
  await expect(buildMap([shopWith("return reply('Bought');")], {}, focus)).rejects.toThrow('"toolflow init" writes');
});

test('of many choices, the answer prints those that tell stories apart, and counts the rest', async () => {
  const minor = [...'abcde'].map((name) => `if (existsSync('${name}')) await run('${name}');`).join('\n');
  const shop = shopWith(`${minor}\nif (existsSync('old')) await ask('Replace?');\nreturn reply('Bought');`);
  const profile = writeProfile('scenarios: { s: { title: S, story: S, tool: buy, via: [] } }');
  const focus = { scenario: 's', withRoutes: false };
  const lines = answer(await buildMap([shop], { profile }, focus), focus).split('\n');
  expect(lines.slice(3, 6)).toEqual([
    '  What else had to hold:',
    "    `!existsSync('old')`; otherwise it can wait on a person  src/extension.ts:15",
    '    5 minor tests; with --out, the review page has all',
  ]);
});

test('a broken requirement names what is left of the prompts, and many errors are counted', async () => {
  const errors = [...'abcdefghijk']
    .map((name) => `if (existsSync('${name}')) throw new Error('No ${name}');`)
    .join(' ');
  const shop = shopWith(`if (input.interactive !== false) await ask('Which?');
    if (existsSync('old')) await ask('Replace?');
    ${errors} return reply('Bought');`);
  const profile = writeProfile('requirements: { quiet: { tool: buy, input: { interactive: false }, never: waits } }');
  const focus = { tool: 'buy', withRoutes: false };
  const [, told = ''] = answer(await buildMap([shop], { profile }, focus), focus).split('The agent is told:\n');
  expect(told.split('\n')).toEqual([
    '  Success “Bought”  src/extension.ts:4',
    ...[...'abcdefghi'].map((name) => `  Error “No ${name}”  src/extension.ts:12`),
    '  and 2 more',
    'The requirement quiet is broken in default: No call of `buy` with `{"interactive":false}` may wait on a person.',
    '  Such a call can await:',
    '    Input box “Replace?”  src/extension.ts:11',
  ]);
});

test('a scenario is printed, and nothing is written', async () => {
  const cwd = tempFolder();
  const { code, stdout } = await toolflow(['map', '--scenario', 'create', '--state', 'files'], { cwd });
  expect([code, stdout.split('\n')[0], readdirSync(cwd)]).toEqual([0, 'Scenario create (files): success, no wait', []]);
});

test('a partial map says so, and replaces no whole map, baseline or wiki', async () => {
  const [whole, part] = [tempFolder(), tempFolder()];
  const map = await partial({ scenario: 'create', withRoutes: true });
  await renderMap(await exampleMap(), whole);
  await renderMap(map, part);
  expect(readFiles(part)['README.md']).toContain('**This is a partial map.** Only `--scenario create` was traced.');
  await expect(renderMap(map, whole)).rejects.toThrow('holds a whole map');
  for (const args of [
    ['check', part, '--update', '--baseline', join(part, 'baseline.json')],
    ['publish', part, '--wiki', `file://${tempFolder()}/a.wiki.git`],
  ])
    expect(await toolflow(args)).toMatchObject({ code: 2, stderr: expect.stringContaining('holds a partial map') });
});
