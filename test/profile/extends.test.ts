import { join } from 'node:path';
import { expect, test } from 'vitest';
import { buildMap } from '../../src/pipeline/build-map.ts';
import { loadProfile } from '../../src/profile/load.ts';
import { exampleFolders } from '../support/example.ts';
import { tempFolder, writeFiles } from '../support/extension.ts';
import { mistakesIn, writeProfile } from './support.ts';

test("a team's scenario joins those of a bundled profile, and can use its landmarks and ideals", async () => {
  const profile = writeProfile(`\
extends: example
lessons: [{ text: Ours, scenarios: [reuse] }]
scenarios:
  reuse: { title: Reuse, story: S, tool: prepare_database, via: [connected], ideal: { create: [in-file] } }`);
  const { narrative, problems } = await buildMap(exampleFolders, { profile });
  expect(problems).toEqual([]);
  expect(narrative?.title).toBe('The database tools');
  expect(narrative?.scenarios.map(({ id }) => id)).toEqual(['create', 'failed-migration', 'reuse']);
  expect(narrative?.lessons.map(({ text }) => text === 'Ours')).toEqual([false, false, true]);
});

test('a file is found by an absolute path, and an entry of the same name replaces its own', () => {
  const folder = writeFiles(tempFolder(), {
    'base.yaml': 'formatVersion: 1\ntitle: Base\ninclude: [more.yaml]\nstates: { a: { title: A } }',
    'more.yaml': 'formatVersion: 1\nstates: { b: { title: B } }',
    'own.yaml': 'formatVersion: 1\nstates: { c: { title: C } }',
  });
  const [base, own] = ['base.yaml', 'own.yaml'].map((name) => JSON.stringify(join(folder, name)));
  const { content, files } = loadProfile(
    writeProfile(`extends: ${base}\ninclude: [${own}]\ntitle: Own\nstates: { b: { title: New } }`),
  );
  expect([content.title, ...Object.values(content.states).map(({ title }) => title)]).toEqual(['Own', 'A', 'New', 'C']);
  expect(files.map(({ name }) => name)).toEqual(['p.yaml', 'own.yaml', 'base.yaml', 'more.yaml']);
});

test("a mistake in a list is placed in the file that holds it, past the other profile's items", () => {
  const lessons = 'lessons:\n  - { text: A, scenarios: [gone] }\n  - B\n  - C';
  expect(mistakesIn(`extends: example\n${lessons}`)).toEqual([
    'p.yaml:4:28: There is no scenario `gone`. Use one of create, failed-migration.',
  ]);
});

test.each([
  ['pyhton', 'p.yaml:2:1: There is no bundled profile `pyhton`. Use one of example, python.'],
  ['gone.yaml', 'p.yaml:2:1: There is no file at gone.yaml.'],
  ['other.yaml', 'other.yaml:2:1: The profiles extend each other in a circle, through p.yaml.'],
])('extends: %s is refused', (name, message) => {
  expect(mistakesIn(`extends: ${name}`, { 'other.yaml': 'formatVersion: 1\nextends: p.yaml' })).toEqual([message]);
});
