import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ensureBuilt } from '../../scripts/build.mjs';

/** Builds the binary that tests start, and gives the run a temporary folder that goes when it ends. */
export default async function setup() {
  await ensureBuilt();
  const folder = mkdtempSync(join(tmpdir(), 'tf-'));
  Object.assign(process.env, { TMPDIR: folder, TEMP: folder, TMP: folder });
  return () => rmSync(folder, { recursive: true, force: true });
}
