import { createHash } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import { InputError } from './input-error.ts';
import { Checkout } from './map.ts';
import { ReplayRun, subject } from './replay-run.ts';
import { isBlockingPrompt, type Route } from './route.ts';
import { parseVersioned } from './versioned.ts';

export const REPLAY_FILE = 'replay.json';
export const REPLAY_VERSION = 1;

export const Replay = z.object({
  formatVersion: z.literal(REPLAY_VERSION),
  vscode: z.string().describe('The version of VS Code.'),
  checkouts: z.array(Checkout).describe('Those of the map.'),
  extensions: z.array(z.object({ id: z.string(), version: z.string().optional() })).describe('The builds that ran.'),
  runs: z.array(ReplayRun),
  skipped: z.array(z.object({ ...subject, reason: z.string() })),
});
export type Replay = z.infer<typeof Replay>;

/** A replay, and its screenshots by their paths in it. */
export interface Recording {
  replay: Replay;
  screenshots: Map<string, Uint8Array>;
}

/** Changes when a route's prompts or replies do, and not when its lines move. */
export function claimOf({ verdict, effects, outcomes }: Route): string {
  const prompts = effects.filter(isBlockingPrompt).map(({ id }) => id);
  const replies = outcomes.map(({ kind, text }) => `${kind} ${text}`);
  const facts = [verdict, ...new Set([...prompts, ...replies].sort())];
  return createHash('sha256').update(JSON.stringify(facts)).digest('hex').slice(0, 12);
}

const remedy = 'Run "toolflow replay" to write it again.';

export function readReplay(name: string, ifDamaged = remedy): Replay {
  const text = new TextDecoder().decode(readFileSync(name));
  return parseVersioned(text, Replay, { name, kind: 'replay', version: REPLAY_VERSION, remedy: ifDamaged });
}

/** Reads a saved replay, given its file or the folder that holds it. Throws `InputError`. */
export function loadRecording(fileOrFolder: string): Recording {
  const kindOf = (path: string) => statSync(path, { throwIfNoEntry: false });
  const name = kindOf(fileOrFolder)?.isDirectory() ? join(fileOrFolder, REPLAY_FILE) : fileOrFolder;
  if (!kindOf(name)) {
    throw new InputError(`There is no replay at ${name}. Run "toolflow replay" first, and give its --out folder.`);
  }
  const replay = readReplay(name);
  const screenshots = new Map<string, Uint8Array>();
  for (const path of replay.runs.flatMap(({ screenshot }) => screenshot ?? [])) {
    const file = join(dirname(name), path);
    const picture = kindOf(file)?.isFile() ? readFileSync(file) : undefined;
    if (picture?.toString('latin1', 1, 4) !== 'PNG') {
      throw new InputError(`${name} names the screenshot ${path}, which is missing or is not a PNG. ${remedy}`);
    }
    screenshots.set(path, picture);
  }
  return { replay, screenshots };
}
