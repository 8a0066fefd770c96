import { expect, test } from 'vitest';
import { toolEntry } from '../support/extension.ts';
import { findingsOf, gapsOf } from './gaps.ts';

const calling = (name, options) => ({
  invoke: `await vscode.lm.invokeTool('${name}', ${options}, token); // call`,
  activate: `
    vscode.lm.registerTool('asks', {
      prepareInvocation: () => ({ confirmationMessages: { title: 'Go on?', message: '' } }), // approval
      invoke: () => reply('Done'),
    });
    vscode.lm.registerTool('relays', { invoke: (given, own) => vscode.lm.invokeTool('asks', given, own) });
    vscode.lm.registerTool('silent', { invoke: () => reply('Done') });`,
  tools: ['asks', 'relays', 'silent'].map((tool) => toolEntry(tool)),
});

test.each([
  ['no token', calling('asks', '{ input: {} }')],
  ['an undefined token', calling('asks', '{ input: {}, toolInvocationToken: undefined }')],
  ['no token for a tool in between', calling('relays', '{ input: {} }')],
])('%s is a gap, at the call that leaves the chat', async (_, fixture) => {
  expect(await findingsOf(fixture)).toMatchObject([
    { rule: 'approval-outside-chat', severity: 'high', locations: ['call', 'approval'], reach: [{ tool: 'sample' }] },
  ]);
});

test.each([
  ['the token', calling('asks', '{ input: {}, toolInvocationToken: options.toolInvocationToken }')],
  ['options that are spread', calling('relays', '{ ...options, input: {} }')],
  ['a tool that does not ask', calling('silent', '{ input: {} }')],
])('spares %s', async (_, fixture) => {
  expect(await gapsOf(fixture)).toEqual([]);
});
