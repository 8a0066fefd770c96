import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { InputError } from '../../src/model/input-error.ts';
import { exampleMap } from '../support/example.ts';
import { tempFolder, writeFiles } from '../support/extension.ts';
import { pagesOf } from './read-pages.ts';

const folderOf = (files: Record<string, string>) => writeFiles(tempFolder(), files);

test('a template replaces only its own page, and may be saved with a BOM and CRLF', async () => {
  const map = await exampleMap();
  const templates = folderOf({
    'ownership.hbs': '\ufeff# Ours\r\n\r\n{{> note}}\r\n',
    'note.hbs': 'See {{home}}.\r\n',
  });
  const expected = pagesOf(map).set('ownership.md', '# Ours\n\nSee [The database tools](README.md).\n');
  expect(pagesOf(map, { templates })).toEqual(expected);
});

test('a link that a template breaks is a warning', async () => {
  const log = vi.fn();
  pagesOf(await exampleMap(), { templates: folderOf({ 'ownership.hbs': '[More](more.md)' }), log });
  expect(log.mock.calls.flat()).toEqual([
    'warning: ownership.md links to more.md, which is not among the pages or their headings.',
  ]);
});

test.each([
  ['a syntax error', { 'tool.hbs': '{{#if name}}' }, /tool\.hbs: Parse error on line 1/],
  ['an unknown value in a partial', { 'header.hbs': '{{colour}}' }, /header\.hbs: "colour" not defined/],
  ['a missing partial', { 'tool.hbs': '{{> nothing}}' }, /tool\.hbs: The partial nothing could not be found/],
  ['no known name', { 'tools.hbs': '' }, /replaces no template\. Name a file in it after one of: .*tool\.hbs/],
])('%s is named', async (_, files, message) => {
  const map = await exampleMap();
  const render = () => pagesOf(map, { templates: folderOf(files) });
  expect(render).toThrow(InputError);
  expect(render).toThrow(message);
});

test('a folder that is not there is named', async () => {
  const [map, templates] = [await exampleMap(), join(tempFolder(), 'missing')];
  expect(() => pagesOf(map, { templates })).toThrow(`--templates names ${templates}, which is not a folder.`);
});
