import { parentPort, workerData } from 'node:worker_threads';
import { InputError } from '../model/input-error.ts';
import type { Job, Report } from './analyse-in-thread.ts';
import { stage, stageTimes } from './progress.ts';

const { task, checkouts, profile } = workerData as Job;
const send = (report: Report): void => parentPort?.postMessage(report);

try {
  const build = await stage('load', async () =>
    task === 'map' ? (await import('./build-map.ts')).buildMap : (await import('./build-starter.ts')).buildStarter,
  );
  const result = await build(checkouts, { profile, log: (message) => send({ kind: 'log', message }) });
  // As JSON, so that a fresh map is the very same thing as one read from a file.
  send({ kind: 'done', json: JSON.stringify(result), stages: stageTimes });
} catch (error) {
  if (!(error instanceof InputError)) throw error;
  send({ kind: 'refused', message: error.message });
}
