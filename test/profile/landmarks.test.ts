import { describe, expect, test } from 'vitest';
import { describeRun, tellingChoices } from '../../src/diagram/scenario-words.ts';
import { allSteps } from '../../src/model/flow.ts';
import type { ScenarioRun } from '../../src/model/narrative.ts';
import { isBlockingPrompt } from '../../src/model/route.ts';
import { buildMap } from '../../src/pipeline/build-map.ts';
import { shopWith, writeProfile } from './support.ts';

/** All that a reader learns of a run. */
const told = (run: ScenarioRun) => ({
  cell: describeRun(run),
  prompts: run.route.effects.filter(isBlockingPrompt).map(({ label }) => label),
  replies: run.route.outcomes.map(({ text }) => text),
  also: tellingChoices(run).map(({ condition: { holds, text }, otherwise }) =>
    [holds ? text : `not ${text}`, otherwise].filter(Boolean).join(' / '),
  ),
  misfits: run.misfits,
});

async function story(body: string, steering: string, top = '') {
  const profile = writeProfile(`scenarios:\n  s: { title: S, story: S, tool: buy, ${steering} }`);
  const map = await buildMap([shopWith(body, top)], { profile });
  return told(map.narrative?.scenarios[0]?.current[0] as ScenarioRun);
}

const FIND = `
  async function findCart() {
    const [file] = await vscode.workspace.findFiles('cart');
    if (!file) return undefined;
    return { file };
  }`;

describe('a path through landmarks', () => {
  test('goes past guards and around prompts, and says what had to hold', async () => {
    const body = `
      if (!vscode.workspace.isTrusted) return reply('Not trusted');
      if (!(await findCart())) throw new Error('No cart');
      if (existsSync('old')) await ask('Replace?');
      await run('pay');
      return reply('Bought');`;
    expect(await story(body, 'via: []', FIND)).toEqual({
      cell: 'success, no wait',
      prompts: [],
      replies: ['Bought'],
      also: [
        'not !vscode.workspace.isTrusted / other-result',
        'not !(await findCart()) / error',
        "not existsSync('old') / waits",
      ],
    });
  });

  test('takes the side that a later landmark needs, though only a value links the two', async () => {
    const body = `
      let isOld = false;
      if (existsSync('old')) await run('look');
      else {
        isOld = true;
        await run('look again');
      }
      if (isOld) await confirm();
      return reply('Bought');`;
    expect(await story(body, 'via: [{ at: confirm }]', "async function confirm() { await ask('Sure?'); }")).toEqual({
      cell: 'waits, then success',
      prompts: ['Sure?'],
      replies: ['Bought'],
      also: ["not existsSync('old')"],
    });
  });

  test('does not join two landmarks that no run passes together', async () => {
    const body = `
      const isOld = existsSync('old');
      if (isOld) await mend();
      if (!isOld) await order();
      return reply('Bought');`;
    const top = "async function mend() { await run('mend'); }\nasync function order() { await run('order'); }";
    expect(await story(body, 'via: [{ at: mend }, { at: order }]', top)).toEqual({
      cell: 'success, no wait; does not fit the code',
      prompts: [],
      replies: ['Bought'],
      also: ['isOld'],
      misfits: ['no path through the other landmarks passes `order`'],
    });
  });

  test('keeps to one implementation', async () => {
    const top = `
      class Card { async check() { await run('card'); } async pay() { await ask('Pin?'); } }
      class Cash { async check() { await run('cash'); } async pay() {} }`;
    const body = `
      const till = existsSync('card') ? new Card() : new Cash();
      await till.check();
      await till.pay();
      return reply('Bought');`;
    expect(await story(body, 'via: [{ at: Card.pay }]', top)).toMatchObject({
      prompts: ['Pin?'],
      also: ['Card / no-wait'],
    });
  });

  test('leaves a setting at its default, and says so where a landmark needs another value', async () => {
    const body = `
      const config = vscode.workspace.getConfiguration('shop');
      if (config.get('log')) await run('log');
      if (config.get('confirm')) await ask('Sure?');
      return reply('Bought');`;
    expect(await story(body, 'via: []')).toMatchObject({ cell: 'success, no wait', also: [] });
    expect((await story(body, 'via: [{ at: ask }]')).cell).toBe(
      'waits, then success; only with `shop.confirm` changed',
    );
    expect((await story(body, 'via: [], settings: { shop.confirm: true, shop.log: false }')).cell).toBe(
      'waits, then success; only with `shop.confirm` set to `true`',
    );
  });

  test('settles for one path where the plainest would take too many traces to find', async () => {
    // Only with every shelf chosen does the error show, so each choice in turn seems to be the one to blame.
    const top = `async function confirm() { await ask('Sure?'); }`;
    const shelves = Array.from({ length: 24 }, (_, index) => index);
    const body = `
      ${shelves.map((n) => `let old${n}, new${n}; if (existsSync('${n}')) { await run('dust'); old${n} = true; } else { await run('fill'); new${n} = true; }`).join('\n')}
      let till = true;
      if (existsSync('shut')) { await run('lock'); till = false; } else await run('open');
      if (till) await confirm();
      try { if (${shelves.map((n) => `(old${n} || new${n})`).join(' && ')}) throw new Error('Full'); }
      catch { await run('clear'); }
      await run('pay');
      return reply('Bought');`;
    const { cell, prompts, replies } = await story(body, 'via: [{ at: confirm }]', top);
    expect({ cell, prompts, replies }).toEqual({
      cell: 'waits, then success',
      prompts: ['Sure?'],
      replies: ['Bought'],
    });
  });

  test('does not blame the code where it found no single path', async () => {
    const top = `
      async function step(first, second) { if (existsSync('old')) await first(); else await second(); }
      async function mend() { await run('mend'); }
      async function order() { await run('order'); }`;
    const body = `
      await step(mend, () => ask('Why?'));
      await step(() => ask('Sure?'), order);
      return reply('Bought');`;
    const { misfits } = await story(body, 'via: [{ at: mend }, { at: order }], expect: { waits: false }', top);
    expect(misfits).toEqual([
      'the profile expects no wait, and no single path was found; together, those left give: can wait, then success',
    ]);
  });

  test('tells a failure that the agent gets as a success', async () => {
    const body = "try { await run('pay'); } catch { console.log('Oh'); }\nreturn reply('Bought');";
    expect((await story(body, 'via: [{ at: run, outcome: { exits: 1 } }]')).cell).toBe(
      'failure told as success, no wait',
    );
  });
});

