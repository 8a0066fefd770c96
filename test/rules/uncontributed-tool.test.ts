import { expect, test } from 'vitest';
import { toolEntry } from '../support/extension.ts';
import { findingsOf, gapsOf } from './gaps.ts';

const activate = `vscode.lm.registerTool('other', { invoke: () => reply('Other') }); // register`;

test('a tool without an entry is a gap', async () => {
  expect(await findingsOf({ activate })).toMatchObject([
    { rule: 'uncontributed-tool', title: 'other is registered but not contributed', locations: ['register'] },
  ]);
});

test('so is one whose entry VS Code drops', async () => {
  expect(await findingsOf({ activate, tools: [{ name: 'other' }] })).toMatchObject([
    { rule: 'uncontributed-tool', locations: ['register', 'package.json'] },
  ]);
});

test.each([
  ['a tool with an entry', { activate, tools: [toolEntry('other')] }],
  [
    'a tool that is defined in the code',
    {
      activate: `vscode.lm.registerToolDefinition({ name: 'other', description: 'Other' }, { invoke: () => reply('Other') });`,
    },
  ],
])('spares %s', async (_, fixture) => {
  expect(await gapsOf(fixture)).toEqual([]);
});
