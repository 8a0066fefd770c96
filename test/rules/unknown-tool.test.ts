import { expect, test } from 'vitest';
import { toolEntry } from '../support/extension.ts';
import { findingsOf, gapsOf } from './gaps.ts';

const calling = (name) => ({
  module: `class InnerTool { invoke() { return reply('Inner'); } }`,
  activate: `vscode.lm.registerTool('inner_tool', new InnerTool());`,
  tools: [toolEntry('inner_tool')],
  invoke: `await vscode.lm.invokeTool(${name}, options, token); // call`,
});

test.each([
  ["a class's name", 'InnerTool.name'],
  ['a misspelt name', "'iner_tool'"],
])('%s is a gap, with the name that was meant', async (_, name) => {
  const findings = await findingsOf(calling(name));
  expect(findings).toMatchObject([{ rule: 'unknown-tool', severity: 'high', locations: ['call'] }]);
  expect(findings[0].experience).toContain('Probably inner_tool was meant.');
});

test('a name that another extension may provide is a lesser gap', async () => {
  expect(await findingsOf(calling("'search_web'"))).toMatchObject([{ rule: 'unknown-tool', severity: 'low' }]);
});

test.each([
  ['a tool of VS Code', calling("'vscode_editFile_internal'")],
  ['a tool that exists', calling("'inner_tool'")],
  ['a name that is computed', calling(`fs.readFileSync('name', 'utf8')`)],
])('spares %s', async (_, fixture) => {
  expect(await gapsOf(fixture)).toEqual([]);
});
