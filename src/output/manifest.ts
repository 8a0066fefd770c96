import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { parseVersioned } from '../model/versioned.ts';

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
  const remedy = 'Without it toolflow cannot tell its own files from yours. Restore it, or choose another folder.';
  return new Set(parseVersioned(text, Manifest, { name: path, kind: 'list of files', version: VERSION, remedy }).files);
}
