import { readFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import { globSync } from 'tinyglobby';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { z } from 'zod';
import { Stage } from '../../src/model/narrative.ts';
import { packagePath } from '../../src/model/package-root.ts';
import { bundledProfiles } from '../../src/profile/bundled.ts';
import { chooseProfile } from '../../src/profile/choose.ts';
import { idealFlows } from '../../src/profile/ideals.ts';
import { loadProfile } from '../../src/profile/load.ts';
import { Profile } from '../../src/profile/schema/profile.ts';
import { readSources } from '../../src/source/read-sources.ts';
import { writeExtension } from '../support/extension.ts';
import { writeProfile } from './support.ts';

describe('the JSON Schema for editors', () => {
  const schema = z.toJSONSchema(Profile, { io: 'input', target: 'draft-7' });
  const validate = new Ajv({ validateFormats: false }).compile(schema);

  test('is up to date (`npm test -- --update` rewrites it)', async () => {
    await expect(`${JSON.stringify(schema, null, 2)}\n`).toMatchFileSnapshot(
      packagePath('schemas/profile.schema.json'),
    );
  });

  test.each(globSync('profiles/**/*.yaml', { cwd: packagePath('.') }))('accepts %s', (path) => {
    validate(parse(readFileSync(packagePath(path), 'utf8'), { merge: true }));
    expect(validate.errors).toBeNull();
  });

  test.each([
    { titel: 'A' },
    { states: { on: {} } },
    { labels: { 'a.ts:12': 'Start' } },
    { assumptions: { a: { text: 'A', code: { run: 'works' } } } },
  ])('refuses %j', (fields) => {
    expect(validate({ formatVersion: 1, ...fields })).toBe(false);
  });
});

describe('choosing a profile', () => {
  async function choose(id: string, file?: string) {
    const [publisher, name] = id.split('.');
    const folder = writeExtension({ manifest: { publisher, name }, files: { 'src/extension.ts': '' } });
    const profile = chooseProfile(file, (await readSources([folder])).extensions);
    return profile && { name: profile.name, bundled: profile.bundled };
  }

  test('a bundled one applies to its first extension, and to no other', async () => {
    expect(await choose('Example.Databases')).toEqual({ name: 'example', bundled: true });
    expect(await choose('ms-python.python')).toEqual({ name: 'python', bundled: true });
    expect(await choose('example.containers')).toBeUndefined();
  });

  test('one that is asked for wins', async () => {
    expect(await choose('example.databases', writeProfile(''))).toEqual({ name: 'p', bundled: false });
  });
});

describe('the Python profile', () => {
  const { content } = loadProfile(packagePath('profiles/python.yaml'));
  const scenarios = Object.entries(content.scenarios);

  test.each(scenarios)('has an ideal for %s in every state and phase, with every stage owned', (_id, scenario) => {
    const flows = idealFlows(content, scenario);
    expect(flows.flatMap(({ phase, states }) => states.map((state) => `${phase} ${state}`))).toEqual(
      ['transition', 'target'].flatMap((phase) => Object.keys(content.states).map((state) => `${phase} ${state}`)),
    );
    for (const { owners, interactive } of flows) {
      expect([Object.keys(owners), interactive]).toEqual([Stage.options, false]);
    }
  });

  test('uses every landmark and ideal that it defines', () => {
    const passed = scenarios.flatMap(([, each]) => [each, ...each.cases].flatMap(({ via = [] }) => via));
    expect(new Set(passed)).toEqual(new Set(Object.keys(content.landmarks)));
    expect(new Set(scenarios.flatMap(([, { ideal }]) => Object.keys(ideal)))).toEqual(
      new Set(Object.keys(content.ideals)),
    );
  });
});

describe.each([...bundledProfiles()])('the bundled profile %s', (_name, path) => {
  const { content, files } = loadProfile(path);

  test('has no ordinal', () => {
    const lines = files.flatMap((file) => readFileSync(file.path, 'utf8').split('\n'));
    expect(lines.filter((line) => /\d(st|nd|rd|th) (call|read) /.test(line))).toEqual([]);
  });

  test.each(Object.entries(content.scenarios))(
    'steers %s by at most eight landmarks, and says how it goes',
    (_id, scenario) => {
      for (const state of Object.keys(content.states)) {
        const own = scenario.cases.find(({ states }) => states.includes(state));
        expect(scenario.via ?? own?.via).toBeDefined();
        expect([...(scenario.via ?? []), ...(own?.via ?? [])].length).toBeLessThanOrEqual(8);
        expect([...scenario.assume, ...(own?.assume ?? [])]).toEqual([]);
        expect(Object.keys({ ...scenario.expect, ...own?.expect }).sort()).toEqual(['ends', 'waits']);
      }
    },
  );
});
