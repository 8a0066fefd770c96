import { join } from 'node:path';
import { InputError } from '../model/input-error.ts';
import type { Files } from '../output/plan-changes.ts';
import { writeInTurn } from '../output/write-in-turn.ts';
import { type Log, stage } from './progress.ts';

export const REVIEW_FILE = 'review.html';

export interface Output {
  files: Files;
  /** Why some pictures are missing. */
  failure?: string;
}

export async function writeOutput({ files, failure }: Output, folder: string, log?: Log): Promise<void> {
  await stage('write', () => writeInTurn(folder, files, log));
  log?.(`Wrote ${join(folder, 'README.md')}, and ${join(folder, REVIEW_FILE)} for a browser`);
  // Without a browser the pages are still worth having.
  if (failure) throw new InputError(failure);
}
