import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { checkMap } from '../../src/compare/check/check-map.ts';
import { buildMap } from '../../src/pipeline/build-map.ts';
import { shopWith, writeProfile } from '../profile/support.ts';
import { tempFolder } from '../support/extension.ts';

const STORY = 'scenarios: { reuse: { title: Reuse, story: S, tool: buy, via: [{ at: hasCart, outcome: truthy }] } }';
const REQUIREMENT = 'requirements: { unattended: { tool: buy, input: { interactive: false }, never: waits } }';
const TOP = "function hasCart() { return existsSync('cart'); }\nasync function choose() { await ask('Which cart?'); }";

/** The tool can always reach its prompt, so no finding, prompt or quiet route tells these apart. */
const shop = (reusing = '', guard = 'input.interactive !== false') => `
  if (hasCart()) {
    ${reusing}
    return reply('Reused');
  }
  if (${guard}) await choose();
  return reply('Bought');`;

const mapOf = (body: string, profile: string) => buildMap([shopWith(body, TOP)], { profile: writeProfile(profile) });

async function check(before: string, after: string, profile: string, laterProfile = profile) {
  const [baseline, sarif] = ['baseline.json', 'out.sarif'].map((name) => join(tempFolder(), name)) as [string, string];
  checkMap(await mapOf(before, profile), { baseline, update: true });
  const map = await mapOf(after, laterProfile);
  const { passed, text } = checkMap(map, { baseline, sarif });
  const failing = JSON.parse(readFileSync(sarif, 'utf8')).runs[0].results.filter(
    ({ suppressions }: { suppressions: unknown[] }) => suppressions.length === 0,
  );
  const headlines = failing.map(({ message }: { message: { text: string } }) => message.text.split('\n')[0]);
  expect(passed).toBe(headlines.length === 0);
  return { headlines, text, update: () => checkMap(map, { baseline, update: true }).passed };
}

describe('a scenario', () => {
  test.each([
    ['await choose();', ['Scenario changed: reuse ("Reuse") now waits on a person']],
    ["if (existsSync('x')) await choose();", ['Scenario changed: reuse ("Reuse") can reach 1 prompt, not 0']],
    ["throw new Error('No');", ['Scenario changed: reuse ("Reuse") ends in error, not success']],
    ["console.log('Reusing');", []],
  ])('after %s', async (reusing, expected) => {
    const { headlines, update } = await check(shop(), shop(reusing), STORY);
    expect(headlines).toEqual(expected);
    expect(update()).toBe(true);
  });

  test('that stops waiting passes, with a hint to keep it so', async () => {
    const { headlines, text } = await check(shop('await choose();'), shop(), STORY);
    expect(headlines).toEqual([]);
    expect(text).toContain('reuse (default) no longer waits');
  });

  test('that a baseline does not know is no change', async () => {
    expect((await check(shop(), shop('await choose();'), '', STORY)).headlines).toEqual([]);
  });
});

describe('a requirement', () => {
  test('passes while no call with its input waits', async () => {
    expect((await check(shop(), shop(), REQUIREMENT)).headlines).toEqual([]);
  });

  test('fails where another property lets a call wait, and no update accepts that', async () => {
    const { headlines, text, update } = await check(
      shop(),
      shop('', 'input.interactive !== false || input.item'),
      REQUIREMENT,
    );
    expect(headlines).toEqual([expect.stringMatching(/^Requirement broken: unattended /)]);
    expect(text).toContain('Which cart?');
    expect(update()).toBe(false);
  });
});

test('mapping without the profile does not switch the gate off', async () => {
  expect((await check(shop(), shop(), `${STORY}\n${REQUIREMENT}`, '')).headlines).toEqual([
    'Scenario changed: reuse is no longer traced',
    'Requirement no longer checked: unattended',
  ]);
});
