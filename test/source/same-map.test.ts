import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { serializeMap } from '../../src/model/serialize.ts';
import { buildMap } from '../../src/pipeline/build-map.ts';
import { exampleFolders, exampleMap } from '../support/example.ts';
import { readFiles, tempFolder, writeFiles } from '../support/extension.ts';
import { commitAll } from '../support/git.ts';

type Files = Record<string, string>;

const withEach = (change: (text: string) => unknown) => (files: Files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [path, change(text)]));
const withAlso = (more: object) => (files: Files) => ({ ...files, ...more });
const copies = (change: (files: Files) => Record<string, unknown>, name = 'copy') =>
  exampleFolders.map((folder) => writeFiles(join(tempFolder(), name), change(readFiles(folder))));
const mapOf = async (folders: string[]) => serializeMap(await buildMap(folders));

const DECOY = "exports.activate = () => require('vscode').window.showInputBox();";

const cases: [name: string, make: () => string[]][] = [
  ['no tsconfig', () => copies(({ 'tsconfig.json': _, ...files }) => files)],
  [
    'a tsconfig with comments, a base that is not installed and other options',
    () =>
      copies(
        withAlso({
          'tsconfig.json':
            '/* Ours. */ { "extends": "@absent/base", // see there\n "compilerOptions": { "strict": false, "target": "es5", }, }',
        }),
      ),
  ],
  ['a tsconfig that does not parse', () => copies(withAlso({ 'tsconfig.json': '<<<<<<< HEAD' }))],
  ['a BOM and CRLF', () => copies(withEach((text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`))],
  ['UTF-16', () => copies(withEach((text) => Buffer.from(`\uFEFF${text}`, 'utf16le')))],
  ['spaces, accents and brackets in its path', () => copies(withAlso({}), 'Mes données [v2] (copie) {a,b} #1 100%')],
  ['a place under folders called node_modules, test and dist', () => copies(withAlso({}), 'node_modules/test/dist')],
  [
    'node_modules and build output',
    () =>
      copies(
        withAlso({
          'out/extension.js': DECOY,
          'dist/extension.js': DECOY,
          'node_modules/vscode/index.js': DECOY,
          'node_modules/@types/vscode/index.d.ts': "declare module 'vscode' {}",
          'node_modules/other/package.json': '{ "engines": { "vscode": ',
          '.vscode-test/extensions/other/package.json': '{ "engines": { "vscode": ',
        }),
      ),
  ],
  [
    'loops of links',
    () =>
      copies(withAlso({})).map((folder) => {
        symlinkSync('..', join(folder, 'src/up'));
        symlinkSync('self.ts', join(folder, 'src/self.ts'));
        symlinkSync('jsconfig.json', join(folder, 'jsconfig.json'));
        return folder;
      }),
  ],
  [
    'a link for its path',
    () =>
      copies(withAlso({})).map((folder) => {
        symlinkSync(folder, `${folder}-link`);
        return `${folder}-link`;
      }),
  ],
  ['the other order on the command line', () => exampleFolders.toReversed()],
];

describe('the map is the same, byte for byte, for a checkout with', () => {
  test.each(cases)('%s', async (_, make) => {
    expect(await mapOf(make())).toBe(serializeMap(await exampleMap()));
  });
});

test('git adds the commit, and changes nothing else', async () => {
  const folders = copies(withAlso({}));
  const commits = folders.map(commitAll);
  const map = await buildMap(folders);
  expect(map.checkouts.map(({ commit }) => commit).sort()).toEqual(commits.sort());
  expect({ ...map, checkouts: map.checkouts.map(({ commit: _, ...rest }) => rest) }).toEqual(await exampleMap());
});
