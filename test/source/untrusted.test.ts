import { chmodSync, readdirSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { readSources } from '../../src/source/read-sources.ts';
import { manifestWith, tempFolder, writeExtension, writeFiles } from '../support/extension.ts';
import { commitAll, git } from '../support/git.ts';
import { ACTIVATE, filesOf, read } from './read.ts';

test("no program that a checkout's git configuration names is run", async () => {
  const marks = tempFolder();
  const folder = writeExtension({ files: { 'src/extension.ts': ACTIVATE, '.gitattributes': '*.ts filter=mark\n' } });
  const commit = commitAll(folder);
  writeFiles(folder, { '.git/hooks/post-index-change': `#!/bin/sh\ntouch '${marks}/hook'\n` });
  chmodSync(join(folder, '.git/hooks/post-index-change'), 0o755);
  git(folder, 'config', 'core.fsmonitor', `touch '${marks}/monitor'; false`);
  git(folder, 'config', 'filter.mark.clean', `touch '${marks}/filter'; cat`);
  utimesSync(join(folder, 'src/extension.ts'), 1, 1); // so that git reads the file again

  expect((await read(folder)).checkouts).toEqual([{ id: 'acme.sample', commit, dirty: false }]);
  expect(readdirSync(marks)).toEqual([]);
  git(folder, 'status');
  expect(readdirSync(marks).sort()).toEqual(['filter', 'hook', 'monitor']);
});

test('nothing outside the checkout is read, by any route', async () => {
  const parent = writeFiles(tempFolder(), {
    'private/secret.ts': 'export const secret = 1;',
    'private/package.json': { name: 'private', main: 'secret.ts' },
    'private/nls.json': { title: 'Secret' },
    'private/tsconfig.json': { compilerOptions: { paths: { inherited: ['../checkout/src/inner.ts'] } } },
  });
  const specifiers = [
    '../../private/secret',
    `${parent}/private/secret`,
    './file',
    './folder/secret',
    'alias',
    'linked',
    'inherited',
  ];
  const folder = writeFiles(join(parent, 'checkout'), {
    'package.json': manifestWith({ displayName: '%title%', dependencies: { linked: 'file:../private' } }),
    'tsconfig.json': { extends: '../private/tsconfig.json' },
    'jsconfig.json': { compilerOptions: { paths: { alias: ['../private/secret.ts'] } } },
    'src/extension.ts': `/// <reference path="../../private/secret.ts" />\n${specifiers.map((each) => `import ${JSON.stringify(each)};\n`).join('')}${ACTIVATE}`,
    'src/inner.ts': '',
  });
  symlinkSync(join(parent, 'private/secret.ts'), join(folder, 'src/file.ts'));
  symlinkSync(join(parent, 'private'), join(folder, 'src/folder'));
  symlinkSync(join(parent, 'private/nls.json'), join(folder, 'package.nls.json'));

  expect(await filesOf(folder)).toEqual(['src/extension.ts']);
  const { extensions, textOf } = await readSources([folder]);
  expect(extensions.map(({ info }) => info.displayName)).toEqual(['%title%']);
  expect(['src/file.ts', '../private/secret.ts'].flatMap((file) => textOf('acme.sample', file) ?? [])).toEqual([]);
});

test('a link that stays inside is followed, but not one into .git', async () => {
  const folder = writeExtension({
    files: { 'src/extension.ts': `import './a'; import './b';\n${ACTIVATE}`, 'lib/real.ts': '' },
  });
  commitAll(folder);
  symlinkSync('../lib/real.ts', join(folder, 'src/a.ts'));
  symlinkSync('../.git/config', join(folder, 'src/b.ts'));
  expect(await filesOf(folder)).toEqual(['src/extension.ts', 'lib/real.ts']);
});

describe('the run goes on past a file', () => {
  const readWith = (text: string) =>
    read(
      writeExtension({
        files: {
          'src/extension.ts': `import './odd'; import './next';\n${ACTIVATE}`,
          'src/odd.ts': text,
          'src/next.ts': '',
        },
      }),
    );
  const at = (line: number) => ({ checkout: 'acme.sample', file: 'src/odd.ts', line });

  test('with a syntax error', async () => {
    const { files, problems } = await readWith('const a = 1;\nconst b = ;\n');
    expect(files).toEqual({ 'acme.sample': ['src/extension.ts', 'src/odd.ts', 'src/next.ts'] });
    const message = 'src/odd.ts has a syntax error (Expression expected). It was read as far as it parses.';
    expect(problems).toEqual([{ kind: 'syntax', message, at: at(2) }]);
  });

  test.each([
    ['that is too large', ' '.repeat(5 * 2 ** 20 + 1), 'larger than the limit of 5 MB'],
    [
      'that is nested too deep',
      `x = ${'['.repeat(600)}${']'.repeat(600)};`,
      'nested deeper than the limit of 500 levels',
    ],
    ['that is too deep to parse', `x = ${'['.repeat(500_000)}`, 'nested deeper than the limit of 500 levels'],
  ])('%s', async (_, text, reason) => {
    const { files, problems } = await readWith(text);
    expect(files).toEqual({ 'acme.sample': ['src/extension.ts', 'src/next.ts'] });
    expect(problems).toEqual([{ kind: 'skipped', message: `src/odd.ts is ${reason}, so it was left out.`, at: at(1) }]);
  });
});
