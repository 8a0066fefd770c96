import { posix } from 'node:path';
import { ts } from 'ts-morph';
import { expect, test } from 'vitest';
import { packagePath } from '../../src/model/package-root.ts';
import { readFiles } from '../support/extension.ts';

/** These work on a saved map, so they must not know the sources, the tracer or the profile. */
const AFTER_MODEL = ['summary', 'rules', 'diagram', 'report', 'images', 'site', 'compare', 'publish', 'output'];
/** These run the stages. No stage may know them. */
const DRIVERS = ['pipeline', 'cli', 'api'];

const imports = Object.entries(readFiles(packagePath('src')))
  .filter(([path]) => /\.tsx?$/.test(path))
  .flatMap(([from, text]) =>
    ts.preProcessFile(text).importedFiles.map(({ fileName, pos }) => ({
      from,
      to: fileName.startsWith('.') ? posix.join(posix.dirname(from), fileName) : `package:${fileName}`,
      isType: /^(im|ex)port type\b[^;]*$/m.test(text.slice(text.lastIndexOf(';', pos) + 1, pos)),
    })),
  );

const folderOf = (path: string) => path.split('/')[0] ?? '';
const isPackage = (path: string) => path.startsWith('package:');
const importsWhere = (isWrong: (from: string, to: string) => boolean) =>
  imports.filter(({ from, to }) => isWrong(folderOf(from), folderOf(to))).map(({ from, to }) => `${from} -> ${to}`);

/** What is left of a graph when nodes that nothing leads to, or that lead nowhere, are taken away again and again. */
function cyclesIn(edges: { from: string; to: string }[]): string[] {
  const [starts, ends] = [new Set(edges.map(({ from }) => from)), new Set(edges.map(({ to }) => to))];
  const kept = edges.filter(({ from, to }) => ends.has(from) && starts.has(to));
  return kept.length < edges.length ? cyclesIn(kept) : [...new Set(kept.map(({ from, to }) => `${from} -> ${to}`))];
}

test('the imports are found, and so would a cycle be', () => {
  expect(imports).toContainEqual({ from: 'cli/map.ts', to: 'pipeline/render-map.ts', isType: true });
  expect(imports).toContainEqual({ from: 'cli/map.ts', to: 'pipeline/render-map.ts', isType: false });
  expect(cyclesIn(['ab', 'bc', 'cb', 'cd'].map(([from = '', to = '']) => ({ from, to })))).toEqual([
    'b -> c',
    'c -> b',
  ]);
});

test('the model imports nothing else of ours', () => {
  expect(importsWhere((from, to) => from === 'model' && to !== 'model' && !isPackage(to))).toEqual([]);
});

test('everything after the model sees only the model, and never the compiler', () => {
  const seeing = ['model', ...AFTER_MODEL];
  const isAllowed = (to: string) => (isPackage(to) ? !/ts-morph|typescript/.test(to) : seeing.includes(to));
  expect(importsWhere((from, to) => seeing.includes(from) && !isAllowed(to))).toEqual([]);
});

test("the tracer's core knows VS Code only through the interface that it is started with", () => {
  const isOfHost = (path: string) => path.startsWith('trace/vscode/');
  expect(imports.filter(({ from, to }) => isOfHost(to) && !isOfHost(from))).toEqual([
    { from: 'trace/trace-tools.ts', to: 'trace/vscode/host.ts', isType: false },
  ]);
});

test("the host's tables are data: they import only each other", () => {
  const isTable = (path: string) => path.startsWith('trace/vscode/tables/');
  expect(imports.filter(({ from, to }) => isTable(from) && !isTable(to))).toEqual([]);
});

test('no stage imports what runs the stages', () => {
  expect(importsWhere((from, to) => !DRIVERS.includes(from) && DRIVERS.includes(to))).toEqual([]);
});

test('no modules load each other in a cycle', () => {
  expect(cyclesIn(imports.filter(({ isType }) => !isType))).toEqual([]);
});

test('no folders load each other in a cycle', () => {
  const edges = imports
    .filter(({ isType }) => !isType)
    .map(({ from, to }) => ({ from: folderOf(from), to: folderOf(to) }));
  expect(cyclesIn(edges.filter(({ from, to }) => from !== to))).toEqual([]);
});
