import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { readSources } from '../../src/source/read-sources.ts';
import { manifestWith, tempFolder, toolEntry, writeExtension, writeFiles } from '../support/extension.ts';
import { ACTIVATE, filesOf, read } from './read.ts';

const paths = (map: object, more: object = {}) => ({ compilerOptions: { paths: map, ...more } });

const cases: [name: string, code: string, files: Record<string, unknown>, expected: string[]][] = [
  [
    'every way to load a module',
    "import './a'; export * from './b.js'; import c = require('./c'); require('./d'); void import('./e');",
    { 'src/a.tsx': '', 'src/b.ts': '', 'src/c/index.ts': '', 'src/d.js': '', 'src/e.ts': '', 'src/unused.ts': '' },
    ['src/a.tsx', 'src/b.ts', 'src/c/index.ts', 'src/d.js', 'src/e.ts'],
  ],
  ['no module that only gives types', "import type { A } from './a';", { 'src/a.ts': '' }, []],
  ['JavaScript, not the declarations beside it', "import './a';", { 'src/a.js': '', 'src/a.d.ts': '' }, ['src/a.js']],
  ['a specifier with backslashes', "import '.\\\\lib\\\\a';", { 'src/lib/a.ts': '' }, ['src/lib/a.ts']],
  ['an alias', "import '@/a';", { 'tsconfig.json': paths({ '@/*': ['./src/*'] }), 'src/a.ts': '' }, ['src/a.ts']],
  [
    'an alias with backslashes',
    "import '@/a';",
    { 'tsconfig.json': paths({ '@/*': ['.\\src\\*'] }), 'src/a.ts': '' },
    ['src/a.ts'],
  ],
  [
    'a baseUrl',
    "import 'lib/a';",
    { 'jsconfig.json': { compilerOptions: { baseUrl: 'src' } }, 'src/lib/a.js': '' },
    ['src/lib/a.js'],
  ],
  [
    'an alias in a tsconfig with comments, one absent base and one present',
    "import '~/a';",
    {
      'tsconfig.json': '// Shared.\n{ "extends": ["@absent/config", "./config/base"], /* end */ }',
      'config/base.json': paths({ '~/*': ['../src/*'] }),
      'src/a.ts': '',
    },
    ['src/a.ts'],
  ],
  [
    'an alias in a referenced project',
    "import 'core';",
    {
      'tsconfig.json': { files: [], references: [{ path: './tsconfig.host.json' }, { path: '.' }] },
      'tsconfig.host.json': paths({ core: ['./core/main.ts'] }),
      'core/main.ts': '',
    },
    ['core/main.ts'],
  ],
  ['no alias for vscode', "import 'vscode';", { 'tsconfig.json': paths({ vscode: ['./shim.ts'] }), 'shim.ts': '' }, []],
  [
    'a tsconfig that extends itself',
    "import './a';",
    { 'tsconfig.json': { extends: './tsconfig.json' }, 'src/a.ts': '' },
    ['src/a.ts'],
  ],
  [
    'a tsconfig with values of the wrong type',
    "import './a'; import 'b'; import 'c/d';",
    {
      'tsconfig.json': { references: [null, { path: 3 }], ...paths({ b: null, 'c/*': [7] }, { outDir: [] }) },
      'src/a.ts': '',
    },
    ['src/a.ts'],
  ],
  [
    'a tsconfig whose base is nested without end',
    "import './a';",
    { 'tsconfig.json': { extends: './base.json' }, 'base.json': '['.repeat(200_000), 'src/a.ts': '' },
    ['src/a.ts'],
  ],
  [
    'the imports field',
    "import '#lib/a';",
    { 'package.json': manifestWith({ imports: { '#lib/*': './src/lib/*.js' } }), 'src/lib/a.ts': '' },
    ['src/lib/a.ts'],
  ],
  [
    'a linked package',
    "import 'core';",
    {
      'package.json': manifestWith({ dependencies: { core: 'file:.\\core' } }),
      'core/package.json': { name: 'core', main: 'dist/main.js' },
      'core/src/main.ts': '',
    },
    ['core/src/main.ts'],
  ],
  ['no installed package', "import 'left'; import '../node_modules/left';", { 'node_modules/left/index.js': '' }, []],
];

describe('imports lead to', () => {
  test.each(cases)('%s', async (_, code, files, expected) => {
    const folder = writeExtension({ files: { 'src/extension.ts': `${code}\n${ACTIVATE}`, ...files } });
    expect(await filesOf(folder)).toEqual(['src/extension.ts', ...expected]);
  });
});

test("missing code of the checkout's own is told apart from an installed package", async () => {
  const folder = writeExtension({
    files: { 'src/extension.ts': ACTIVATE, 'tsconfig.json': paths({ 'gen/*': ['./gen/*'] }) },
  });
  const [extension] = (await readSources([folder])).extensions;
  const isOwn = (specifier: string) => extension?.entry && extension.isOwnModule(specifier, extension.entry);
  expect(['./absent', 'gen/absent', 'left', 'node:fs', 'vscode'].filter(isOwn)).toEqual(['./absent', 'gen/absent']);
});

describe('a monorepo', () => {
  const extension = (name: string, code: string, fields: object = {}) => ({
    [`packages/${name}/package.json`]: manifestWith({ name, ...fields }),
    [`packages/${name}/src/extension.ts`]: `${code}\n${ACTIVATE}`,
  });
  const withTools = { contributes: { languageModelTools: [toolEntry('list')] } };
  const monorepo = () =>
    writeFiles(tempFolder(), {
      'package.json': { name: 'suite', workspaces: ['packages/*'] },
      ...extension('tools', "import '@suite/core/list'; run('helper.open');", withTools),
      ...extension('helper', '', { contributes: { commands: [{ command: 'helper.open' }] } }),
      ...extension('unrelated', ''),
      'packages/core/package.json': { name: '@suite/core', exports: { './list': './dist/list.js' } },
      'packages/core/src/list.ts': '',
      'packages/core/dist/list.js': '',
      'packages/template/package.json': '{ "name": {{name}} }',
      'packages/tools/test/fixtures/package.json': manifestWith({ name: 'fixture', ...withTools }),
      'packages/tools/dist/package.json': manifestWith({ name: 'tools', ...withTools }),
    });

  test('gives the extensions that have tools, and those that they call', async () => {
    expect(await read(monorepo())).toEqual({
      checkouts: [{ id: 'suite', dirty: false }],
      files: {
        'acme.helper': ['packages/helper/src/extension.ts'],
        'acme.tools': ['packages/tools/src/extension.ts', 'packages/core/src/list.ts'],
      },
      problems: [],
    });
  });

  test("without git, one package's folder is all that is read", async () => {
    expect((await read(join(monorepo(), 'packages/tools'))).files).toEqual({ 'acme.tools': ['src/extension.ts'] });
  });
});
