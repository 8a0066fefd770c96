import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import type { Files } from './plan-changes.ts';
import { FolderBusy } from './staging.ts';
import { writeFiles } from './write-files.ts';

const PATIENCE_MS = 30_000;
const LONGEST_PAUSE_MS = 200;
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** As `writeFiles`, but waits for another run's write to end, and is not cut short by a signal. */
export async function writeInTurn(folder: string, files: Files, log?: (message: string) => void): Promise<void> {
  const deadline = Date.now() + PATIENCE_MS;
  for (let attempt = 0; ; attempt++) {
    try {
      return await holdingSignals(() => writeFiles(folder, files));
    } catch (error) {
      if (!(error instanceof FolderBusy) || Date.now() > deadline) throw error;
      if (attempt === 0) log?.(`Waiting for another run that is writing to ${folder}`);
      // At random, or two runs that both stood back would meet again.
      await sleep(Math.random() * LONGEST_PAUSE_MS);
    }
  }
}

/** A signal that comes during `run` takes effect after it. */
async function holdingSignals(run: () => void): Promise<void> {
  let held: NodeJS.Signals | undefined;
  const hold = (signal: NodeJS.Signals): void => {
    // A program that listens for the signal has been told of it, and decides for itself.
    if (process.listenerCount(signal) === 1) held ??= signal;
  };
  for (const signal of SIGNALS) process.prependListener(signal, hold);
  try {
    run();
  } finally {
    // Signals are delivered in the event loop's poll phase, and only the second turn is sure to follow one.
    await nextTurn();
    await nextTurn();
    for (const signal of SIGNALS) process.off(signal, hold);
    if (held) process.kill(process.pid, held);
  }
}
