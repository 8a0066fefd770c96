import { readFileSync, statSync } from 'node:fs';
import { join, posix, resolve } from 'node:path';
import AdmZip from 'adm-zip';
import { z } from 'zod';
import { InputError } from '../model/input-error.ts';
import { isFile } from '../model/is-file.ts';

/** A built extension that the user named. */
export interface Build {
  /** publisher.name, in lower case. */
  id: string;
  version?: string;
  path: string;
  manifest: Record<string, unknown>;
  has(path: string): boolean;
}

const Manifest = z.looseObject({
  name: z.string(),
  publisher: z.string().optional(),
  version: z.string().optional(),
  main: z.string().optional(),
  engines: z.object({ vscode: z.string() }),
});

const GIVE = 'Give a .vsix file, or the folder of a built extension.';

/** The files of a folder or a .vsix, by their paths in the extension. */
interface Contents {
  has(path: string): boolean;
  read(path: string): Uint8Array;
}

function contentsOf(path: string): Contents {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new InputError(`There is nothing at ${path}. ${GIVE}`);
  if (stats.isDirectory()) {
    return {
      has: (name) => isFile(join(path, name)),
      read: (name) => readFileSync(join(path, name)),
    };
  }
  try {
    const entries = new Map(new AdmZip(path).getEntries().map((entry) => [entry.entryName, entry]));
    const find = (name: string) => entries.get(posix.join('extension', name));
    return { has: (name) => find(name) !== undefined, read: (name) => find(name)?.getData() ?? new Uint8Array() };
  } catch {
    throw new InputError(`${path} is not a .vsix: it cannot be read as a zip file. ${GIVE}`);
  }
}

function readBuild(path: string): Build {
  const contents = contentsOf(path);
  if (!contents.has('package.json')) throw new InputError(`${path} holds no extension's package.json. ${GIVE}`);
  let json: unknown;
  try {
    json = JSON.parse(new TextDecoder().decode(contents.read('package.json')));
  } catch (error) {
    throw new InputError(`The package.json in ${path} cannot be read (${(error as Error).message}). Correct it.`);
  }
  const { data: manifest } = Manifest.safeParse(json);
  if (!manifest) throw new InputError(`The package.json in ${path} lacks "name" or "engines.vscode". ${GIVE}`);
  const { name, publisher = 'undefined_publisher', version, main } = manifest;
  if (main && !['', '.js', '/index.js'].some((ending) => contents.has(main + ending))) {
    throw new InputError(
      `${path} is not built: its "main" is ${main}, which is not there. toolflow builds nothing, so build it first, or give its .vsix.`,
    );
  }
  return { id: `${publisher}.${name}`.toLowerCase(), version, path: resolve(path), manifest, has: contents.has };
}

/** Reads the manifests, and runs nothing. */
export function readBuilds(paths: string[]): Build[] {
  const builds = paths.map(readBuild);
  for (const [index, { id }] of builds.entries()) {
    const first = builds.findIndex((other) => other.id === id);
    if (first < index) throw new InputError(`${paths[first]} and ${paths[index]} are both ${id}. Give one of them.`);
  }
  return builds;
}
