import { readdirSync } from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { loadMap } from '../../src/model/load.ts';
import { pagesOf, tableAfter } from '../report/read-pages.ts';
import { tempFolder, writeFiles } from '../support/extension.ts';
import { releases } from './releases.ts';

describe.each(releases)('the templates of $name', ({ path, text }) => {
  const map = loadMap(path('output'));

  /** A value that is gone but only tested by `#if` throws nothing, and leaves its section out. */
  const sections = (page: string) =>
    new Set(
      page
        .replace(/<a name.*?<\/a>/g, '')
        .match(/^#+ [A-Z][^\d\n]*$|^Owners:|^- \*\*[\w ]+:\*\*|^\| What happened|<summary>The source/gm),
    );

  test('give every page the sections that it had', () => {
    const log = vi.fn();
    const pages = pagesOf(map, { templates: path('templates'), log });
    expect(log.mock.calls).toEqual([]);
    const stored = readdirSync(path('output'), { recursive: true, encoding: 'utf8' });
    for (const file of stored.filter((each) => each.endsWith('.md'))) {
      const page = pages.get(file.replaceAll('\\', '/'));
      expect([...sections(page)], file).toEqual(expect.arrayContaining([...sections(text(`output/${file}`))]));
      expect(page, file).not.toMatch(/\[object Object\]|✎ ✎/);
    }
  });

  test('still say that a tool waits, on what, and where it is declared', () => {
    const page = pagesOf(map, { templates: path('templates') }).get('tools/create_database.md');
    expect(tableAfter(page, 'create_database')[1]).toEqual([
      'Waits on a person',
      'Can wait on 2 prompts',
      'Can wait on 1 prompt',
    ]);
    expect(tableAfter(page, 'Prompts that the call waits on')).toHaveLength(1 + 3);
    expect(tableAfter(page, 'Declaration')[1][0]).toBe('Contributed by');
  });

  test.each(readdirSync(path('templates')))("%s works among today's", (file) => {
    const log = vi.fn();
    const templates = writeFiles(tempFolder(), { [file]: text(`templates/${file}`) });
    const pages = pagesOf(map, { templates, log });
    expect(log.mock.calls).toEqual([]);
    expect([...pages.values()].join()).not.toContain('[object Object]');
    expect(pages.get('tools/create_database.md').split('## Prompts')[1].split('\n## ')[0]).toContain(
      'Which database server',
    );
  });
});
