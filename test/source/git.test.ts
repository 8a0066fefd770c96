import { readdirSync, rmSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test, vi } from 'vitest';
import { permalink } from '../../src/model/links.ts';
import { githubRemote } from '../../src/source/checkout/remote.ts';
import { manifestWith, tempFolder, writeExtension, writeFiles } from '../support/extension.ts';
import { commitAll, git } from '../support/git.ts';
import { ACTIVATE, read } from './read.ts';

function repository() {
  const folder = writeExtension({ files: { 'src/extension.ts': `import './extra';\n${ACTIVATE}`, 'notes.md': '' } });
  return { folder, commit: commitAll(folder) };
}
const revisionOf = async (checkout: string) => (await read(checkout)).checkouts;

test.each([
  ['https://github.com/acme/sample.git', 'acme/sample'],
  ['https://someone:secret@github.com/acme/sample/', 'acme/sample'],
  ['git@github.com:acme/sample.js.git', 'acme/sample.js'],
  ['ssh://git@ssh.github.com:443/acme/sample', 'acme/sample'],
  ['https://example.invalid/github.com/acme/sample', undefined],
])('the remote %s is the GitHub repository %s', async (url, github) => {
  const { folder, commit } = repository();
  git(folder, 'remote', 'add', 'upstream', url);
  expect(await revisionOf(folder)).toEqual([{ id: 'acme.sample', commit, github, dirty: false }]);
});

test.each([
  ['https://someone:secret@github.acme.example/acme/sample.git', {}, 'https://github.acme.example/acme/sample'],
  ['acme@acme.ghe.com:acme/sample.git', {}, 'https://acme.ghe.com/acme/sample'],
  ['ssh://git@code.example:2222/acme/sample', { GH_HOST: 'code.example' }, 'https://code.example/acme/sample'],
  [
    'https://code.example:8443/acme/sample',
    { GITHUB_SERVER_URL: 'https://code.example:8443' },
    'https://code.example:8443/acme/sample',
  ],
  ['https://code.example/acme/sample', {}, undefined],
  ['git@github.com-work:acme/sample', {}, undefined],
])('the remote %s with %j is the Enterprise repository %s', (url, env, enterpriseUrl) => {
  expect(githubRemote([url], env)).toEqual({ enterpriseUrl });
});

test('a checkout from GitHub Enterprise has permalinks', async () => {
  const { folder, commit } = repository();
  git(folder, 'remote', 'add', 'origin', 'git@github.acme.example:acme/sample.git');
  expect(permalink(await revisionOf(folder), { checkout: 'acme.sample', file: 'src/extension.ts', line: 2 })).toBe(
    `https://github.acme.example/acme/sample/blob/${commit}/src/extension.ts#L2`,
  );
});

test.each([
  ['an edited file', { 'notes.md': 'Edited' }, true],
  ['an untracked file that is analysed', { 'src/extra.ts': '' }, true],
  ['untracked files that are not', { 'out/extension.js': '', 'output/map.json': '' }, false],
])('with %s, uncommitted changes are %j', async (_, files, dirty) => {
  const { folder, commit } = repository();
  expect(await revisionOf(writeFiles(folder, files))).toEqual([{ id: 'acme.sample', commit, dirty }]);
});

test('a shallow clone, a linked work tree and a clone with CRLF name their commit, and are clean', async () => {
  const { folder } = repository();
  const commit = commitAll(folder);
  const [shallow = '', linked = '', crlf = ''] = [1, 2, 3].map(tempFolder);
  git(folder, 'clone', '--depth=1', pathToFileURL(folder).href, shallow);
  git(folder, 'worktree', 'add', '--detach', linked);
  git(folder, 'clone', '--config', 'core.autocrlf=true', '--no-checkout', folder, crlf);
  git(crlf, '-c', 'core.autocrlf=true', 'checkout', 'main');
  utimesSync(join(crlf, 'package.json'), 1, 1); // so that git compares the content
  for (const each of [shallow, linked, crlf]) {
    expect(await revisionOf(each)).toEqual([{ id: 'acme.sample', commit, dirty: false }]);
  }
});

test('a repository with no commit, a damaged one, and a machine without git give no commit', async () => {
  const empty = writeExtension({ files: { 'src/extension.ts': ACTIVATE } });
  git(empty, 'init');
  const damaged = repository().folder;
  rmSync(join(damaged, '.git/HEAD'));
  const whole = repository().folder;
  const none = [{ id: 'acme.sample', dirty: false }];
  expect([await revisionOf(empty), await revisionOf(damaged)]).toEqual([none, none]);
  vi.stubEnv('PATH', tempFolder());
  expect(await revisionOf(whole)).toEqual(none);
});

test("a folder inside a repository has paths from the repository's root, and may import from beside it", async () => {
  const root = writeFiles(tempFolder(), {
    'editor/package.json': manifestWith(),
    'editor/src/extension.ts': `import '../../shared/a';\n${ACTIVATE}`,
    'shared/a.ts': '',
  });
  commitAll(root);
  expect((await read(join(root, 'editor'))).files).toEqual({
    'acme.sample': ['editor/src/extension.ts', 'shared/a.ts'],
  });
});

test('an untracked folder does not take the commit of a repository around it', async () => {
  const inner = writeFiles(join(repository().folder, 'unpacked'), {
    'package.json': manifestWith(),
    'src/extension.ts': ACTIVATE,
  });
  expect(await revisionOf(inner)).toEqual([{ id: 'acme.sample', dirty: false }]);
});

describe('a git URL', () => {
  const { folder, commit: first } = repository();
  git(folder, 'tag', 'v1');
  git(folder, 'branch', 'release/one');
  const second = commitAll(writeFiles(folder, { 'src/extra.ts': '' }));
  const url = pathToFileURL(folder).href;

  test.each([
    ['no ref', '', second],
    ['a branch', '#release/one', first],
    ['a tag', '#v1', first],
    ['a commit', `#${first}`, first],
    ['a short commit', `#${first.slice(0, 8)}`, first],
  ])('with %s gives that commit, and leaves no clone behind', async (_, ref, commit) => {
    const temporary = tempFolder();
    for (const name of ['TMPDIR', 'TEMP']) vi.stubEnv(name, temporary);
    expect(await revisionOf(url + ref)).toEqual([{ id: 'acme.sample', commit, dirty: false }]);
    expect(readdirSync(temporary)).toEqual([]);
  });

  test('with a ref that is not there, or is an option, is refused', async () => {
    await expect(read(`${url}#v9`)).rejects.toThrow(
      /^Cannot fetch file:.*#v9 \(.*v9\)\. Check the address and the ref/,
    );
    await expect(read(`${url}#--all`)).rejects.toThrow('"--all" is not the name of a branch, a tag or a commit.');
  });
});
