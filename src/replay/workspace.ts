import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, existsSync, openSync, readFileSync, statSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { clip } from '../diagram/words.ts';
import type { Check, Workspace } from '../model/recipe.ts';
import { type Sandbox, writeTree } from './vscode/sandbox.ts';

/** This machine cannot give a scenario what it needs. */
export class SetupFailure extends Error {}

const COMMAND_LIMIT = 600_000;

/** A sandbox that is set up as a scenario says. */
export interface Prepared {
  env: Record<string, string>;
  passes(check: Check, reply: string): Promise<boolean>;
}

export async function prepareWorkspace(sandbox: Sandbox, workspace: Workspace): Promise<Prepared> {
  const { files = {}, programs = {}, commands = [] } = workspace;
  const bin = join(sandbox.root, 'bin');
  try {
    writeTree(sandbox.workspace, files);
  } catch (error) {
    throw new SetupFailure(`Its files could not be written (${(error as Error).message}).`);
  }
  const scripts = Object.entries(programs).map(([name, script]) => [name, `#!/bin/sh\n${script}\n`]);
  writeTree(bin, Object.fromEntries(scripts), 0o755);
  const env = { ...sandbox.env, ...workspace.env };
  env.PATH = [bin, env.PATH].join(delimiter);

  for (const command of commands) {
    const failure = await runCommand(sandbox, command, env);
    if (failure) throw new SetupFailure(`Its set-up command \`${clip(command, 200)}\` ${failure}`);
  }
  return {
    env,
    async passes(check, reply) {
      if ('reply' in check) return reply.includes(check.reply);
      if ('command' in check) return (await runCommand(sandbox, check.command, env)) === undefined;
      if ('noFile' in check) return !existsSync(join(sandbox.workspace, check.noFile));
      const file = join(sandbox.workspace, check.file);
      if (!existsSync(file) || check.contains === undefined) return existsSync(file);
      return statSync(file).isFile() && readFileSync(file, 'utf8').includes(check.contains);
    },
  };
}

/** Resolves to how the command failed, if it did. Its output goes to a file, which a server that it starts may keep. */
async function runCommand(sandbox: Sandbox, command: string, env: Record<string, string>): Promise<string | undefined> {
  const logFile = join(sandbox.root, 'command.log');
  const log = openSync(logFile, 'w');
  const child = spawn('/bin/sh', ['-ec', command], {
    cwd: sandbox.workspace,
    env,
    detached: true,
    stdio: ['ignore', log, log],
    timeout: COMMAND_LIMIT,
  });
  closeSync(log);
  sandbox.adopt(child);
  const [code] = await once(child, 'exit');
  if (code === 0) return undefined;
  // The cut is at a space, as the rest of a path would not be known as one, and would not be redacted.
  const written = readFileSync(logFile, 'utf8');
  const output = clip(written.length > 300 ? written.slice(-300).replace(/^\S+/, '') : written, 300);
  return `${code === null ? 'did not finish' : `ended with code ${code}`}${output ? `: ${output}` : '.'}`;
}
