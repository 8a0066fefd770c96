import { Worker } from 'node:worker_threads';
import { packagePath } from '../model/package-root.ts';
import { stageStarts } from '../pipeline/progress.ts';
import { CLEAR_LINE, isTerminal } from './terminal.ts';

/** Reading has no status, as git may be asking for a passphrase on that line. A stage not named here keeps the last. */
const STATUS = new Map<unknown, string>([
  ['profile', 'Preparing to trace'],
  ['trace', 'Tracing'],
  ['rules', 'Looking for gaps'],
  ['open', 'Opening the map'],
  ['diagrams', 'Laying out the diagrams'],
  ['pages', 'Writing the pages'],
  ['review page', 'Writing the review page'],
  ['write', 'Saving the files'],
]);

/** On a terminal, keeps a last line with the current stage and the time so far, until `run` ends. */
export async function withStatus<Result>(run: () => Promise<Result>): Promise<Result> {
  if (!isTerminal) return run();
  // Stages do not yield, so a timer in their thread would never fire.
  const ticker = new Worker(packagePath('dist/cli/status-thread.js'), { execArgv: [] });
  ticker.on('error', () => {}); // a run does not fail for want of its status
  const show = (stage: unknown): void => {
    if (STATUS.has(stage)) ticker.postMessage(STATUS.get(stage));
  };
  stageStarts.subscribe(show);
  try {
    return await run();
  } finally {
    stageStarts.unsubscribe(show);
    await ticker.terminate();
    process.stderr.write(CLEAR_LINE);
  }
}
