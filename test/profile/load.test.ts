import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { packagePath } from '../../src/model/package-root.ts';
import { loadProfile } from '../../src/profile/load.ts';
import { tempFolder, writeFiles } from '../support/extension.ts';
import { mistakesIn, refusalOf, writeProfile } from './support.ts';

const fileWith = (text: string) => join(writeFiles(tempFolder(), { 'p.yaml': text }), 'p.yaml');

describe('a mistake is named with its file, line and column', () => {
  test.each([
    ['broken YAML', 'title: [a'],
    ['a key given twice', 'title: A\ntitle: B'],
    ['an alias without an anchor', 'title: *gone'],
    ['an alias inside its anchor', 'states: &all\n  on: *all'],
    ['an unknown key', 'states:\n  on:\n    title: On\n    setings: {}'],
    ['a missing key', 'states:\n  on:\n    settings: {}'],
    ['a missing text', 'questions:\n  - question: Why?'],
    ['a name with capitals', 'states:\n  On: { title: On }'],
    ['an id without a publisher', 'extensions:\n  main: { id: sample }'],
    ['an extension named like a role', 'extensions:\n  host: { id: acme.sample }'],
    ['an unknown extension in a state', 'states:\n  on: { title: On, extensions: { other: absent } }'],
    ['a variant named like a state', 'states:\n  on: { title: On }\nvariants:\n  on: { title: On }'],
    ['a pointer with a line number', 'labels:\n  src/a.ts:12: Start'],
    ['a link that is not https', 'lessons:\n  - text: A\n    links: { here: "javascript:go()" }'],
    ['an unknown gap', 'lessons:\n  - text: A\n    gaps: [hang]'],
    ['an unknown supposition', 'assumptions:\n  a:\n    text: A\n    code: { run: works }'],
    ['a read that fails', 'assumptions:\n  a:\n    text: A\n    code: { read x in run: fails }'],
    ['an unknown state', 'scenarios:\n  s: { title: S, story: S, tool: t, cases: [{ states: [off] }] }'],
    [
      'a state in two cases',
      'scenarios:\n  s:\n    { title: S, story: S, tool: t, cases: [{ states: [default] }, { states: [default] }] }',
    ],
    ['a missing include', 'include: [more.yaml]'],
  ])('%s', (_name, body) => {
    expect(mistakesIn(body)).toMatchSnapshot();
  });

  test('all mistakes of a kind come at once', () => {
    expect(mistakesIn('titel: A\nlessons: 3').map((line) => line.split(' ')[0])).toEqual([
      'p.yaml:3:1:',
      'p.yaml:2:1:',
    ]);
  });

  test('of many names, the nearest is suggested', () => {
    const states = [...'abcdefghi', 'enabled'].map((name) => `  ${name}: { title: T }`).join('\n');
    expect(
      mistakesIn(`scenarios:\n  s: { title: S, story: S, tool: t, cases: [{ states: [enabld] }] }\nstates:\n${states}`),
    ).toEqual(['p.yaml:3:56: There is no state `enabld`. The nearest is `enabled`.']);
  });
});

describe('the format version', () => {
  const empty =
    '1:1: The file is empty. A profile needs at least `formatVersion: 1`; `toolflow init` writes a starter.';

  test.each([
    [
      'future: true\nformatVersion: 2\n',
      '2:1: The profile is in a newer format (version 2) than this toolflow reads (version 1). Upgrade toolflow.',
    ],
    ['', empty],
    ['# To do\n', empty],
    ['title: A\n', '1:1: `formatVersion` is missing. Add the line `formatVersion: 1`.'],
    [
      'formatVersion: "1"\n',
      '1:1: `formatVersion` is text, and must be a number. Write `formatVersion: 1`, with no quotes.',
    ],
    ['formatVersion: 0\n', '1:1: There is no format version 0. Write `formatVersion: 1`.'],
    [
      '- formatVersion: 1\n',
      '1:1: The file holds a list, and a profile holds keys such as `formatVersion: 1`; `toolflow init` writes a starter.',
    ],
    [
      'formatVersion:1\n',
      '1:1: The file holds one value, and a profile holds keys such as `formatVersion: 1`; `toolflow init` writes a starter.',
    ],
  ])('%j is refused with its cause, and no word of its other keys', (text, message) => {
    expect(refusalOf(fileWith(text))).toEqual([`p.yaml:${message}`]);
  });
});

