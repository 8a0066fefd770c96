import { buildMap } from '../../src/pipeline/build-map.ts';
import { toolEntry, writeExtension } from '../support/extension.ts';

export interface Fixture {
  /** The body of `invoke(options, token)` of the tool `sample`. Unless it returns, the tool replies "Done". */
  invoke?: string;
  /** Further code of the module, and further statements of `activate`. */
  module?: string;
  activate?: string;
  inputs?: string[];
  /** Entries of the manifest beside that of `sample`, or in its place. */
  tools?: object[];
  /** The default of each setting. */
  settings?: Record<string, unknown>;
  profile?: string;
}

const SUPPORT = `
import { spawn } from 'node:child_process';
import * as vscode from 'vscode';

export const reply = (text: string) => new vscode.LanguageModelToolResult([new vscode.LanguageModelTextPart(text)]);

/** Fails with the process, and stops it on a cancel. */
export function run(command: string, args: string[], token?: vscode.CancellationToken): Promise<string> {
  return new Promise((resolve, reject) => {
    const child = spawn(command, args);
    let output = '';
    token?.onCancellationRequested(() => child.kill());
    child.stdout.on('data', (data) => { output += data; });
    child.on('close', (code) => (code === 0 ? resolve(output) : reject(new Error('The process failed.'))));
  });
}

export function untilCancelled<T>(work: PromiseLike<T>, token: vscode.CancellationToken): Promise<T> {
  const cancelled = new Promise<never>((_, reject) => {
    token.onCancellationRequested(() => reject(new vscode.CancellationError()));
  });
  return Promise.race([work, cancelled]);
}

export const sleep = (ms: number) => new Promise<void>((resolve) => setTimeout(resolve, ms));
`;

const sourceOf = ({ invoke = '', module = '', activate = '' }: Fixture) => `
import { spawn } from 'node:child_process';
import * as fs from 'node:fs';
import * as vscode from 'vscode';
import { reply, run, sleep, untilCancelled } from './support';
${module}
export function activate(context: vscode.ExtensionContext) {
  vscode.lm.registerTool('sample', {
    async invoke(options: vscode.LanguageModelToolInvocationOptions<any>, token: vscode.CancellationToken) {
      ${invoke}
      return reply('Done');
    },
  });
  ${activate}
}`;

export function mapOf(fixture: Fixture) {
  const { inputs = [], tools = [], settings = {}, profile = '' } = fixture;
  const properties = Object.fromEntries(inputs.map((name) => [name, { type: 'string' }]));
  const own = tools.some(({ name }) => name === 'sample')
    ? []
    : [toolEntry('sample', { inputSchema: { type: 'object', properties } })];
  const defaults = Object.fromEntries(Object.entries(settings).map(([key, value]) => [key, { default: value }]));
  const folder = writeExtension({
    manifest: { contributes: { languageModelTools: [...own, ...tools], configuration: { properties: defaults } } },
    files: { 'src/extension.ts': sourceOf(fixture), 'src/support.ts': SUPPORT, 'states.yaml': profile },
  });
  return buildMap([folder], profile ? { profile: `${folder}/states.yaml` } : {});
}

/** Maps a small extension. Each location becomes the `// comment` that ends its line, or else its file. */
export async function findingsOf(fixture: Fixture) {
  const source = sourceOf(fixture);
  const { findings } = await mapOf(fixture);
  const mark = ({ file, line }) =>
    (file === 'src/extension.ts' && source.split('\n')[line - 1].split('// ')[1]) || file;
  return findings.map((finding) => ({ ...finding, locations: finding.locations.map(mark) }));
}

/** Every finding, as its rule and the mark of its first location. */
export const gapsOf = async (fixture: Fixture) =>
  (await findingsOf(fixture)).map(({ rule, locations }) => `${rule} at ${locations[0]}`);
