import { Worker } from 'node:worker_threads';
import { InputError } from '../model/input-error.ts';
import type { ToolMap } from '../model/map.ts';
import { packagePath } from '../model/package-root.ts';
import { type Log, stage, stageTimes } from './progress.ts';

export interface MapOptions {
  /** The file of a profile. Without it, a bundled profile applies if its extension is among the checkouts. */
  profile?: string;
  log?: Log;
}

export interface Job {
  task: 'map' | 'starter';
  checkouts: string[];
  profile?: string;
}

export type Report =
  | { kind: 'log'; message: string }
  | { kind: 'refused'; message: string }
  | { kind: 'done'; bytes: Uint8Array; stages: Map<string, number> };

/** The compiler and the tracer both recurse as deep as the analysed code does. */
const STACK_MB = 64;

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
export async function encodeInThread(checkouts: string[], { profile, log }: MapOptions): Promise<EncodedMap> {
  const bytes = await inThread({ task: 'map', checkouts, profile }, log);
  return { bytes, map: await stage('decode', () => JSON.parse(new TextDecoder().decode(bytes))) };
}

export const starterInThread = async (checkouts: string[], log: Log): Promise<string> =>
  new TextDecoder().decode(await inThread({ task: 'starter', checkouts }, log));

function inThread(job: Job, log: Log | undefined): Promise<Uint8Array> {
  return new Promise((resolve, reject) => {
    const worker = new Worker(packagePath('dist/pipeline/analysis-thread.js'), {
      workerData: job,
      resourceLimits: { stackSizeMb: STACK_MB },
      execArgv: [],
    });
    worker.on('message', (report: Report) => {
      if (report.kind === 'log') return log?.(report.message);
      if (report.kind === 'refused') return reject(new InputError(report.message));
      for (const [name, duration] of report.stages) stageTimes.set(name, duration);
      // The thread's heap is freed when it ends. Waiting for that keeps the pages from adding to the peak.
      worker.once('exit', () => resolve(report.bytes));
    });
    worker.on('error', (error: NodeJS.ErrnoException) => {
      if (error.code !== 'ERR_WORKER_OUT_OF_MEMORY') return reject(error);
      const advice = 'Map fewer extensions at once, or allow more with NODE_OPTIONS=--max-old-space-size=8192.';
      reject(new InputError(`The analysis ran out of memory. ${advice}`));
    });
  });
}
