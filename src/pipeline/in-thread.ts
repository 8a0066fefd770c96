import { parentPort, Worker, workerData } from 'node:worker_threads';
import { InputError } from '../model/input-error.ts';
import { packagePath } from '../model/package-root.ts';
import { type Log, stageStarts, stageTimes } from './progress.ts';

type Report<Result> =
  | { kind: 'log'; message: string }
  | { kind: 'stage'; name: unknown }
  | { kind: 'refused'; message: string }
  | { kind: 'done'; result: Result; stages: Map<string, number> };

interface Thread {
  /** A module of this folder that calls `serve`. */
  module: string;
  /** The message for when its heap is full. */
  outOfMemory: string;
}

/** The compiler and the tracer both recurse as deep as the analysed code does. */
const STACK_MB = 64;
/** Each collection of young objects scans that deep stack, so there should be few. */
const YOUNG_MB = 96;

/** Runs a job in a thread of its own. A full heap then ends that thread, where in the main one it aborts Node. */
export function inThread<Result>({ module, outOfMemory }: Thread, job: object, log?: Log): Promise<Result> {
  return new Promise((resolve, reject) => {
    const worker = new Worker(packagePath(`dist/pipeline/${module}.js`), {
      workerData: job,
      resourceLimits: { stackSizeMb: STACK_MB, maxYoungGenerationSizeMb: YOUNG_MB },
      execArgv: [],
    });
    worker.on('message', (report: Report<Result>) => {
      if (report.kind === 'log') return log?.(report.message);
      if (report.kind === 'stage') return stageStarts.publish(report.name);
      if (report.kind === 'refused') return reject(new InputError(report.message));
      for (const [name, duration] of report.stages) stageTimes.set(name, duration);
      // The thread's heap is freed when it ends. Waiting for that keeps what follows from adding to the peak.
      worker.once('exit', () => resolve(report.result));
    });
    worker.on('error', (error: NodeJS.ErrnoException) =>
      reject(error.code === 'ERR_WORKER_OUT_OF_MEMORY' ? new InputError(outOfMemory) : error),
    );
  });
}

/** The thread's side of `inThread`. A result that is bytes is handed over, not copied. */
export async function serve<Job, Result>(run: (job: Job, log: Log) => Promise<Result>): Promise<void> {
  const send = (report: Report<Result>, transfer?: ArrayBuffer[]): void => parentPort?.postMessage(report, transfer);
  stageStarts.subscribe((name) => send({ kind: 'stage', name }));
  try {
    const result = await run(workerData, (message) => send({ kind: 'log', message }));
    send(
      { kind: 'done', result, stages: stageTimes },
      result instanceof Uint8Array ? [result.buffer as ArrayBuffer] : [],
    );
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    send({ kind: 'refused', message: error.message });
  }
}
