import { expect, test } from 'vitest';
import { findingsOf, gapsOf } from './gaps.ts';

const running = (id) => ({
  activate: `vscode.commands.registerCommand('sample.refresh', () => {});`,
  invoke: `await vscode.commands.executeCommand(${id}); // run`,
});

test.each([
  ['sample.reload', 'high'],
  ['elsewhere.reload', 'low'],
])('%s is a gap of %s severity', async (id, severity) => {
  expect(await findingsOf(running(`'${id}'`))).toMatchObject([
    { rule: 'unknown-command', severity, locations: ['run'] },
  ]);
});

test.each([
  ['a command that is registered', running("'sample.refresh'")],
  ['a command of VS Code', running("'workbench.action.closePanel'")],
  ['an id that is computed', running(`fs.readFileSync('id', 'utf8')`)],
])('spares %s', async (_, fixture) => {
  expect(await gapsOf(fixture)).toEqual([]);
});
