// Runs before anything is installed, so it uses only Node's own modules.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('..', import.meta.url));

const lock = join(root, '.install-lock');
const readJson = (path) =>
  existsSync(join(root, path)) ? JSON.parse(readFileSync(join(root, path), 'utf8')) : undefined;

/** npm writes node_modules/.package-lock.json last, so an install that was cut short does not count. */
function isInstalled() {
  const installed = readJson('node_modules/.package-lock.json')?.packages ?? {};
  return Object.entries(readJson('package-lock.json').packages).every(
    ([path, { version, optional }]) =>
      !path || optional || (installed[path]?.version === version && existsSync(join(root, path))),
  );
}

function takeLock() {
  try {
    writeFileSync(lock, String(process.pid), { flag: 'wx' });
    return true;
  } catch (error) {
    if (error.code !== 'EEXIST') throw error;
  }
  try {
    process.kill(Number(readFileSync(lock, 'utf8')), 0); // signal 0 only asks whether the holder is alive
  } catch (error) {
    if (error.code === 'ESRCH') rmSync(lock, { force: true });
  }
  return false;
}

/** Installs the locked packages where any is missing. npm's output goes to stderr, as stdout is the command's. */
export async function ensureInstalled() {
  if (isInstalled()) return;
  while (!takeLock()) await sleep(250);
  try {
    if (isInstalled()) return;
    console.error('Installing the packages that toolflow needs');
    const command =
      'npm install --global=false --no-save --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error';
    if (spawnSync(command, { cwd: root, shell: true, stdio: ['ignore', 2, 2] }).status === 0) return;
  } finally {
    rmSync(lock, { force: true });
  }
  console.error('error: npm could not install the packages. Correct what it reports above, and run again.');
  process.exit(2);
}
