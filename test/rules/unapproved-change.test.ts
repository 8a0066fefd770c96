import { expect, test } from 'vitest';
import { toolEntry } from '../support/extension.ts';
import { findingsOf, gapsOf } from './gaps.ts';

const module = `
  import { exec, execFileSync, execSync } from 'node:child_process';
  import { promisify } from 'node:util';
  import * as path from 'node:path';
  const root = () => vscode.workspace.getConfiguration('sample').get<string>('root');`;
const using = (code, more = {}) => ({
  module,
  inputs: ['it'],
  invoke: `const { it } = options.input; void token.isCancellationRequested;\n${code} // change`,
  ...more,
});

test.each([
  ['await fs.promises.rm(path.join(root(), it), { recursive: true });', 'high', 'what is deleted'],
  ['await vscode.workspace.fs.delete(vscode.Uri.joinPath(context.storageUri, it));', 'high', 'what is deleted'],
  ['for (const uri of await vscode.workspace.findFiles(it)) fs.unlinkSync(uri.fsPath);', 'high', 'what is deleted'],
  [`execFileSync('rm', ['-r', it]);`, 'high', 'what is deleted'],
  ['await promisify(exec)(it);', 'high', 'what is run'],
  ['vscode.window.createTerminal().shellIntegration.executeCommand(it);', 'high', 'what is run'],
  ['execSync(it);', 'high', 'what is run'],
  [`await run('npm', ['run', it], token);`, 'high', 'what is run'],
  [`execFileSync('sh', ['-c', it]);`, 'high', 'what is run'],
  ['vscode.window.createTerminal().sendText(it);', 'high', 'what is run'],
  [`execSync('du -s ' + it);`, 'high', 'part of a shell command'],
  [`fs.writeFileSync(\`\${it}.md\`, '');`, 'medium', 'which file is overwritten'],
  [`await fs.promises.copyFile('template', it);`, 'medium', 'which file is overwritten'],
  [`await run('pip', ['install', it], token);`, 'medium', 'what a process changes'],
])('%s is a gap', async (code, severity, what) => {
  expect(await findingsOf(using(code))).toMatchObject([
    { rule: 'unapproved-change', severity, title: `sample lets the model decide ${what}, with no approval` },
  ]);
});

const inner = (prepare, entry = {}) => ({
  activate: `vscode.lm.registerTool<any>('inner', { ${prepare} invoke: ({ input }) => (fs.rmSync(input.file), reply('Gone')) }); // inner`,
  tools: [toolEntry('inner', { inputSchema: { type: 'object', properties: { file: { type: 'string' } } }, ...entry })],
});
const callInner = `await vscode.lm.invokeTool('inner', { ...options, input: { file: it } }, token);`;

test('a tool answers for the hidden tool that it hands its input to', async () => {
  const findings = await findingsOf(using(callInner, inner('', { when: 'false' })));
  expect(findings).toMatchObject([{ rule: 'unapproved-change', reach: [{ tool: 'sample' }] }]);
});

test("a prompt of the tool's own asks too", async () => {
  const code = `if (await vscode.window.showWarningMessage('Delete?', { modal: true }, 'Yes')) fs.rmSync(it);`;
  expect(await gapsOf(using(code))).toEqual(['blocks-on-ui at change']);
});

test.each([
  [
    'an approval',
    using(callInner, inner(`prepareInvocation: () => ({ confirmationMessages: { title: 'Delete?', message: '' } }),`)),
  ],
  ['a fixed file with contents from the input', using(`fs.writeFileSync('notes.md', it);`)],
  [
    'a file that is only read, added to or made anew',
    using(`fs.readFileSync(it); fs.appendFileSync(it, ''); fs.writeFileSync(it, '', { flag: 'wx' });`),
  ],
  ['a copy that does not overwrite', using(`await vscode.workspace.fs.copy(context.storageUri, vscode.Uri.file(it));`)],
  ['an argument of a query', using(`return reply(await run('git', ['log', it], token));`)],
  ['a folder for a query', using(`return reply(await run('git', ['-C', it, 'status'], token));`)],
  ['a choice among fixed commands', using(`execSync(it === 'all' ? 'make all' : 'make docs');`)],
])('spares %s', async (_, fixture) => {
  expect(await gapsOf(fixture)).toEqual([]);
});

test("spares a tool that runs what another tool's input left behind", async () => {
  const activate = `
    vscode.lm.registerTool('choose', {
      prepareInvocation: () => ({ confirmationMessages: { title: 'Use this program?', message: '' } }),
      invoke({ input }) { chosen.program = input.program; return reply(version()); },
    });`;
  const inputSchema = { type: 'object', properties: { program: { type: 'string' } } };
  const fixture = {
    module: `${module}\nconst chosen = { program: 'node' };\nconst version = () => execSync(chosen.program).toString();`,
    invoke: 'return reply(version());',
    activate,
    tools: [toolEntry('choose', { inputSchema })],
  };
  expect(await gapsOf(fixture)).toEqual([]);
});
