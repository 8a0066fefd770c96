import { expect, test } from 'vitest';
import { toolEntry } from '../support/extension.ts';
import { findingsOf, gapsOf } from './gaps.ts';

test('an input that nothing reads is a gap', async () => {
  const findings = await findingsOf({ inputs: ['name', 'size'], invoke: 'return reply(options.input.name);' });
  expect(findings).toMatchObject([
    { rule: 'unused-input', title: 'sample ignores its input size', locations: ['package.json'] },
  ]);
});

test('an input that one state reads is a gap in the others', async () => {
  const findings = await findingsOf({
    inputs: ['size'],
    invoke: `if (vscode.workspace.getConfiguration('sample').get('remote')) return reply(options.input.size); // read`,
    profile: `
      formatVersion: 1
      states:
        remote: { title: Remote, settings: { sample.remote: true } }
        local: { title: Local, settings: { sample.remote: false } }`,
  });
  expect(findings).toMatchObject([
    { rule: 'unused-input', locations: ['package.json', 'read'], reach: [{ tool: 'sample', states: ['local'] }] },
  ]);
});

test.each([
  [
    'an input that is destructured',
    { inputs: ['name'], invoke: 'const { name } = options.input; return reply(name);' },
  ],
  ['an input that is used whole', { inputs: ['name'], invoke: 'return reply(JSON.stringify(options.input));' }],
  [
    'an input that is handed to another tool',
    {
      inputs: ['name'],
      invoke: `return vscode.lm.invokeTool('inner', options, token);`,
      activate: `vscode.lm.registerTool<any>('inner', { invoke: ({ input }) => reply(input.name) });`,
      tools: [toolEntry('inner', { inputSchema: { type: 'object', properties: { name: { type: 'string' } } } })],
    },
  ],
])('spares %s', async (_, fixture) => {
  expect(await gapsOf(fixture)).toEqual([]);
});
