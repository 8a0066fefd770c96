import { existsSync, realpathSync, statSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { InputError } from '../../model/input-error.ts';
import { packagePath } from '../../model/package-root.ts';
import { type Revision, readRevision } from './revision.ts';

export interface OpenedFolder {
  /** The root of the git repository, or the folder itself where there is none. */
  root: string;
  /** From `root`, with forward slashes. */
  folder: string;
  revision: Revision | undefined;
}

export async function openFolder(path: string): Promise<OpenedFolder> {
  const real = realFolder(path);
  const alone = { root: real, folder: '', revision: undefined };
  // The bundled example gives the same map whichever commit of toolflow, or whose repository, it lies in.
  if (real.startsWith(packagePath('fixtures/'))) return alone;
  const root = repositoryAround(real);
  if (!root) return alone;
  const folder = relative(root, real).replaceAll(sep, '/');
  const revision = await readRevision(root);
  const belongs = !folder || !revision || [...revision.tracked].some((file) => file.startsWith(`${folder}/`));
  return belongs ? { root, folder, revision } : alone;
}

function realFolder(path: string): string {
  if (path === '') throw new InputError('The name of a checkout is empty. Give a folder, or a git URL.');
  if (!existsSync(path)) throw new InputError(`${path} does not exist. Give the folder of an extension, or a git URL.`);
  if (!statSync(path).isDirectory()) {
    throw new InputError(`${path} is a file. Give the folder that holds the extension's package.json.`);
  }
  return realpathSync.native(path);
}

function repositoryAround(folder: string): string | undefined {
  if (existsSync(join(folder, '.git'))) return folder;
  return dirname(folder) === folder ? undefined : repositoryAround(dirname(folder));
}
