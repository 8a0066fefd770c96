import { join } from 'node:path';
import { Ajv } from 'ajv';
import { expect, test } from 'vitest';
import { packagePath } from '../../src/model/package-root.ts';
import { buildMap } from '../../src/pipeline/build-map.ts';
import { loadProfile } from '../../src/profile/load.ts';
import { evaluationKit } from '../../src/report/evaluation-kit.ts';
import { tempFolder, toolEntry, writeExtension, writeFiles } from '../support/extension.ts';

const inputSchema = { type: 'object', properties: { name: { type: 'string' } } };
const offered = (name: string, fields = {}) =>
  toolEntry(name, { canBeReferencedInPrompt: true, toolReferenceName: name, ...fields });

const PROFILE = {
  formatVersion: 1,
  states: { on: { title: 'On' }, off: { title: 'Off' } },
  scenarios: { paint: { title: 'Paint', story: 'It paints.', tool: 'paint' } },
  workspaces: { always: { files: { a: '1' } }, wall: { files: { b: '2' }, commands: ['ls'] } },
  replays: { paint: [{ states: ['on'], workspaces: ['wall'] }] },
  proposal: {
    summary: 'Split it.',
    contracts: [{ owner: 'host', why: 'Cheap.', entry: toolEntry('mix'), result: { type: 'object' } }],
    shapes: [
      {
        ...{ name: 'Two steps', description: 'Mix first.', tradeOff: 'Slower.' },
        tools: [{ today: 'paint' }, { contract: 'mix', states: ['on'] }],
      },
    ],
    tasks: [
      {
        ...{
          scenario: 'paint',
          request: 'Paint it.',
          passes: 'It is painted.',
          checks: [{ text: 'Done.', file: 'c' }],
        },
        variants: { plain: {}, red: { request: 'Paint it red.', states: ['on'], workspaces: [] } },
      },
    ],
  },
};

const profileFile = (profile: object) => join(writeFiles(tempFolder(), { 'p.yaml': profile }), 'p.yaml');

test('the kit has the tools of each shape in each state, and a task for each variant', async () => {
  const extension = writeExtension({
    manifest: {
      contributes: { languageModelTools: [offered('paint', { inputSchema }), offered('hidden', { when: 'false' })] },
    },
    files: {
      'src/extension.ts': `import { lm } from 'vscode';
        export function activate() { for (const name of ['paint', 'hidden']) lm.registerTool(name, { invoke() {} }); }`,
    },
  });
  const kit = evaluationKit(await buildMap([extension], { profile: profileFile(PROFILE) }));
  const read = (path: string) => JSON.parse(kit.get(`evaluation/${path}`));
  const { shapes } = read('shapes.json');
  expect(
    shapes.map(({ name, toolSets }) => [name, ...toolSets.map(({ states, tools }) => `${states}: ${tools}`)]),
  ).toEqual([
    ['Today', 'on,off: paint'],
    ['Two steps', 'on: paint,mix', 'off: paint'],
  ]);
  expect(read(shapes[0].toolSets[0].files.openai)).toEqual([
    { type: 'function', function: { name: 'paint', description: 'Runs paint.', parameters: inputSchema } },
  ]);
  expect(read(shapes[1].toolSets[0].files.anthropic)).toEqual([
    { name: 'paint', description: 'Runs paint.', input_schema: inputSchema },
    { name: 'mix', description: 'Runs mix.', input_schema: { type: 'object', properties: {} } },
  ]);
  expect(
    read('tasks.json').tasks.map(({ id, request, workspace, checks }) => [id, request, workspace, checks.length]),
  ).toEqual([
    ['paint-plain-on', 'Paint it.', { files: { a: '1', b: '2' }, commands: ['ls'] }, 1],
    ['paint-plain-off', 'Paint it.', { files: { a: '1' } }, 1],
    ['paint-red-on', 'Paint it red.', { files: { a: '1' } }, 1],
  ]);
});

test.each([
  [{ replays: { pint: [] } }, 'There is no scenario `pint`'],
  [{ replays: { paint: [{ workspaces: ['door'] }] } }, 'There is no workspace `door`'],
  [{ workspaces: { wall: { files: { '../a': '' } } } }, 'stays inside it'],
  [{ proposal: { ...PROFILE.proposal, contracts: [] } }, 'There is no contract `mix`'],
])('a profile with %j is refused', (changes, message) => {
  expect(() => loadProfile(profileFile({ ...PROFILE, ...changes }))).toThrow(message);
});

test('every shape of the bundled Python profile has tools, and every task has checks', () => {
  const { shapes, tasks } = loadProfile(packagePath('profiles/python.yaml')).content.proposal;
  expect(shapes.map(({ tools }) => tools.length > 0)).toEqual([true, true, true, true, true]);
  for (const tool of shapes.flatMap(({ tools }) => tools))
    if ('entry' in tool) new Ajv().compile(tool.entry.inputSchema);
  const unchecked = tasks.filter(
    ({ checks, variants }) => [checks, ...Object.values(variants).map((each) => each.checks)].flat().length === 0,
  );
  expect(unchecked).toEqual([]);
});
