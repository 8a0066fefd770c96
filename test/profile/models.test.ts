import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { isBlockingPrompt } from '../../src/model/route.ts';
import { buildMap } from '../../src/pipeline/build-map.ts';
import { loadProfile } from '../../src/profile/load.ts';
import { mistakesIn, shopWith, writeProfile } from './support.ts';

const PROFILE = `models:\n  '@acme/vscode-till': till.ts`;
const MODEL = `\uFEFFimport { perhaps } from 'toolflow/model';\r
import { window } from 'vscode';\r
export const count = async () => 1;\r
export async function pay(title: string) {\r
  if (!(await perhaps('the card is new', () => window.showInputBox({ title })))) throw new Error('Not paid.');\r
}`;

async function mapOf(body: string) {
  const shop = shopWith(body, `import * as till from '@acme/vscode-till';`);
  const map = await buildMap([shop], { profile: writeProfile(PROFILE, { 'till.ts': MODEL }) });
  return { map, route: map.tools[0].routes[0] };
}

test("a profile's model decides a package's calls, and all of it stands at the extension's own call", async () => {
  const { map, route } = await mapOf(`await till.pay('PIN'); return reply('Paid.');`);
  const prompts = route.effects.filter(isBlockingPrompt);
  expect(prompts.map(({ label, location, symbol }) => [label, location.file, location.line, symbol])).toEqual([
    ['PIN', 'src/extension.ts', 10, 'Buy.invoke'],
  ]);
  expect(prompts[0].conditions.map(({ text }) => text)).toEqual(['the card is new']);
  expect(route.outcomes.find(({ text }) => text === 'Not paid.').at.line).toBe(10);
  expect(JSON.stringify(map)).not.toMatch(/<models>|till\.ts/);
});

test.each([
  ['count', 'never-waits'],
  ['refund', 'not-known'],
])('%s, which the model has or leaves out, reads %s', async (name, verdict) => {
  expect((await mapOf(`await till.${name}(); return reply('Done.');`)).route.verdict).toBe(verdict);
});

test.each([
  [PROFILE, undefined, /^p\.yaml:3:\d+: There is no file at till\.ts\.$/],
  [PROFILE, '\nexport const = 1;', /^p\.yaml:3:\d+: till\.ts:2 has a syntax error \(.+\)\.$/],
  [PROFILE, `import './more';`, /: till\.ts imports \.\/more\. A model is one file, and imports only packages\.$/],
  [
    PROFILE,
    `import { perhap } from 'toolflow/model';`,
    /: till\.ts imports `perhap`, which toolflow\/model does not have\./,
  ],
  [PROFILE, 'exports.pay = () => {};', /: till\.ts has no `export`\. A model is an ES module in TypeScript\.$/],
  [`${PROFILE}/index.ts`, '', /: There is no file at till\.ts\/index\.ts\.$/],
  ['models: { vscode: till.ts }', '', /: A model stands in for a package, and `vscode` is not one\./],
])('a model that cannot be used is refused: %#', (profile, model, message) => {
  expect(mistakesIn(profile, model === undefined ? {} : { 'till.ts': model })).toEqual([
    expect.stringMatching(message),
  ]);
});

test('a model is found from the profile that names it, or by an absolute path', () => {
  const base = writeProfile(PROFILE, { 'till.ts': MODEL });
  const own = writeProfile(`extends: ${base}\nmodels: { other: ${join(dirname(base), 'till.ts')} }`);
  expect([...loadProfile(own).models.keys()]).toEqual(['@acme/vscode-till', 'other']);
});

test('a model that nothing imports is reported, and one of a package whose name ends in .js is used', async () => {
  const shop = shopWith(`await till.pay('PIN'); return reply('Paid.');`, `import * as till from 'till.js';`);
  const profile = writeProfile('models: { till.js: till.ts, tlil: till.ts }', { 'till.ts': MODEL });
  const { tools, problems } = await buildMap([shop], { profile });
  expect(tools[0].routes[0].effects.filter(isBlockingPrompt).map(({ label }) => label)).toEqual(['PIN']);
  expect(problems).toEqual([{ kind: 'stale', message: expect.stringMatching(/^No mapped code imports `tlil`/) }]);
});
