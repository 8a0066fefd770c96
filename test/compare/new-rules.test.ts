import { join } from 'node:path';
import { expect, test } from 'vitest';
import { checkMap } from '../../src/compare/check/check-map.ts';
import { loadMap } from '../../src/model/load.ts';
import { releases } from '../releases/releases.ts';
import { tempFolder, writeFiles } from '../support/extension.ts';

test('a baseline of the first release passes beside a newer rule, names its findings, and can take it on', () => {
  const { path, text } = releases.find(({ name }) => name === '82bf115');
  const baseline = join(writeFiles(tempFolder(), { 'baseline.json': text('baseline.json') }), 'baseline.json');
  const old = loadMap(path('output'));
  const finding = (id) => ({ ...old.findings[0], id, rule: 'endless-wait', title: `Waits in ${id}`, prompts: [] });
  const rules = [...old.rules, { name: 'endless-wait', summary: '', advice: '' }];
  const mapWith = (...ids) => ({ ...old, rules, findings: [...old.findings, ...ids.map(finding)] });

  const told = checkMap(mapWith('first'), { baseline });
  expect(told.passed).toBe(true);
  expect(told.text).toMatch(
    /^Found by rules that are new since .*--update.*\n.*Waits in first \[endless-wait, high\]$/m,
  );

  checkMap(mapWith('first'), { baseline, update: true });
  expect(checkMap(mapWith('first'), { baseline })).toEqual({
    passed: true,
    text: expect.stringMatching(/^Check passed/),
  });
  expect(checkMap(mapWith('first', 'second'), { baseline }).passed).toBe(false);
});