describe('an assumption never invents an outcome', () => {
  const assumed = async (outcome: string, top: string, body: string) => {
    const profile = writeProfile(`\
assumptions: { a: { text: A, code: { work: ${outcome} } } }
scenarios: { s: { title: S, story: S, tool: buy, assume: [a] } }`);
    const map = await buildMap([shopWith(body, top)], { profile });
    const { replies, misfits } = told(map.narrative?.scenarios[0]?.current[0] as ScenarioRun);
    expect(map.problems).toHaveLength(1);
    return [replies, misfits];
  };
  const BODY = "return reply((await work()) ? 'Yes' : 'No');";

  test.each([
    ['succeeds', "async function work() { throw new Error('Gone'); }", 'Gone', 'succeeds'],
    ['truthy', "function work() { throw new Error('Gone'); }", 'Gone', 'gives something'],
    ['truthy', 'async function work() { return false; }', 'No', 'gives something'],
    ['{ is: null }', 'function work() { return {}; }', 'Yes', 'gives `null`'],
    ['{ is: a }', "function work() { return 'b'; }", 'Yes', 'gives `"a"`'],
    ['fails', "async function work() { try { await run('x'); } catch { console.log('Oh'); } }", 'No', 'fails'],
    ['{ exits: 1 }', 'function work() { return 1; }', 'Yes', 'runs a process that ends with code 1'],
  ])('%s, of %s', async (outcome, top, reply, words) => {
    expect(await assumed(outcome, top, BODY)).toEqual([[reply], [`the code contradicts that \`work\` ${words}`]]);
  });
});

