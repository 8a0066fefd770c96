import { lstatSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { threadId } from 'node:worker_threads';
import { InputError } from '../model/input-error.ts';

/** Another run is writing to the folder. */
export class FolderBusy extends InputError {}

/** The first release named no owner. */
const STAGING = /^\.toolflow-(?:(\d+)-(\d+)-)?[A-Za-z\d]{6}$/;
const STAGED_FILE = /^(new|old)-\d+$/;

/** No write takes this long, so the owner's process id has gone to another program. */
const ABANDONED_AFTER_MS = 10 * 60_000;

/**
 * Makes a folder for files on their way in or out, which is also the lock on the output folder. A run makes its own
 * before it looks for others, so of two that overlap, at least one sees the other. Those of dead runs are removed.
 */
export function claimStaging(folder: string): string {
  const own = mkdtempSync(join(folder, `.toolflow-${process.pid}-${threadId}-`));
  try {
    for (const name of readdirSync(folder)) {
      const [isStaging, pid, thread] = STAGING.exec(name) ?? [];
      const path = join(folder, name);
      if (!isStaging || path === own) continue;
      const stats = lstatSync(path, { throwIfNoEntry: false });
      if (!stats?.isDirectory()) continue;
      if (pid && isRunning(Number(pid), Number(thread)) && Date.now() - stats.mtimeMs < ABANDONED_AFTER_MS) {
        throw new FolderBusy(
          `Another run (process ${pid}) is writing to ${folder}. Let it end, or choose another folder with --out. If there is no such run, remove ${path}.`,
        );
      }
      if (pid || readdirSync(path).every((file) => STAGED_FILE.test(file)))
        rmSync(path, { recursive: true, force: true });
    }
    return own;
  } catch (error) {
    rmSync(own, { recursive: true, force: true });
    throw error;
  }
}

function isRunning(pid: number, thread: number): boolean {
  // A write is synchronous, so this thread has no other under way. In a container, every run can get the same id.
  if (pid === process.pid) return thread !== threadId;
  try {
    return process.kill(pid, 0); // signal 0 only asks whether the process exists
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}
