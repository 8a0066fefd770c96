import { expect, test } from 'vitest';
import { toolEntry } from '../support/extension.ts';
import { findingsOf, gapsOf } from './gaps.ts';

test.each([
  ['offered to the agent', {}, 'high'],
  ['hidden', { when: 'false' }, 'low'],
])('an entry without an implementation that is %s is a gap', async (_, fields, severity) => {
  expect(await findingsOf({ tools: [toolEntry('ghost', fields)] })).toMatchObject([
    {
      rule: 'unregistered-tool',
      severity,
      locations: ['package.json'],
      reach: [{ tool: 'ghost', states: ['default'] }],
    },
  ]);
});

const registering = (name) => ({
  tools: [toolEntry('other')],
  activate: `vscode.lm.registerTool(${name}, { invoke: () => reply('Other') });`,
});

test.each([
  ['a tool that is registered', registering("'other'")],
  ['a tool that may be registered under a computed name', registering(`fs.readFileSync('name', 'utf8')`)],
])('spares %s', async (_, fixture) => {
  expect(await gapsOf(fixture)).toEqual([]);
});

const preview = `vscode.workspace.getConfiguration('sample').get('preview')`;
const register = `vscode.lm.registerTool('extra', { invoke: () => reply('Done') });`;
const gated = (activate, entry = {}) => ({
  activate,
  tools: [toolEntry('extra', entry)],
  settings: { 'sample.preview': false },
});

test.each([
  ['inside a test', gated(`if (${preview}) ${register} // test`), 'high'],
  ['after an early return', gated(`if (!${preview}) return; // test\n${register}`), 'high'],
  ['in a helper', gated(`const add = () => { ${register} };\nif (${preview} === true) add(); // test`), 'high'],
  [
    'with a "when" on something else',
    gated(`if (${preview}) ${register} // test`, { when: 'config.sample.other && !isWeb' }),
    'high',
  ],
  ['that the default passes', gated(`if (!${preview}) ${register} // test`), 'medium'],
])('a registration under a setting, %s, is a gap', async (_, fixture, severity) => {
  expect(await findingsOf(fixture)).toMatchObject([
    { rule: 'unregistered-tool', severity, locations: ['package.json', 'test'] },
  ]);
});

test('a state that fixes the setting shows where the tool is missing', async () => {
  const profile = `
    formatVersion: 1
    states:
      preview: { title: Preview, settings: { sample.preview: true } }
      stable: { title: Stable, settings: { sample.preview: false } }`;
  expect(await findingsOf({ ...gated(`if (${preview}) ${register}`), profile })).toMatchObject([
    { rule: 'unregistered-tool', reach: [{ tool: 'extra', states: ['stable'] }] },
  ]);
});

test.each([
  ['a matching "when"', gated(`if (${preview}) ${register}`, { when: 'config.sample.preview == true' })],
  ["a context key of the extension's own", gated(`if (${preview}) ${register}`, { when: 'sample.isPreview' })],
  ['a registration on each side', gated(`if (${preview}) ${register}\nelse ${register}`)],
  ['a test that decides something else', gated(`if (${preview}) console.log('Preview');\n${register}`)],
])('spares %s', async (_, fixture) => {
  expect(await gapsOf(fixture)).toEqual([]);
});