test('text that cites a scenario is stale once it goes otherwise, and no other text is', async () => {
  const profile = writeProfile(`\
lessons: [{ text: A, scenarios: [quiet] }, { text: B, scenarios: [other] }]
scenarios:
  quiet: { title: S, story: S, tool: buy, via: [], expect: { waits: false }, cases: [{ states: [default], remark: R }] }
  other: { title: S, story: S, tool: buy, via: [], expect: { ends: success } }`);
  const { narrative, problems } = await buildMap([shopWith("await ask('Sure?');\nreturn reply('Bought');")], {
    profile,
  });
  const doubt = 'the profile expects no wait, and the code gives: waits, then success';
  expect(narrative?.lessons.map(({ stale }) => stale)).toEqual([[`scenario \`quiet\` (default): ${doubt}`], []]);
  expect(narrative?.scenarios[0]?.current[0]?.remark?.stale).toEqual([doubt]);
  expect(problems).toEqual([{ kind: 'stale', message: `p.yaml:4:3: scenario \`quiet\` (default): ${doubt}.` }]);
});

test('with no profile, a tool gets its plainest success, its hangs and a hidden failure, each one path', async () => {
  const body = `
    if (!vscode.workspace.isTrusted) return reply('Not trusted');
    if (input.item === undefined) await ask('Which item?');
    try {
      await run('pay');
    } catch (error) {
      return reply('It went wrong');
    }
    return reply('Bought');`;
  const { derivedScenarios = [], flows } = await buildMap([shopWith(body)]);
  const runs = derivedScenarios.map(({ id, current: [run] }) => {
    const { cell, prompts, replies } = told(run as ScenarioRun);
    return [id, cell, ...prompts, ...replies];
  });
  expect(runs).toEqual([
    ['buy-success', 'success, no wait', 'Bought'],
    ['buy-wait', 'waits, then success', 'Which item?', 'Bought'],
    ['buy-hidden-failure', 'failure told as success, no wait', 'It went wrong'],
  ]);
  const ids = new Set(derivedScenarios.map(({ current }) => current[0]?.route.flow));
  for (const id of ids) {
    for (const step of allSteps(flows[id ?? '']?.steps ?? [])) {
      expect(step.kind).not.toBe('branch');
      if ('flow' in step && step.flow) ids.add(step.flow);
    }
  }
});

test('a failure that a landmark gives is not chosen away where the work is optional', async () => {
  const top = "async function install() { for (const name of await vscode.workspace.findFiles('*')) await run(name); }";
  const body = "try { await install(); } catch { return reply('Failed'); }\nreturn reply('Bought');";
  expect((await story(body, 'via: [{ at: install, outcome: { exits: 1 } }]', top)).replies).toContain('Failed');
});

test.each([
  ['as written', "if (existsSync('a')) await ask('Sure?'); else await ask('Why?');", ''],
  [
    'in a helper',
    'await helper();',
    "async function helper() { if (existsSync('b')) await ask('Why?'); else await ask('Sure?'); }",
  ],
])('a call is found by its argument, %s', async (_name, body, top) => {
  const via = `via: [{ at: 'call ask with "Why" in Buy.invoke' }]`;
  expect(await story(`${body}\nreturn reply('Bought');`, via, top)).toMatchObject({
    prompts: ['Why?'],
    misfits: undefined,
  });
});

test('a value that is assumed of a read stays a value, though some of it may be a promise', async () => {
  const top = "const cart = existsSync('cart') ? { owner: 'Ann' } : Promise.resolve();";
  const profile = writeProfile(`\
assumptions: { a: { text: A, code: { read cart in Buy.invoke: truthy, read owner in Buy.invoke: truthy } } }
scenarios: { s: { title: S, story: S, tool: buy, assume: [a] } }`);
  const { narrative } = await buildMap([shopWith("return reply(cart.owner ? 'Owned' : 'Free');", top)], { profile });
  expect(told(narrative?.scenarios[0]?.current[0] as ScenarioRun)).toMatchObject({
    replies: ['Owned'],
    misfits: undefined,
  });
});
