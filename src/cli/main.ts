import { readFileSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';
import { Command, CommanderError } from 'commander';
import { InputError } from '../model/input-error.ts';
import { packagePath } from '../model/package-root.ts';
import { register as registerCheck } from './check.ts';
import { register as registerDiff } from './diff.ts';
import { register as registerInit } from './init.ts';
import { register as registerMap } from './map.ts';
import { register as registerPublish } from './publish.ts';
import { register as registerRender } from './render.ts';
import { register as registerReplay } from './replay.ts';
import { log } from './terminal.ts';
import { register as registerWhy } from './why.ts';

/** Runs a command and sets the exit code. Maps go under `outputFolder` unless `--out` says otherwise. */
export async function main(args: string[], outputFolder: string): Promise<void> {
  // Left alone, V8 lets the heap grow to several times what is in use. The flag is of the process, so the library sets none.
  setFlagsFromString('--heap-growing-percent=50');
  // The reader of a pipe, such as `head`, may stop early.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => error.code === 'EPIPE' || fail(error));
  try {
    await createProgram(outputFolder).parseAsync(args, { from: 'user' });
  } catch (error) {
    fail(error);
  }
}

function createProgram(outputFolder: string): Command {
  const { description, version } = JSON.parse(readFileSync(packagePath('package.json'), 'utf8'));
  const program = new Command('toolflow')
    .description(description)
    .version(version)
    .showHelpAfterError('Add --help to see the usage.')
    .configureOutput({ writeErr: log })
    .exitOverride();
  registerMap(program, outputFolder);
  for (const register of [
    registerRender,
    registerInit,
    registerWhy,
    registerDiff,
    registerCheck,
    registerReplay,
    registerPublish,
  ])
    register(program);
  return program;
}

function fail(error: unknown): void {
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : 2;
  if (error instanceof CommanderError) return; // it has printed its own message
  if (error instanceof InputError) log(`error: ${error.message}`);
  else if (!(error instanceof Error)) log(`error: ${error}`);
  else if (process.env.TOOLFLOW_DEBUG) log(error.stack ?? error.message);
  else if ('syscall' in error) log(`error: ${error.message}. Check the path and its permissions.`);
  else log(`error: toolflow failed (${error.message}). Run again with TOOLFLOW_DEBUG=1, and report what it prints.`);
}
