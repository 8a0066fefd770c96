import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { InputError } from '../model/input-error.ts';
import type { GitHub } from './github.ts';
import { GitError, WikiClone } from './wiki-clone.ts';
import { explainGitError } from './wiki-errors.ts';
import type { WikiFiles } from './wiki-files.ts';
import { formatRecord, parseRecord, planChanges, recordPath, type WikiChange } from './wiki-plan.ts';

export interface WikiPush {
  url: string;
  prefix: string;
  files: WikiFiles;
  message: string;
  overwrite: boolean;
  dryRun: boolean;
}

const ATTEMPTS = 5;

/** Brings the wiki's default branch up to date in one commit, or in none. */
export async function pushWiki(push: WikiPush, github: GitHub): Promise<WikiChange[]> {
  const scratch = await mkdtemp(resolve(tmpdir(), 'toolflow-wiki-'));
  const fetchWiki = (attempt: number) => WikiClone.of(push.url, join(scratch, `${attempt}.git`), github);
  try {
    let wiki = await fetchWiki(0);
    for (let attempt = 1; attempt <= ATTEMPTS; attempt++) {
      try {
        return await applyTo(wiki, push);
      } catch (error) {
        if (!(error instanceof GitError)) throw error;
        // Planning starts over, because what the other push changed may be one of these pages.
        const latest = await fetchWiki(attempt);
        if (latest.head === wiki.head) throw error;
        wiki = latest;
      }
    }
    throw new InputError(`Someone else pushed to ${push.url} first, ${ATTEMPTS} times in a row. Run again later.`);
  } catch (error) {
    throw error instanceof GitError ? explainGitError(error, push.url, github) : error;
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

async function applyTo(
  wiki: WikiClone,
  { prefix, files, message, overwrite, dryRun }: WikiPush,
): Promise<WikiChange[]> {
  const current = await wiki.files();
  const recordId = current.get(recordPath(prefix));
  const recorded = recordId ? parseRecord(await wiki.read(recordId), prefix) : new Map<string, string>();
  const wanted = await wiki.store(files);
  const changes = planChanges(wanted, current, recorded, overwrite);

  const record = await wiki.store(new Map([[recordPath(prefix), Buffer.from(formatRecord(wanted))]]));
  if (changes.length === 0 && record.get(recordPath(prefix)) !== recordId) {
    changes.push({ action: recordId ? 'update' : 'add', path: recordPath(prefix) });
  }
  if (changes.length > 0 && !dryRun) {
    const removed = changes.filter(({ action }) => action === 'remove').map(({ path }) => path);
    await wiki.push(await wiki.commit(new Map([...wanted, ...record]), removed, message));
  }
  return changes;
}
