import { lstatSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../model/input-error.ts';
import { staysInside } from './manifest.ts';

/** Contents by relative path, with forward slashes. */
export type Files = Map<string, string | Uint8Array>;

export interface Changes {
  write: Files;
  remove: string[];
  /** The files that are toolflow's afterwards. */
  owned: string[];
}

/** Decides what to write and remove, and refuses where that would touch a file that toolflow did not write. */
export function planChanges(folder: string, files: Files, ownedBefore: Set<string>): Changes {
  const write: Files = new Map();
  const owned: string[] = [];
  const inTheWay = new Set<string>();
  for (const [path, content] of files) {
    if (!staysInside(path)) throw new Error(`The page ${path} would lie outside the output folder.`);
    const found = lookAt(folder, path);
    const isSame = found.kind === 'file' && readFileSync(join(folder, path)).equals(bytesOf(content));
    if (found.kind === 'nothing' || (found.kind === 'file' && ownedBefore.has(path))) {
      owned.push(path);
      if (!isSame) write.set(path, content);
    } else if (!isSame) inTheWay.add(found.path);
  }
  if (inTheWay.size > 0) {
    const [first = '', ...others] = inTheWay;
    const subject = join(folder, first) + (others.length > 0 ? ` and ${others.length} more` : '');
    throw new InputError(
      `toolflow did not write ${subject}, and will not overwrite what is there. Move it, or choose another folder with --out.`,
    );
  }
  const remove = [...ownedBefore].filter((path) => !files.has(path) && lookAt(folder, path).kind === 'file');
  return { write, remove, owned };
}

const bytesOf = (content: string | Uint8Array): Uint8Array =>
  typeof content === 'string' ? Buffer.from(content) : content;

/** Follows no link: toolflow writes none, so one is never its own, and neither is what lies behind it. */
function lookAt(folder: string, path: string): { kind: 'file' | 'nothing' | 'obstacle'; path: string } {
  const names = path.split('/');
  for (const index of names.keys()) {
    const part = names.slice(0, index + 1).join('/');
    const stats = lstatSync(join(folder, part), { throwIfNoEntry: false });
    if (!stats) return { kind: 'nothing', path };
    if (!(part === path ? stats.isFile() : stats.isDirectory())) return { kind: 'obstacle', path: part };
  }
  return { kind: 'file', path };
}
