import { expect, test } from 'vitest';
import { traceFixture } from '../support/routes.ts';

const QUIET = '{ invoke: () => new vscode.LanguageModelToolResult([]) }';

async function inventory(fixture) {
  const { result } = await traceFixture({ invoke: '', ...fixture });
  const others = result.tools.filter(({ name }) => name !== 'sample');
  return [
    ...others.map(({ name, declaration, implementation, routes: [{ available, verdict }] }) => ({
      name,
      declared: declaration !== null,
      implemented: implementation !== null,
      verdict: available ? verdict : 'unavailable',
    })),
    ...result.dynamicTools.map(({ kind }) => kind),
  ];
}

test('a tool that is declared and never registered', async () => {
  expect(await inventory({ tools: ['planned'], top: `const planned = ${QUIET};` })).toEqual([
    { name: 'planned', declared: true, implemented: false, verdict: 'not-known' },
  ]);
});

test('a tool that is registered and not declared', async () => {
  expect(await inventory({ activate: `lm.registerTool('extra', ${QUIET});` })).toEqual([
    { name: 'extra', declared: false, implemented: true, verdict: 'never-waits' },
  ]);
});

test('a tool that is registered with its definition', async () => {
  const activate = `(lm as any).registerToolDefinition({ name: 'extra', description: 'More.' }, ${QUIET});`;
  expect(await inventory({ activate })).toEqual([
    { name: 'extra', declared: false, implemented: true, verdict: 'never-waits' },
  ]);
});

test.each([
  `for (const name of workspace.getConfiguration('sample').get<string[]>('tools', [])) lm.registerTool(name, ${QUIET});`,
  `const { tools } = (await (await fetch('https://example.invalid')).json()) as any;
  tools.forEach((tool: any) => lm.registerTool('remote_' + tool.id, ${QUIET}));`,
])('names that are known only at run time: %s', async (activate) => {
  expect(await inventory({ activate })).toEqual(['computed-name']);
});

test('an MCP provider is listed once', async () => {
  const manifest = { contributes: { mcpServerDefinitionProviders: [{ id: 'servers', label: 'Servers' }] } };
  const activate = "lm.registerMcpServerDefinitionProvider('servers', { provideMcpServerDefinitions: () => [] });";
  expect(await inventory({ manifest, activate })).toEqual(['mcp-provider']);
});

test("the registerTool of an MCP server's package is not VS Code's", async () => {
  const top = "import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';";
  expect(await inventory({ top, activate: `new McpServer({}).registerTool('remote', ${QUIET});` })).toEqual([]);
});

test('a tool that a package makes is not called quiet', async () => {
  const fixture = {
    tools: ['made'],
    top: "import { makeTool } from 'tool-kit';",
    activate: "lm.registerTool('made', makeTool());",
  };
  expect(await inventory(fixture)).toEqual([{ name: 'made', declared: true, implemented: true, verdict: 'not-known' }]);
});
