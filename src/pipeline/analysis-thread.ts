import { parentPort, workerData } from 'node:worker_threads';
import { InputError } from '../model/input-error.ts';
import { encodeMap } from '../model/serialize.ts';
import type { Job, Report } from './analyse-in-thread.ts';
import { stage, stageTimes } from './progress.ts';

const { task, checkouts, profile } = workerData as Job;
const send = (report: Report): void => parentPort?.postMessage(report);

async function run(): Promise<Uint8Array<ArrayBuffer>> {
  const options = { profile, log: (message: string) => send({ kind: 'log', message }) };
  if (task === 'starter') {
    const { buildStarter } = await import('./build-starter.ts');
    return new TextEncoder().encode(await buildStarter(checkouts, options));
  }
  const { buildMap } = await stage('load', () => import('./build-map.ts'));
  const map = await buildMap(checkouts, options);
  return stage('encode', () => encodeMap(map));
}

try {
  const bytes = await run();
  parentPort?.postMessage({ kind: 'done', bytes, stages: stageTimes } satisfies Report, [bytes.buffer]);
} catch (error) {
  if (!(error instanceof InputError)) throw error;
  send({ kind: 'refused', message: error.message });
}
