import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { loadMap } from '../../src/model/load.ts';
import { packagePath } from '../../src/model/package-root.ts';
import { toolflow } from '../support/cli.ts';
import { readFiles, tempFolder } from '../support/extension.ts';

const cwd = tempFolder();
const folder = join(cwd, 'output/example');

beforeAll(async () => {
  expect((await toolflow(['map'], { cwd })).code).toBe(0);
});

test('the example maps without a warning', () => {
  expect(loadMap(folder).problems).toEqual([]);
});

test('output/example is up to date (`npm run map` writes it again)', () => {
  const [committed, fresh] = [packagePath('output/example'), folder].map((each) => ({
    ...readFiles(each),
    'review.html': '',
  }));
  expect(committed).toEqual(fresh);
});

test('render writes the same files from the saved map', async () => {
  const again = tempFolder();
  expect((await toolflow(['render', join(folder, 'map.json'), '--out', again])).code).toBe(0);
  expect(readFiles(again)).toEqual(readFiles(folder));
});

test('no file holds a path of this machine', () => {
  const isLocal = (text: string) => text.includes(cwd) || text.includes(packagePath('fixtures'));
  expect(Object.entries(readFiles(folder)).flatMap(([path, text]) => (isLocal(text) ? path : []))).toEqual([]);
});
