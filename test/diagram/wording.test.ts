import { expect, test } from 'vitest';
import { fileNamer } from '../../src/diagram/file-names.ts';
import { clipMarked, plainText } from '../../src/diagram/words.ts';

test('the unknown parts of a text are named, inside JSON too', () => {
  expect(plainText('Saved {entry.fileName} in {a + b} as { "ok": {isDone} }')).toBe(
    'Saved ‹file name› in ‹…› as { "ok": ‹is done› }',
  );
});

test('file names stay inside their folder, and differ on any file system', () => {
  expect(['Run', 'run', '../up', 'CON', '漢'].map(fileNamer())).toEqual(['run', 'run-2', 'up', 'con-2', 'unnamed']);
});

test('a cut through code closes its backticks', () => {
  expect(clipMarked('if `first.length > second.length`', 20)).toBe('if `first.length >…`');
});
