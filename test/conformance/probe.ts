import { transformSync } from 'esbuild';
import { toolEntry, writeExtension } from '../support/extension.ts';

/** One tool, which is both mapped and run. */
export interface Probe {
  /** The row of the host's tables that it checks. */
  row: string;
  body: string;
  /** What the stage sets up before the call, outside the mapped code. */
  stage?: string;
  /** What a run shows. With `unmet`, the map names a condition that does not hold in this run. */
  expect: 'held' | 'quiet' | 'unmet';
  /** For a wait with no prompt: the command, with its arguments, that does what a person would. */
  act?: [string, ...unknown[]];
}

export const held = (row: string, body: string, stage?: string): Probe => ({ row, body, stage, expect: 'held' });
export const quiet = (row: string, body: string, stage?: string): Probe => ({ row, body, stage, expect: 'quiet' });
export const unmet = (row: string, body: string, stage?: string): Probe => ({ row, body, stage, expect: 'unmet' });

export const command = (id: string, args = '') => `await commands.executeCommand('${id}', ${args});`;

const PRELUDE = `import * as vscode from 'vscode';
import { authentication, commands, debug, env, languages, lm, tasks, Uri, window, workspace } from 'vscode';
const file = (name: string) => Uri.file(\`\${workspace.workspaceFolders![0].uri.fsPath}/\${name}\`);
const start = new vscode.Position(0, 0);
const range = new vscode.Range(0, 0, 0, 1);`;

export const toolName = (extension: string, index: number) => `${extension}_${index}`;

/** Writes an extension with one tool for each probe: the source that is mapped, and the same source as JavaScript. */
export function writeProbes(
  name: string,
  probes: Probe[],
  { activate = '', contributes = {}, around = (body) => body },
) {
  const tools = probes.map(
    ({ body }, index) => `lm.registerTool('${toolName(name, index)}', {
      async invoke(options, token) {
        ${around(body)}
        return new vscode.LanguageModelToolResult([]);
      },
    });`,
  );
  const source = `${PRELUDE}\nexport function activate(context: vscode.ExtensionContext) {\n${activate}\n${tools.join('\n')}\n}`;
  const languageModelTools = probes.map((_, index) => toolEntry(toolName(name, index)));
  return writeExtension({
    manifest: { name, activationEvents: [], contributes: { languageModelTools, ...contributes } },
    files: {
      'src/extension.ts': source,
      'out/extension.js': transformSync(source, { loader: 'ts', format: 'cjs' }).code,
    },
  });
}
