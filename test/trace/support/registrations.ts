import { describe, expect, test } from 'vitest';
import { isBlockingPrompt } from '../../../src/model/route.ts';
import { traceSamples } from '../../support/sample.ts';

/**
 * One way to register two tools: `asks`, which waits on a prompt, and `quiet`, which does not. Each is written in a
 * file of its own name, so a tool that is tied to the other's code, or to shared code, shows.
 */
export interface Registration {
  /** The entry module, or only the statements of its `activate(context)`. */
  entry: string;
  /** The module of each tool, where NAME is its name, CLASS its class's name, and WORK what a call does. */
  tool?: string;
  files?: Record<string, string>;
  manifest?: object;
  /** Plain JavaScript, with this file extension. */
  suffix?: 'js' | 'cjs' | 'mjs';
}

const CLASS_TOOL = `export class CLASS implements vscode.LanguageModelTool<object> {
  static readonly toolName = 'NAME';
  readonly name = 'NAME';
  async invoke() { WORK }
}`;
const RESULT = "return new vscode.LanguageModelToolResult([new vscode.LanguageModelTextPart('done')]);";
const TOOLS = [
  { NAME: 'asks', CLASS: 'AsksTool', WORK: `await vscode.window.showInputBox(); ${RESULT}` },
  { NAME: 'quiet', CLASS: 'QuietTool', WORK: RESULT },
];
const IMPORTS = "import { AsksTool } from './asks';\nimport { QuietTool } from './quiet';";

function filesOf({ entry, tool = CLASS_TOOL, files, suffix = 'ts' }: Registration) {
  const main = /\bactivate\b/.test(entry)
    ? entry
    : `export async function activate(context: vscode.ExtensionContext) {\n${entry}\n}`;
  const importsTools = suffix === 'ts' && /\bAsksTool\b/.test(main) && !main.includes('./asks');
  const all = {
    [`src/extension.${suffix}`]: importsTools ? `${IMPORTS}\n${main}` : main,
    ...Object.fromEntries(
      TOOLS.map((words) => [`src/${words.NAME}.${suffix}`, tool.replace(/NAME|CLASS|WORK/g, (word) => words[word])]),
    ),
    ...files,
  };
  const header = (path: string) => (path.endsWith('.ts') ? "import * as vscode from 'vscode';\n" : '');
  return Object.fromEntries(Object.entries(all).map(([path, text]) => [path, header(path) + text]));
}

export function registrations(title: string, cases: Record<string, Registration>) {
  describe(title, () => {
    test.each(Object.entries(cases))('%s', async (_name, registration) => {
      const { suffix = 'ts' } = registration;
      const manifest = { ...(suffix !== 'ts' && { main: `./src/extension.${suffix}` }), ...registration.manifest };
      const sample = { name: 'sample', tools: ['asks', 'quiet'], manifest, files: filesOf(registration) };
      const { tools, dynamicTools, problems } = await traceSamples([sample]);
      const found = tools.map(({ name, implementation, routes: [route] }) => ({
        name,
        file: implementation?.file,
        verdict: route.verdict,
        prompts: route.effects.filter(isBlockingPrompt).map(({ location }) => location.file),
      }));
      expect([...found, ...dynamicTools, ...problems]).toEqual([
        { name: 'asks', file: `src/asks.${suffix}`, verdict: 'waits', prompts: [`src/asks.${suffix}`] },
        { name: 'quiet', file: `src/quiet.${suffix}`, verdict: 'never-waits', prompts: [] },
      ]);
    });
  });
}
