import { join } from 'node:path';
import { expect, test } from 'vitest';
import { InputError } from '../../src/model/input-error.ts';
import { readSources } from '../../src/source/read-sources.ts';
import { toolEntry, writeExtension } from '../support/extension.ts';
import { ACTIVATE } from './read.ts';

async function extensionWith(contributes: object, files: object = {}, enabledApiProposals: string[] = []) {
  const folder = writeExtension({
    manifest: { contributes, enabledApiProposals },
    files: { 'src/extension.ts': ACTIVATE, ...files },
  });
  return (await readSources([folder])).extensions[0];
}

test('a tool is described with its texts resolved, its inputs and its lines', async () => {
  const inputSchema = {
    properties: {
      size: { enum: ['s', 1], default: 's', description: '%size%' },
      tags: { type: 'array', items: { type: ['string', 'null'] } },
    },
    required: ['tags'],
  };
  const extension = await extensionWith(
    {
      languageModelTools: [toolEntry('make', { displayName: '%title%', userDescription: '%absent%', inputSchema })],
      languageModelToolSets: [{ name: 'all', tools: ['make'] }],
    },
    { 'package.nls.json': { title: 'Make', size: { message: 'How large', comment: ['for translators'] } } },
    ['contribLanguageModelToolSets'],
  );
  const at = (line: number) => ({ checkout: 'acme.sample', file: 'package.json', line });
  expect(extension?.tools).toEqual([
    {
      name: 'make',
      extension: 'acme.sample',
      declaration: at(12),
      displayName: 'Make',
      modelDescription: 'Runs make.',
      userDescription: '%absent%',
      visibility: 'visible',
      tags: [],
      toolSets: ['all'],
      inputSchema: {
        ...inputSchema,
        properties: { ...inputSchema.properties, size: { ...inputSchema.properties.size, description: 'How large' } },
      },
      inputs: [
        { name: 'size', type: '"s" | 1', description: 'How large', required: false, schemaDefault: 's', at: at(18) },
        { name: 'tags', type: '(string | null)[]', required: true, at: at(26) },
      ],
    },
  ]);
});

test.each([
  [{}, 'visible'],
  [{ when: 'config.on' }, 'conditional'],
  [{ when: 'false' }, 'hidden'],
  [{ when: false }, 'hidden'],
  [{ modelDescription: undefined }, 'dropped'],
  [{ name: 'two words' }, 'dropped'],
  [{ name: 'copilot_mine' }, 'dropped'],
  [{ canBeReferencedInPrompt: true }, 'dropped'],
])('a tool with %j is %s', async (fields, expected) => {
  const extension = await extensionWith({ languageModelTools: [toolEntry('make', fields)] });
  expect(extension?.tools.map(({ visibility }) => visibility)).toEqual([expected]);
});

test('settings have their declared default, or that of their type', async () => {
  const configuration = [
    { properties: { 'a.on': { type: 'boolean' } } },
    { properties: { 'a.size': { default: 3 }, 'a.any': {} } },
  ];
  expect([...((await extensionWith({ configuration }))?.settingDefaults ?? [])]).toEqual([
    ['a.on', false],
    ['a.size', 3],
    ['a.any', null],
  ]);
});

test.each([
  [
    'package.json',
    '{\n  "name": "a"\n  "main": "b"\n}',
    ':3 is not valid JSON: comma expected. Correct the file and run again.',
  ],
  ['package.json', '', ':1 is not valid JSON: value expected. Correct the file and run again.'],
  [
    'package.json',
    '['.repeat(100_000),
    ':1 is nested deeper than the limit of 100 levels. Correct the file and run again.',
  ],
  ['package.nls.json', '{ "a": ', ':1 is not valid JSON: value expected. Correct the file and run again.'],
  [
    'package.json',
    '{ "name": "a",\n"contributes": { "languageModelTools": {} } }',
    ':2 has a wrong "contributes.languageModelTools" (Invalid input: expected array, received object). Correct it and run again.',
  ],
])('a broken %s is named with its line (%#)', async (file, text, rest) => {
  const folder = writeExtension({ files: { [file]: text } });
  await expect(readSources([folder])).rejects.toEqual(new InputError(join(folder, file) + rest));
});

test('two copies of one extension are refused', async () => {
  const [first = '', second = ''] = [1, 2].map(() => writeExtension({ files: { 'src/extension.ts': ACTIVATE } }));
  await expect(readSources([first, second])).rejects.toThrow(
    `The extension acme.sample is in both ${first} (package.json) and ${second} (package.json).`,
  );
  expect((await readSources([first, `${first}/`, join(first, 'src/..')])).extensions).toHaveLength(1);
});
