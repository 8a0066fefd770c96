import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { packagePath } from '../../src/model/package-root.ts';
import { isBlockingPrompt } from '../../src/model/route.ts';
import { buildMap } from '../../src/pipeline/build-map.ts';
import { print } from '../differential/generate/print.ts';
import { programFor } from '../differential/generate/program.ts';
import { exampleMap } from '../support/example.ts';
import { writeSample } from '../support/sample.ts';
import { viewFaults, witnessFaults } from './witness-faults.ts';

const readerOf = (folderOf) => (at) => readFileSync(join(folderOf(at.checkout.split('.').at(-1)), at.file), 'utf8');
const readExample = readerOf((name) => packagePath(`fixtures/example/${name}`));
const promptsIn = ({ tools }) =>
  tools.flatMap(({ routes }) => routes.flatMap(({ effects }) => effects.filter(isBlockingPrompt)));

test("the example's witnesses are true to the source, and the same in every view", async () => {
  const map = await exampleMap();
  expect([...witnessFaults(map, readExample), ...viewFaults(map)]).toEqual([]);
});

test('so are those of generated programs', async () => {
  let witnesses = 0;
  for (let seed = 1; seed <= 30; seed++) {
    const samples = print(programFor(seed)).extensions;
    const folders = new Map(samples.map((sample) => [sample.name, writeSample(sample)]));
    const map = await buildMap([...folders.values()]);
    witnesses += promptsIn(map).length;
    const faults = [
      ...witnessFaults(
        map,
        readerOf((name) => folders.get(name)),
      ),
      ...viewFaults(map),
    ];
    expect({ seed, faults }).toEqual({ seed, faults: [] });
  }
  expect(witnesses).toBeGreaterThan(30);
});

test.each([
  ['a skipped call', (prompt) => prompt.path.splice(2, 1), 'no chain of awaited steps'],
  [
    'another cited line',
    (prompt) => Object.assign(prompt, { location: { ...prompt.location, line: 1 } }),
    'lacks its own line',
  ],
  ['a wrong function', (prompt) => prompt.pathSymbols.fill('other'), 'is no call of the function'],
  ['a repeated condition', ({ conditions }) => conditions.push(conditions[0]), 'twice'],
  ['a contradiction', ({ conditions: all }) => all.push({ ...all[0], holds: !all[0].holds }), 'and its opposite'],
])('the check notices %s', async (_, spoil, fault) => {
  const map = await exampleMap();
  spoil(promptsIn(map).find(({ path, conditions }) => path.length > 4 && conditions.length > 0));
  expect(witnessFaults(map, readExample).join('\n')).toContain(fault);
});
