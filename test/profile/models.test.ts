import { expect, test } from 'vitest';
import { isBlockingPrompt } from '../../src/model/route.ts';
import { buildMap } from '../../src/pipeline/build-map.ts';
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
  ['models: { vscode: till.ts }', '', /: A model stands in for a package, and `vscode` is not one\./],
])('a model that cannot be used is refused: %#', (profile, model, message) => {
  expect(mistakesIn(profile, model === undefined ? {} : { 'till.ts': model })).toEqual([
    expect.stringMatching(message),
  ]);
});
