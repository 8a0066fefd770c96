import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmdirSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { InputError } from '../model/input-error.ts';
import { MANIFEST_FILE, readManifest, serializeManifest } from './manifest.ts';
import { type Changes, type Files, planChanges } from './plan-changes.ts';
import { claimStaging } from './staging.ts';

/** Makes `files` toolflow's output in a folder: all of them, or on a failure none. Other people's files stay. */
export function writeFiles(folder: string, files: Files): void {
  try {
    mkdirSync(folder, { recursive: true });
    const staging = claimStaging(folder);
    try {
      const ownedBefore = readManifest(folder);
      const changes = planChanges(folder, files, ownedBefore);
      swap(folder, staging, changes, ownedBefore);
      for (const path of changes.remove) removeEmptyFolders(folder, posix.dirname(path));
    } finally {
      rmSync(staging, { recursive: true, force: true });
    }
  } catch (error) {
    if (!(error instanceof Error && 'syscall' in error)) throw error;
    throw new InputError(
      `Cannot write to ${folder} (${error.message}). Correct that, or choose another folder with --out.`,
    );
  }
}

/** Whatever can run out of space happens first. Then come only renames, which are undone if one fails. */
function swap(folder: string, staging: string, { write, remove, owned }: Changes, ownedBefore: Set<string>): void {
  // The first manifest covers the old files and the new, so that a run which is killed half-way disowns none.
  const steps: [string, string | Uint8Array | undefined][] = [
    [MANIFEST_FILE, serializeManifest([...ownedBefore, ...owned])],
    ...remove.map((path): [string, undefined] => [path, undefined]),
    ...write,
    [MANIFEST_FILE, serializeManifest(owned)],
  ];
  for (const [index, [, content]] of steps.entries()) {
    if (content !== undefined) writeFileSync(join(staging, `new-${index}`), content);
  }
  const done: [from: string, to: string][] = [];
  const move = (from: string, to: string) => {
    mkdirSync(dirname(to), { recursive: true });
    renameSync(from, to);
    done.push([from, to]);
  };
  // The manifest is replaced in one rename: a run that is killed while there is none would disown every file.
  const copy = (from: string, to: string) => {
    copyFileSync(from, to);
    done.push([from, to]);
  };
  try {
    for (const [index, [path, content]] of steps.entries()) {
      const target = join(folder, path);
      if (existsSync(target)) (path === MANIFEST_FILE ? copy : move)(target, join(staging, `old-${index}`));
      if (content !== undefined) move(join(staging, `new-${index}`), target);
    }
  } catch (error) {
    for (const [from, to] of done.reverse()) renameSync(to, from);
    throw error;
  }
}

function removeEmptyFolders(root: string, path: string): void {
  const folder = join(root, path);
  if (path === '.' || !existsSync(folder) || readdirSync(folder).length > 0) return;
  rmdirSync(folder);
  removeEmptyFolders(root, posix.dirname(path));
}
