import { copyFile, mkdir, mkdtemp, readdir, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { githubRemote, type Remote } from './remote.ts';
import { runGit } from './run-git.ts';

export interface Revision {
  commit: string;
  remote: Remote;
  /** A tracked file differs from the commit. */
  modified: boolean;
  tracked: Set<string>;
}

/** The settings that decide whether a file counts as changed. None of them names a program. */
const HARMLESS = /^core\.(autocrlf|eol|filemode|symlinks|ignorecase|precomposeunicode)$/;

/** Undefined where the repository has no commit, or git cannot read it. */
export async function readRevision(root: string): Promise<Revision | undefined> {
  const inRepository = (...args: string[]) => runGit([`--git-dir=${join(root, '.git')}`, ...args]);
  try {
    const [paths, listed] = await Promise.all([
      inRepository('rev-parse', '--git-path', 'index', '--git-path', 'objects', '--verify', 'HEAD'),
      inRepository('config', '--local', '--no-includes', '--null', '--list'),
    ]);
    const [index = '', objects = '', commit = ''] = paths.split('\n');
    const config = new Map(listed.split('\0').map((entry) => entry.split('\n', 2) as [string, string | undefined]));
    const status = await readStatus({ root, index: resolve(index), objects: resolve(objects), commit, config });
    return { commit, remote: githubRemote(remoteUrls(config), process.env), ...status };
  } catch {
    return undefined;
  }
}

type Config = Map<string, string | undefined>;

function remoteUrls(config: Config): string[] {
  const remotes = ['remote.origin.url', ...[...config.keys()].filter((key) => /^remote\..+\.url$/.test(key)).sort()];
  return remotes.flatMap((key) => config.get(key) ?? []);
}

/**
 * `git status` runs whatever a repository's configuration names: filters, a file monitor, hooks, a fetch. So it runs
 * in an empty repository of ours that borrows only the checkout's index and objects.
 */
async function readStatus(repository: {
  root: string;
  index: string;
  objects: string;
  commit: string;
  config: Config;
}) {
  const { root, index, objects, commit, config } = repository;
  const standIn = await mkdtemp(join(tmpdir(), 'toolflow-git-'));
  try {
    const format = commit.length > 40 ? '[core]\nrepositoryFormatVersion=1\n[extensions]\nobjectFormat=sha256\n' : '';
    const splitIndexes = (await readdir(dirname(index))).filter((name) => name.startsWith('sharedindex.'));
    await Promise.all([
      mkdir(join(standIn, 'refs')),
      writeFile(join(standIn, 'HEAD'), `${commit}\n`),
      writeFile(join(standIn, 'config'), format),
      ...splitIndexes.map((name) => copyFile(join(dirname(index), name), join(standIn, name))),
    ]);
    const settings = [...config].filter(([key]) => HARMLESS.test(key)).map(([key, value]) => `${key}=${value ?? true}`);
    const options = [...settings, 'core.fsmonitor=false'].flatMap((setting) => ['-c', setting]);
    const variables = { GIT_DIR: standIn, GIT_WORK_TREE: root, GIT_INDEX_FILE: index, GIT_OBJECT_DIRECTORY: objects };
    const git = (...args: string[]) => runGit([...options, ...args], variables);
    const [changes, tracked] = await Promise.all([
      git('status', '--porcelain', '--untracked-files=no', '--ignore-submodules=all', '--no-renames'),
      git('ls-files', '-z', '--full-name', ':/'),
    ]);
    return { modified: changes !== '', tracked: new Set(tracked.split('\0').filter(Boolean)) };
  } finally {
    await rm(standIn, { recursive: true, force: true });
  }
}
