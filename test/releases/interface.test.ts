import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { describe, expect, test } from 'vitest';
import * as api from '../../src/api/index.ts';
import { packagePath } from '../../src/model/package-root.ts';
import { toolflow } from '../support/cli.ts';
import { readFiles, tempFolder, writeFiles } from '../support/extension.ts';
import { releases } from './releases.ts';
import { schemaChanges } from './schema-changes.ts';

/** Other tests hold these equal to what the code validates. */
const presentSchema = (name: string) => JSON.parse(readFileSync(packagePath(`schemas/${name}.schema.json`), 'utf8'));

/** The usage line, the commands and the flags of a help text, without their descriptions. */
const syntaxIn = (help: string) =>
  [...help.matchAll(/^Usage: (.*)|^ {2}(\S+(?: \S+)*)/gm)].map(([, usage, term]) =>
    (usage ?? term).replace(' [options]', ''),
  );

/** Each field in a map, named with the kind of its object or else the field that holds that. */
function fieldsIn(value: unknown, holder = 'map', found = new Set<string>()) {
  if (Array.isArray(value)) for (const item of value) fieldsIn(item, holder, found);
  else if (typeof value === 'object' && value !== null && holder !== 'excerpts') {
    for (const [key, item] of Object.entries(value)) {
      if (holder !== 'flows') found.add(`${holder === 'steps' ? value.kind : holder}.${key}`);
      fieldsIn(item, holder === 'flows' ? 'flow' : key, found);
    }
  }
  return found;
}

describe.each(releases)('the interface of $name', ({ path, json, checkouts }) => {
  test.each(Object.entries(readFiles(path('help'))))('all in %s is still offered', async (file, before) => {
    const command = file === 'toolflow.txt' ? [] : [file.replace('.txt', '')];
    const { code, stdout } = await toolflow([...command, '--help']);
    expect(code).toBe(0);
    expect(syntaxIn(before)).toContain('-h, --help');
    expect(syntaxIn(stdout)).toEqual(expect.arrayContaining(syntaxIn(before)));
  });

  test('a failed check exits 1, and bad usage or input 2', async () => {
    const files = writeFiles(tempFolder(), {
      'baseline.json': { ...json('baseline.json'), findings: [], prompts: [] },
    });
    const codeOf = async (...args: string[]) => (await toolflow(args)).code;
    expect(await codeOf('check', path('output'), '--baseline', join(files, 'baseline.json'))).toBe(1);
    expect(
      await codeOf('map', checkouts[0], '--profile', path('profile.yaml'), '--strict', '--out', tempFolder()),
    ).toBe(1);
    expect(await codeOf('why', path('output'), 'no_such_tool')).toBe(2);
    expect(await codeOf('render', files, '--out', tempFolder())).toBe(2);
    expect(await codeOf('map', '--no-such-flag')).toBe(2);
  });

  test('its exports are still there', () => {
    const { values, types } = json('exports.json');
    expect(Object.keys(api)).toEqual(expect.arrayContaining(values));
    const lists = readFileSync(packagePath('src/api/index.ts'), 'utf8').match(/\{[^}]*\}/g);
    expect(String(lists).match(/\w+(?=\s*[,}])/g)).toEqual(expect.arrayContaining(types));
  });

  test('its functions still take the same arguments', async () => {
    const [lines, out] = [[] as string[], tempFolder()];
    const log = (line: string) => lines.push(line);
    const map = await api.map(checkouts, { profile: path('profile.yaml'), log });
    expect(lines.splice(0)).not.toEqual([]);
    await api.render(map, out, { log });
    expect(lines).not.toEqual([]);
    expect(api.loadMap(out)).toEqual(map);
    expect(api.diff(api.loadMap(path('partial-map.json')), map)).toContain('prepare_database');
    expect(() => api.loadMap(tempFolder())).toThrow(api.InputError);
  });

  test('every field of its map is still accepted, and still promised', () => {
    const changes = schemaChanges(json('schemas/map.schema.json'), presentSchema('map'));
    expect(changes).toEqual({ forOldFiles: [], forOldReaders: [] });
  });

  test('every field of its profile is still accepted', () => {
    expect(schemaChanges(json('schemas/profile.schema.json'), presentSchema('profile')).forOldFiles).toEqual([]);
  });

  test('new maps are valid by its schema, and have every field that its maps had', async () => {
    const maps = [await api.map(checkouts, { profile: path('profile.yaml') }), await api.map(checkouts.slice(0, 1))];
    const validate = new Ajv2020({ validateFormats: false }).compile(json('schemas/map.schema.json'));
    for (const map of maps) expect(validate(map) || validate.errors).toBe(true);
    const produced = fieldsIn(maps);
    const before = fieldsIn([json('output/map.json'), json('partial-map.json')]);
    expect([...before].filter((field) => !produced.has(field))).toEqual([]);
  });
});

test.each([
  ['a lost field', (route) => delete route.properties.assumptions, 'forOldFiles', '.assumptions exists'],
  ['a lost value', (route) => route.properties.verdict.enum.pop(), 'forOldFiles', '.verdict may be not-known'],
  ['a new required field', (route) => route.required.push('extra'), 'forOldFiles', ' requires extra'],
  ['a field that became optional', (route) => route.required.shift(), 'forOldReaders', ' requires state'],
])('the comparison of schemas finds %s', (_, edit, whom, fact) => {
  const [before, after] = [0, 1].map(() => releases[0].json('schemas/map.schema.json'));
  edit(after.$defs.Route);
  expect(schemaChanges(before, after)[whom]).toContainEqual(expect.stringContaining(`$.tools[].routes[]${fact}`));
});
