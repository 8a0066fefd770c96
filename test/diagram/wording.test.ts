import { expect, test } from 'vitest';
import { fileNamer } from '../../src/diagram/file-names.ts';
import { describeCondition } from '../../src/diagram/wording.ts';
import { plainText } from '../../src/diagram/words.ts';

const at = { checkout: 'sample', file: 'src/extension.ts', line: 1 };

test.each([
  ['folder', 'there is a folder', 'there is no folder'],
  ['!this.entry', 'there is no entry', 'there is an entry'],
  ['packages.length === 0', 'there are no packages', 'there are packages'],
  ['files.length > 1', 'the number of files is over 1', 'the number of files is at most 1'],
  ["answer !== 'Replace'", 'answer is not “Replace”', 'answer is “Replace”'],
  ['project.isOpen && !saved', 'project is open and nothing is saved', 'project is not open or something is saved'],
  ['seen.has(key)', 'seen has key', 'seen does not have key'],
  ['fs.existsSync(folder)', 'folder exists', 'folder does not exist'],
  ["settings.get('useCache')", '“useCache” is set', '“useCache” is not set'],
  ["typeof size === 'number'", 'size is of type number', 'size is not of type number'],
  ['token.isCancellationRequested', 'the call is cancelled', 'the call is not cancelled'],
  ['list.some((x) => x.ok)', '“list.some((x) => x.ok)” is true', '“list.some((x) => x.ok)” is false'],
])('the test %s reads as a clause, and so does its opposite', (text, passes, fails) => {
  expect([true, false].map((holds) => describeCondition({ text, holds, about: 'other', at }))).toEqual([passes, fails]);
});

test('the unknown parts of a text are named, inside JSON too', () => {
  expect(plainText('Saved {entry.fileName} in {a + b} as { "ok": {isDone} }')).toBe(
    'Saved ‹file name› in ‹…› as { "ok": ‹is done› }',
  );
});

test('file names stay inside their folder, and differ on any file system', () => {
  expect(['Run', 'run', '../up', 'CON', '漢'].map(fileNamer())).toEqual(['run', 'run-2', 'up', 'con-2', 'unnamed']);
});
