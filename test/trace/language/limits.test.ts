import { describe, expect, test } from 'vitest';
import { lines } from '../support/bulk.ts';
import { traceFixture } from '../support/routes.ts';

/** Each reaches `last` through `count` links. */
const CHAINS = {
  functions: (count, last) => ({
    top: `${lines(count, (i) => `async function step${i}() { await step${i + 1}(); }`)}
      async function step${count}() { ${last} }`,
    invoke: 'await step0();',
  }),
  commands: (count, last) => ({
    activate: `${lines(count, (i) => `commands.registerCommand('sample.${i}', () => commands.executeCommand('sample.${i + 1}'));`)}
      commands.registerCommand('sample.${count}', async () => { ${last} });`,
    invoke: "await commands.executeCommand('sample.0');",
  }),
  'base classes': (count, last) => ({
    top: `class Level0 { async run() { ${last} } }
      ${lines(count, (i) => `class Level${i + 1} extends Level${i} {}`)}`,
    invoke: `await new Level${count}().run();`,
  }),
  constants: (count, last) => ({
    top: `const alias0 = async () => { ${last} };\n${lines(count, (i) => `const alias${i + 1} = alias${i};`)}`,
    invoke: `await alias${count}();`,
  }),
  promises: (count, last) => ({
    invoke: `const link0 = (async () => { ${last} })();
      ${lines(count, (i) => `const link${i + 1} = new Promise((resolve) => link${i}.then(resolve));`)}
      await link${count};`,
  }),
};
const PROMPT = 'await window.showInputBox();';

// Where a declaration was cut, its value is not known, and the mark is on the call of that value.
const AT_3000_LINKS = {
  functions: ['not-known', 'cut'],
  commands: ['not-known', 'cut'],
  'base classes': ['not-known', 'unknown-callee'],
  constants: ['not-known', 'unknown-callee'],
  promises: ['waits'],
};

describe.each(Object.entries(CHAINS))('a chain of %s', (name, chain) => {
  test('of 60 links is followed to its end', async () => {
    const ends = [await traceFixture(chain(60, PROMPT)), await traceFixture(chain(60, ''))];
    expect(ends.map(({ route }) => [route.verdict, route.unresolved])).toEqual([
      ['waits', []],
      ['never-waits', []],
    ]);
  });

  test('of 3,000 links is never called quiet', async () => {
    const { route } = await traceFixture(chain(3000, PROMPT));
    expect([route.verdict, ...new Set(route.unresolved.map(({ reason }) => reason))]).toEqual(AT_3000_LINKS[name]);
  });
});

test('calls that double at each of 40 levels are traced once each', async () => {
  const { route } = await traceFixture({
    top: `${lines(40, (i) => `async function step${i}() { await step${i + 1}(); await step${i + 1}(); }`)}
      async function step40() { ${PROMPT} }`,
    invoke: 'await step0();',
  });
  expect([route.verdict, route.effects.length, route.unresolved]).toEqual(['waits', 1, []]);
});

test('arguments that differ on each of a trillion paths do not hide the prompt at the end', async () => {
  const { route } = await traceFixture({
    top: `${lines(40, (i) => `async function step${i}(n: number) { await step${i + 1}(n * 2); await step${i + 1}(n * 2 + 1); }`)}
      async function step40(n: number) { if (n === 2 ** 40 - 1) ${PROMPT} }`,
    invoke: 'await step0(0);',
  });
  expect([route.verdict, route.effects.length, route.unresolved]).toEqual(['can-wait', 1, []]);
});
