import { accessSync, constants, existsSync, mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import pretty from 'json-stringify-pretty-compact';
import { InputError } from '../model/input-error.ts';
import { REPLAY_FILE, type Recording, readReplay } from '../model/replay.ts';
import { writeTree } from './vscode/sandbox.ts';

/**
 * Checks the folder before anything runs, and returns what saves to it. Only an earlier replay and its screenshots
 * are replaced, so the folder may also be that of a map.
 */
export function openDestination(folder: string): (recording: Recording) => string {
  const file = join(folder, REPLAY_FILE);
  try {
    mkdirSync(folder, { recursive: true });
    accessSync(folder, constants.W_OK);
  } catch (error) {
    throw new InputError(`Cannot write to ${folder} (${(error as Error).message}). Choose another folder with --out.`);
  }
  const earlier = existsSync(file) ? readReplay(file, 'Remove it, or choose another folder with --out.').runs : [];
  return ({ replay, screenshots }) => {
    writeTree(folder, Object.fromEntries(screenshots));
    writeFileSync(`${file}.${process.pid}`, `${pretty(replay, { maxLength: 120 })}\n`);
    renameSync(`${file}.${process.pid}`, file);
    for (const { screenshot } of earlier) {
      if (screenshot && !screenshots.has(screenshot)) rmSync(join(folder, screenshot), { force: true });
    }
    return file;
  };
}
