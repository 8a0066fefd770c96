import { execFileSync } from 'node:child_process';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { brokenLinks } from '../../src/report/check-links.ts';
import { tempFolder, writeFiles } from './extension.ts';

const IDENTITY = ['-c', 'user.name=Editor', '-c', 'user.email=editor@example.com', '-c', 'commit.gpgSign=false'];

export const git = (folder: string, ...args: string[]) =>
  execFileSync('git', [...IDENTITY, '-C', folder, ...args], { encoding: 'utf8', stdio: 'pipe', maxBuffer: 2 ** 28 });

/** A bare repository at ROOT/acme/widgets.wiki.git, whose default branch is `trunk`. */
export function makeWiki(pages: Record<string, string> | null = { 'Home.md': 'Welcome\n' }) {
  const root = tempFolder();
  const path = join(root, 'acme/widgets.wiki.git');
  mkdirSync(path, { recursive: true });
  git(path, 'init', '--bare', '--initial-branch=trunk');

  /** Someone's clone with one commit that is not pushed yet. null removes a file. */
  function draft(files: Record<string, string | null>) {
    const clone = tempFolder();
    git(clone, 'clone', path, '.');
    for (const [file, content] of Object.entries(files)) {
      if (content === null) rmSync(join(clone, file));
      else writeFiles(clone, { [file]: content });
    }
    git(clone, 'add', '--all');
    git(clone, 'commit', '--message', 'An edit');
    return clone;
  }

  const wiki = {
    root,
    path,
    draft,
    edit: (files: Record<string, string | null>) => git(draft(files), 'push', 'origin', 'HEAD:trunk'),
    files: () => git(path, 'ls-tree', '-r', '--name-only', 'trunk').trim().split('\n'),
    read: (file: string) => git(path, 'show', `trunk:${file}`),
    subjects: () => git(path, 'log', '--format=%s', 'trunk').trim().split('\n'),
    beforeReceiving: (script: string) =>
      writeFileSync(join(path, 'hooks/pre-receive'), `#!/bin/sh\n${script}\n`, { mode: 0o755 }),
  };
  if (pages) wiki.edit(pages);
  return wiki;
}

/** Follows links as a wiki does: to a page by its name without `.md`, and to any other file by its path. */
export function brokenWikiLinks(repository: string) {
  const files = git(repository, 'ls-tree', '-r', '--name-only', 'HEAD').trim().split('\n');
  const pages = files.filter((file) => file.endsWith('.md'));
  const byName = new Map(pages.map((file) => [basename(file, '.md'), git(repository, 'show', `HEAD:${file}`)]));
  const others = files.filter((file) => !pages.includes(file));
  return brokenLinks(byName, others).map(({ page, url }) => `${page}: ${url}`);
}
