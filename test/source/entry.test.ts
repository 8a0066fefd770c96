import { describe, expect, test } from 'vitest';
import { writeExtension } from '../support/extension.ts';
import { ACTIVATE, filesOf, read } from './read.ts';

const BUILT = 'exports.activate = function () {};\n';

const cases: [name: string, manifest: object, files: Record<string, unknown>, expected: string[]][] = [
  ['a main that names absent build output', {}, { 'src/extension.ts': ACTIVATE }, ['src/extension.ts']],
  [
    'build output beside its source',
    {},
    { 'src/extension.ts': ACTIVATE, 'out/extension.js': BUILT },
    ['src/extension.ts'],
  ],
  ['a main with backslashes', { main: '.\\out\\host\\main' }, { 'src/host/main.ts': ACTIVATE }, ['src/host/main.ts']],
  ['plain JavaScript', { main: 'index' }, { 'index.js': BUILT }, ['index.js']],
  ['TypeScript compiled in place', { main: 'main.js' }, { 'main.ts': ACTIVATE, 'main.js': BUILT }, ['main.ts']],
  [
    'a web extension',
    { main: undefined, browser: 'dist/web/start.js' },
    { 'src/web/start.ts': ACTIVATE, 'src/start.ts': ACTIVATE },
    ['src/web/start.ts'],
  ],
  [
    'outDir and rootDir',
    { main: 'target/go.js' },
    {
      'tsconfig.json': { compilerOptions: { outDir: 'target', rootDir: 'code' } },
      'code/go.ts': ACTIVATE,
      'a.ts': ACTIVATE,
    },
    ['code/go.ts'],
  ],
  [
    "a bundler's configuration",
    { main: 'dist/bundle.js' },
    {
      'webpack.config.js': "module.exports = { entry: './src/host/start.ts' };",
      'src/host/start.ts': ACTIVATE,
      'src/old.ts': ACTIVATE,
    },
    ['src/host/start.ts'],
  ],
  [
    'a bundler in an npm script',
    { main: 'dist/bundle.js', scripts: { build: 'esbuild src/host/start.ts --bundle' } },
    { 'src/host/start.ts': ACTIVATE, 'src/old.ts': ACTIVATE },
    ['src/host/start.ts'],
  ],
  [
    'the only module outside the tests that exports activate',
    { main: 'dist/bundle.js' },
    { 'source/boot.ts': 'const activate = () => {};\nexport { activate };', 'test/fake.ts': ACTIVATE },
    ['source/boot.ts'],
  ],
  [
    'a stub that loads the real bundle',
    {},
    {
      'src/extension.ts': "export const activate = () => eval('require')('./real').activate();",
      'src/real.ts': ACTIVATE,
    },
    ['src/real.ts'],
  ],
];

describe('the entry is found from', () => {
  test.each(cases)('%s', async (_, manifest, files, expected) => {
    expect(await filesOf(writeExtension({ manifest, files }))).toEqual(expected);
  });
});

test('with no entry, all code but the tests is read, and the map says so', async () => {
  const { files, problems } = await read(
    writeExtension({ files: { 'src/a.ts': '', 'src/b.js': '', 'src/a.test.ts': '' } }),
  );
  expect(files).toEqual({ 'acme.sample': ['src/a.ts', 'src/b.js'] });
  expect(problems).toEqual([
    {
      kind: 'setup',
      message: 'The module that activates acme.sample was not found, so all of its code but the tests was read.',
      at: { checkout: 'acme.sample', file: 'package.json', line: 8 },
    },
  ]);
});