test('a missing file, or a folder, is refused with the next step', () => {
  expect(refusalOf(join(tempFolder(), 'none.yaml'))).toEqual([
    'There is no profile file at none.yaml. `toolflow init` writes a starter.',
  ]);
  expect(() => loadProfile(tempFolder())).toThrow('There is no profile file');
});

test.each(['\r\n', '\r'])('a BOM and the line end %j change neither the content nor a position', (lineEnd) => {
  const saved = (text: string) => fileWith(`\ufeff${text.replaceAll('\n', lineEnd)}`);
  const example = packagePath('profiles/example.yaml');
  expect(loadProfile(saved(readFileSync(example, 'utf8'))).content).toEqual(loadProfile(example).content);
  expect(refusalOf(saved('formatVersion: 1\ntitel: A\n'))).toEqual(mistakesIn('titel: A'));
});

describe('included files', () => {
  const more = (body: string) => ({ 'parts/more.yaml': `formatVersion: 1\n${body}\n` });
  const root = 'include: [parts/more.yaml]\ntitle: A\nstates:\n  on: { title: On }';

  test('add to named sections, and may refer to each other', () => {
    const scenario = 'scenarios:\n  s: { title: S, story: S, tool: t, cases: [{ states: [on, off] }] }';
    const { content } = loadProfile(writeProfile(root, more(`states:\n  off: { title: Off }\n${scenario}`)));
    expect([content.title, Object.keys(content.states), Object.keys(content.scenarios)]).toEqual([
      'A',
      ['on', 'off'],
      ['s'],
    ]);
  });

  test.each([
    ['states:\n  on: { title: Again }', '3:3: `on` is already defined in p.yaml. Keep one.'],
    ['title: B', '2:1: `title` is already defined in p.yaml. Keep one.'],
    ['include: [../p.yaml]', '2:1: Only the first file may include others.'],
    ['lessons:\n  - { text: A, scenarios: [s] }', '3:28: There is no scenario `s`. Define it first.'],
  ])('are named for their own mistakes: %j', (body, message) => {
    expect(mistakesIn(root, more(body))).toEqual([`${join('parts', 'more.yaml')}:${message}`]);
  });
});

describe('a proposed tool', () => {
  const propose = (fields: object, result: object = { type: 'object' }) => {
    const entry = { name: 'make', displayName: 'Make', modelDescription: 'Makes.', ...fields };
    const body = `proposal: ${JSON.stringify({ summary: 'S', contracts: [{ owner: 'agent', why: 'W', entry, result }] })}`;
    return mistakesIn(body).map((line) => line.replace(/^\S+ /, ''));
  };

  test('may be any entry that VS Code accepts', () => {
    expect(
      propose({ canBeReferencedInPrompt: true, toolReferenceName: 'make', inputSchema: { type: 'object' } }),
    ).toEqual([]);
  });

  test.each([
    [{ name: 'copilot_make' }, /starts with neither copilot_ nor vscode_/],
    [{ modelDescription: undefined }, /`modelDescription` is missing/],
    [{ canBeReferencedInPrompt: true }, /needs a `toolReferenceName`/],
    [{ inputSchema: { type: 'string' } }, /needs `type: object`/],
    [{ inputSchema: { type: 'object', required: 'name' } }, /not valid JSON Schema: it must be array/],
  ])('is refused with %j', (fields, message) => {
    expect(propose(fields)).toEqual([expect.stringMatching(message)]);
  });

  test('needs a valid schema for its result', () => {
    expect(propose({}, { type: 'object', properties: 3 })).toEqual([
      'This is not valid JSON Schema: it must be object.',
    ]);
  });
});
