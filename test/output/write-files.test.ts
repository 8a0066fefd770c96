import { readdirSync, readFileSync, rmSync, statSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { InputError } from '../../src/model/input-error.ts';
import { writeFiles } from '../../src/output/write-files.ts';
import { writeFiles as plant, readFiles, tempFolder } from '../support/extension.ts';

const write = (folder: string, files: Record<string, string>) => writeFiles(folder, new Map(Object.entries(files)));
function contents(folder: string) {
  const { '.toolflow.json': manifest = '{}', ...files } = readFiles(folder);
  return { owned: JSON.parse(manifest).files, files };
}

test("a rerun replaces its own files, removes its stale ones, and keeps other people's", () => {
  const folder = join(tempFolder(), 'new/folder');
  write(folder, { 'README.md': '1', 'tools/old.md': '1', 'gone/deep/old.md': '1' });
  plant(folder, { 'notes.md': 'mine', 'tools/notes.md': 'mine' });
  write(folder, { 'README.md': '2', 'tools/new.md': '2' });
  expect(contents(folder)).toEqual({
    owned: ['README.md', 'tools/new.md'],
    files: { 'README.md': '2', 'tools/new.md': '2', 'notes.md': 'mine', 'tools/notes.md': 'mine' },
  });
  expect(readdirSync(folder).sort()).toEqual(['.toolflow.json', 'README.md', 'notes.md', 'tools']);
});

test('an unchanged file is not touched, and a deleted one comes back', () => {
  const folder = tempFolder();
  write(folder, { 'a.md': 'a', 'b.md': 'b' });
  utimesSync(join(folder, 'a.md'), 1, 1);
  rmSync(join(folder, 'b.md'));
  write(folder, { 'a.md': 'a', 'b.md': 'b' });
  expect([statSync(join(folder, 'a.md')).mtimeMs, readFileSync(join(folder, 'b.md'), 'utf8')]).toEqual([1000, 'b']);
});

test.each([
  ['a file', { 'gaps.md': 'mine' }, 'gaps.md'],
  ['a folder where a page goes', { 'gaps.md/notes': 'mine' }, 'gaps.md'],
  ['a file where a folder goes', { tools: 'mine' }, 'tools'],
])('%s of someone else stops the run before anything changes', (_, theirs, path) => {
  const folder = tempFolder();
  write(folder, { 'README.md': '1', 'old.md': '1' });
  const before = readFiles(plant(folder, theirs));
  expect(() => write(folder, { 'README.md': '2', 'gaps.md': '2', 'tools/a.md': '2' })).toThrow(
    new InputError(
      `toolflow did not write ${join(folder, path)}, and will not overwrite what is there. Move it, or choose another folder with --out.`,
    ),
  );
  expect(readFiles(folder)).toEqual(before);
});

test("a file that happens to have the right content does not become toolflow's", () => {
  const folder = plant(tempFolder(), { 'map.json': 'same' });
  write(folder, { 'map.json': 'same', 'a.md': '1' });
  write(folder, { 'a.md': '2' });
  expect(contents(folder)).toEqual({ owned: ['a.md'], files: { 'map.json': 'same', 'a.md': '2' } });
});

test('nothing is written or removed through a link', () => {
  const [folder, elsewhere] = [tempFolder(), plant(tempFolder(), { 'a.md': 'mine' })];
  write(folder, { 'tools/a.md': '1' });
  rmSync(join(folder, 'tools'), { recursive: true });
  symlinkSync(elsewhere, join(folder, 'tools'));
  expect(() => write(folder, { 'tools/a.md': '2' })).toThrow('did not write');
  write(folder, { 'README.md': '2' });
  expect(readFiles(elsewhere)).toEqual({ 'a.md': 'mine' });
});

test('a write that fails half-way is undone', () => {
  const folder = tempFolder();
  write(folder, { 'README.md': '1', 'old.md': '1' });
  const before = readFiles(folder);
  expect(() => write(folder, { 'README.md': '2', [`new/${'n'.repeat(300)}.md`]: '2' })).toThrow(
    `Cannot write to ${folder}`,
  );
  expect(readFiles(folder)).toEqual(before);
});

test.each([
  [{ formatVersion: 1, files: ['../outside.md'] }, 'is not a valid list of files'],
  ['{ "formatVersion": 1, "fi', 'is cut off'],
  [{ formatVersion: 2, pages: {} }, 'is in a newer format'],
])('the list of its files %j is refused', (manifest, reason) => {
  expect(() => write(plant(tempFolder(), { '.toolflow.json': manifest }), { 'a.md': '' })).toThrow(reason);
});
