import { cpSync, existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { loadMap } from '../../src/model/load.ts';
import { isBlockingPrompt } from '../../src/model/route.ts';
import { toolflow } from '../support/cli.ts';
import { readFiles, tempFolder, writeFiles } from '../support/extension.ts';
import { releases } from './releases.ts';

test('the first release is among the fixtures', () => {
  expect(releases.map(({ name }) => name)).toContain('82bf115');
});

describe.each(releases)('what was stored with $name', ({ path, text, json, checkouts }) => {
  const stored = json('output/map.json');
  const check = (map: string, baseline: string, ...flags: string[]) =>
    toolflow(['check', map, '--baseline', baseline, ...flags]);

  test.each(['output/map.json', 'partial-map.json'])('%s loads whole, and renders', async (file) => {
    const [map, out] = [json(file), tempFolder()];
    expect(loadMap(path(file))).toMatchObject(map);
    expect((await toolflow(['render', path(file), '--out', out])).code).toBe(0);
    const { 'map.json': saved, 'review.html': review, ...pages } = readFiles(out);
    expect(JSON.parse(saved)).toMatchObject(map);
    for (const { name } of map.tools)
      expect([pages[`tools/${name}.md`], review]).toEqual(Array(2).fill(expect.stringContaining(name)));
  });

  test('its list of files lets a rerun replace every page, and remove those that are no longer needed', async () => {
    const [out, fresh] = [writeFiles(tempFolder(), { 'notes.md': 'Mine' }), tempFolder()];
    cpSync(path('output'), out, { recursive: true });
    const { files } = json('output/.toolflow.json');
    writeFiles(out, Object.fromEntries(files.map((file) => [file, 'Edited'])));
    expect((await toolflow(['render', path('output'), '--out', out])).code).toBe(0);
    expect(files.filter((file) => !existsSync(join(out, file)))).toEqual([]);

    // The release's list does not own the pages that were added since, so the second run starts from its files alone.
    rmSync(out, { recursive: true });
    cpSync(path('output'), out, { recursive: true });
    writeFiles(out, { 'notes.md': 'Mine' });
    const bare = writeFiles(tempFolder(), { 'map.json': { ...stored, narrative: undefined } });
    for (const folder of [out, fresh]) expect((await toolflow(['render', bare, '--out', folder])).code).toBe(0);
    expect(readFiles(out)).toEqual({ ...readFiles(fresh), 'notes.md': 'Mine' });
  });

  test.each(stored.tools)('why names every prompt of $name', async ({ name, routes }) => {
    const { code, stdout } = await toolflow(['why', path('output'), name]);
    expect(code).toBe(0);
    for (const { location } of routes.flatMap(({ effects }) => effects).filter(isBlockingPrompt)) {
      expect(stdout).toContain(`${location.file}:${location.line}`);
    }
  });

  test('diff tells its maps apart', async () => {
    const same = await toolflow(['diff', path('output'), path('output')]);
    const other = await toolflow(['diff', path('partial-map.json'), path('output')]);
    expect([same.code, other.code]).toEqual([0, 0]);
    expect(same.stdout).not.toContain('prepare_database');
    expect(other.stdout).toContain('prepare_database');
  });

  test('its baseline accepts its map, and an update keeps all of it', async () => {
    const baseline = join(writeFiles(tempFolder(), { 'baseline.json': text('baseline.json') }), 'baseline.json');
    expect((await check(path('output'), baseline)).code).toBe(0);
    expect((await check(path('output'), baseline, '--update')).code).toBe(0);
    expect(JSON.parse(readFileSync(baseline, 'utf8'))).toMatchObject(json('baseline.json'));
  });

  test('its profile applies whole, and its baseline accepts the new map', async () => {
    const out = tempFolder();
    const { code } = await toolflow(['map', ...checkouts, '--profile', path('profile.yaml'), '--strict', '--out', out]);
    expect(code).toBe(0);
    const { states, variants, narrative, problems } = loadMap(out);
    // How a scenario's route is traced may improve. All else here is the profile's own.
    const scenarios = stored.narrative.scenarios.map(({ current, ...scenario }) => ({
      ...scenario,
      current: current.map(({ route: { state }, ...run }) => ({ ...run, route: { state } })),
    }));
    expect({ states, variants, narrative, problems }).toMatchObject({
      states: stored.states,
      variants: stored.variants,
      narrative: { ...stored.narrative, scenarios },
      problems: [],
    });
    expect(await check(out, path('baseline.json'))).toMatchObject({ code: 0 });
    expect((await toolflow(['diff', path('output'), out])).code).toBe(0);
  });

  test('its starter profile applies', async () => {
    const { code } = await toolflow([
      'map',
      ...checkouts,
      '--profile',
      path('starter.yaml'),
      '--strict',
      '--out',
      tempFolder(),
    ]);
    expect(code).toBe(0);
  });
});
