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
