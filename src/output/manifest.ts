import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { InputError } from '../model/input-error.ts';

/** Lists the files in an output folder that toolflow wrote. They are the only ones it replaces or removes. */
export const MANIFEST_FILE = '.toolflow.json';
const VERSION = 1;

export const staysInside = (path: string): boolean =>
  !/[\\:\0]/.test(path) && path.split('/').every((name) => !/^(|\.|\.\.|\.git)$/i.test(name));

const Manifest = z.object({ formatVersion: z.literal(VERSION), files: z.array(z.string().refine(staysInside)) });

export const serializeManifest = (files: Iterable<string>): string =>
  `${JSON.stringify({ formatVersion: VERSION, files: [...new Set(files)].sort() }, null, 2)}\n`;

export function readManifest(folder: string): Set<string> {
  const path = join(folder, MANIFEST_FILE);
  if (!existsSync(path)) return new Set();
  const text = new TextDecoder().decode(readFileSync(path));
  try {
    return new Set(Manifest.parse(JSON.parse(text)).files);
  } catch {
    if (Number(/"formatVersion":\s*(\d+)/.exec(text)?.[1]) > VERSION) {
      throw new InputError(`${path} was written by a newer toolflow. Upgrade, or choose another folder with --out.`);
    }
    throw new InputError(
      `${path} is damaged, so toolflow cannot tell its own files from yours. Restore it, or choose another folder with --out.`,
    );
  }
}
