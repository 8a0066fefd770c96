import { MORE_MEMORY } from '../model/input-error.ts';
import type { ToolMap } from '../model/map.ts';
import type { Focus } from '../profile/focus.ts';
import { inThread } from './in-thread.ts';
import { type Log, stage } from './progress.ts';

export interface MapOptions {
  /** The file of a profile. Without it, a bundled profile applies if its extension is among the checkouts. */
  profile?: string;
  log?: Log;
}

export interface Job {
  task: 'map' | 'starter';
  checkouts: string[];
  profile?: string;
  focus?: Focus;
}

const ANALYSIS = {
  module: 'analysis-thread',
  outOfMemory: `The analysis ran out of memory. Map fewer extensions at once, or allow more with ${MORE_MEMORY}.`,
};

const analyse = (job: Job, log: Log | undefined): Promise<Uint8Array> => inThread(ANALYSIS, job, log);

/** A map, and the content of its `map.json`. */
export interface EncodedMap {
  map: ToolMap;
  bytes: Uint8Array;
}

/**
 * Runs `buildMap` in a thread of its own. That gives it a deeper stack than Node's, turns running out of memory into
 * an error that can be reported, and frees the syntax trees before the pages are written.
 */
export async function analyseInThread(checkouts: string[], options: MapOptions = {}): Promise<ToolMap> {
  return (await encodeInThread(checkouts, options)).map;
}

/** The map crosses over as its file, so it is serialised once, and is the very same thing as one that was saved. */
export async function encodeInThread(
  checkouts: string[],
  { profile, log }: MapOptions,
  focus?: Focus,
): Promise<EncodedMap> {
  const bytes = await analyse({ task: 'map', checkouts, profile, focus }, log);
  return { bytes, map: await stage('decode', () => JSON.parse(new TextDecoder().decode(bytes))) };
}

export const starterInThread = async (checkouts: string[], log: Log): Promise<string> =>
  new TextDecoder().decode(await analyse({ task: 'starter', checkouts }, log));
