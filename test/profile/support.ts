import { join, sep } from 'node:path';
import { InputError } from '../../src/model/input-error.ts';
import { loadProfile } from '../../src/profile/load.ts';
import { tempFolder, toolEntry, writeExtension, writeFiles } from '../support/extension.ts';

/** Writes p.yaml, with its version as line 1, and any files beside it. */
export const writeProfile = (body: string, others: Record<string, string> = {}) =>
  join(writeFiles(tempFolder(), { 'p.yaml': `formatVersion: 1\n${body}\n`, ...others }), 'p.yaml');

/** The lines of the error that loading gives, without the folder. */
export function refusalOf(path: string) {
  try {
    loadProfile(path);
    return [];
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return error.message.replaceAll(join(path, '..') + sep, '').split('\n');
  }
}

export const mistakesIn = (body: string, others?: Record<string, string>) => refusalOf(writeProfile(body, others));

/** An extension whose one tool, `buy`, runs `body`. It can `ask` a person, `run` a process and `reply`. */
export function shopWith(body: string, top = '') {
  const inputSchema = { type: 'object', properties: { item: { type: 'string' }, interactive: { type: 'boolean' } } };
  const contributes = {
    languageModelTools: [toolEntry('buy', { inputSchema })],
    configuration: { properties: { 'shop.confirm': { default: false }, 'shop.log': { default: false } } },
  };
  const source = `\
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import * as vscode from 'vscode';
const reply = (text) => new vscode.LanguageModelToolResult([new vscode.LanguageModelTextPart(text)]);
async function ask(prompt) { return vscode.window.showInputBox({ prompt }); }
async function run(command) { execSync(command); }
${top}
class Buy {
  async invoke({ input }) {
    ${body}
  }
}
export function activate() {
  vscode.lm.registerTool('buy', new Buy());
}`;
  return writeExtension({ manifest: { contributes }, files: { 'src/extension.ts': source } });
}
