import { describe, expect, test, vi } from 'vitest';
import { traceTools } from '../../src/trace/trace-tools.ts';
import { TOOL } from '../support/sample.ts';
import { rewritesFor } from './batch.ts';
import { compare, judge, MISSED_AT_LIMIT } from './compare.ts';
import { observe } from './execute/observe.ts';
import { Figures } from './figures.ts';
import { CALLS, SELECTIONS } from './generate/dispatch.ts';
import { AWAITED, DROPPED } from './generate/joins.ts';
import { NEIGHBOUR, print, TWIN } from './generate/print.ts';
import { nodesOf, programFor } from './generate/program.ts';
import { PROMPTS } from './generate/prompts.ts';
import { REWRITES } from './generate/rewrites.ts';
import { shrink } from './generate/shrink.ts';
import { CARRIERS } from './generate/values.ts';
import { report } from './report.ts';

vi.mock('../../src/trace/trace-tools.ts', { spy: true });

const prompt = { kind: 'prompt', idiom: 'inputBox' };
const wait = (work = prompt, idiom = 'plain') => ({ kind: 'await', idiom, work });
const fixed = (value) => ({ kind: 'fixed', idiom: String(value) });
const when = (value) => ({ kind: 'if', value, body: [wait()], otherwise: [wait()] });

async function run(...main) {
  const { verdict, held } = await observe(print({ main, neighbour: [] }).extensions);
  return [verdict, ...held];
}

describe('execution finds the prompts that hold a call', () => {
  test.each(Object.keys(PROMPTS))('the prompt %s', async (idiom) => {
    expect(await run(wait({ kind: 'prompt', idiom }))).toEqual(['waits', 'prompt 1']);
  });

  test.each(Object.keys(CALLS))('through %s', async (idiom) => {
    const call = { kind: 'call', idiom, value: fixed(true), body: [when({ kind: 'fixed', idiom: 'argument' })] };
    expect(await run(wait(call))).toEqual(['waits', 'prompt 1']);
  });

  test.each(Object.keys(SELECTIONS))('selected by %s', async (idiom) => {
    const select = (value) => wait({ kind: 'select', idiom, value: fixed(value), body: [wait()], otherwise: [wait()] });
    expect(await run(select(true), select(false))).toEqual(['waits', 'prompt 1', 'prompt 4']);
  });

  test.each(Object.keys(CARRIERS))('behind a flag carried by %s', async (idiom) => {
    const guard = (value) => when({ kind: 'carried', idiom, value: fixed(value) });
    expect(await run(guard(true), guard(false))).toEqual(['waits', 'prompt 1', 'prompt 4']);
  });

  test.each(Object.entries(AWAITED))('awaited as %s', async (idiom, { contested }) => {
    expect(await run(wait(prompt, idiom))).toEqual(contested ? ['never-waits'] : ['waits', 'prompt 1']);
  });

  test.each(Object.keys(DROPPED))('not one dropped by %s, though it is open while another holds', async (idiom) => {
    expect(await run({ kind: 'drop', idiom, work: prompt }, wait())).toEqual(['waits', 'prompt 2']);
  });

  test.each(['all', 'race'])('both in Promise.%s', async (idiom) => {
    const both = { kind: 'combine', idiom, work: prompt, other: prompt };
    expect(await run(wait(both))).toEqual(['waits', 'prompt 1', 'prompt 2']);
  });

  test.each(['input', 'setting'])('for some values of an %s', async (idiom) => {
    expect(await run({ ...when({ kind: 'varying', idiom }), otherwise: [] })).toEqual(['can-wait', 'prompt 1']);
  });

  test('only the second, where it follows the timeout of the first', async () => {
    const step = { kind: 'test-result', idiom: 'raceTimer', work: prompt, body: [], otherwise: [wait()] };
    expect(await run(step)).toEqual(['can-wait', 'prompt 2']);
  });
});

test.each(Object.keys(REWRITES))('a program that is %s has other text and runs the same', async (name) => {
  const main = [wait({ kind: 'call', idiom: 'commandManager', value: fixed(true), body: [when(fixed(false))] })];
  const program = { main, neighbour: [wait()] };
  const [original, rewritten] = [print(program).extensions, REWRITES[name](program)];
  expect(rewritten).not.toEqual(original);
  for (const tool of [TOOL, TWIN, NEIGHBOUR]) {
    expect(await observe(rewritten, tool)).toEqual(await observe(original, tool));
  }
});

describe('a program of several tools', () => {
  const nested = { kind: 'call', idiom: 'nestedTool', value: fixed(true), body: [] };
  const program = { main: [when(fixed('argument'))], neighbour: [wait(), wait(nested)] };
  const textOf = ([{ files }]) => files['src/extension.ts'];
  const registered = (extensions) => [...textOf(extensions).matchAll(/registerTool\('(\w+)'/g)].map(([, name]) => name);

  /** The faults of a tracer that gives a wrong answer for one tool, under some condition. */
  async function faultsWith(tool, answer, applies = (_extensions, _request) => true) {
    const trace = async (extensions, request) => {
      const reports = await report(extensions, request);
      return applies(extensions, request) ? { ...reports, [tool]: { ...reports[tool], ...answer } } : reports;
    };
    return (await compare(program, ['reordered', 'padded'], trace)).faults;
  }

  test('has each of them run, judged and counted', async () => {
    const result = await compare(program, ['padded']);
    const held = Object.entries(result.judged).map(([tool, { observed }]) => `${tool}: ${observed.held}`);
    expect([held, result.faults]).toEqual([['sample: prompt 1', 'twin: prompt 2', 'neighbour: prompt 3'], []]);
    const figures = new Figures();
    figures.count({ ...result, faults: ['padded'] }, ['padded']);
    expect(figures.tools['Tools that really waited']).toEqual({
      'main tool': 1,
      'other tools': 2,
      'all, lowest limit': 3,
    });
    expect(figures.rewrites).toEqual({ padded: { programs: 1, 'answers changed': 1 } });
  });

  test.each([TOOL, TWIN, NEIGHBOUR])('fails where a wait of %s is missed', async (tool) => {
    expect(await faultsWith(tool, { verdict: 'never-waits', blocking: [] })).toContain('missed wait');
  });

  test('is reordered both in its manifest and in its code', () => {
    const [original, reordered] = [print(program).extensions, REWRITES.reordered(program)];
    expect(registered(original)).toEqual([TWIN, TOOL, 'nested_1', NEIGHBOUR]);
    expect([reordered[0].tools, registered(reordered)]).toEqual(Array(2).fill(original[0].tools.toReversed()));
  });

  describe.each([
    ['reordered', ([{ tools }]) => tools[0] !== TWIN],
    ['padded', (extensions) => textOf(extensions).length > 20_000],
  ])('fails when it is %s', (name, applies) => {
    test.each([
      [TOOL, { blocking: ['prompt 1', 'prompt 2'] }],
      [TOOL, { verdict: 'can-wait' }],
      ['nested_1', { verdict: 'not-known' }],
    ])('and %s becomes %j', async (tool, answer) => {
      expect(await faultsWith(tool, answer, applies)).toEqual([name]);
    });
  });

  test.each([
    [{ verdict: 'never-waits', blocking: [] }, [MISSED_AT_LIMIT]],
    [{ verdict: 'can-wait', blocking: ['prompt 2'] }, [MISSED_AT_LIMIT]],
    [{ verdict: 'can-wait', blocking: ['prompt 1', 'prompt 2'] }, []],
    [{ verdict: 'not-known', blocking: [] }, []],
  ])('that is %j at the lowest limit has the faults %j', async (answer, faults) => {
    expect(await faultsWith(TOOL, answer, (_, request) => request?.limit === 0)).toEqual(faults);
  });

  test('is traced once with the lowest limit in its request', async () => {
    vi.mocked(traceTools).mockClear();
    await compare(program, []);
    expect(vi.mocked(traceTools).mock.calls.map(([, { limit }]) => limit)).toEqual([undefined, 0]);
  });
});

test('every rewrite has its turn', () => {
  expect(new Set([1, 2, 3, 4].flatMap(rewritesFor))).toEqual(new Set(Object.keys(REWRITES)));
});

test.each([
  ['never-waits', [], false, ['missed wait']],
  ['can-wait', ['prompt 2'], false, ['missed wait']],
  ['not-known', [], false, []],
  ['not-known', [], true, ['inexact on constants']],
  ['waits', ['prompt 1', 'prompt 2'], false, []],
  ['waits', ['prompt 1', 'prompt 2'], true, ['inexact on constants']],
  ['can-wait', ['prompt 1'], true, ['inexact on constants']],
  ['waits', ['prompt 1'], true, []],
])('where prompt 1 held the call, %s %j (constants: %s) has the faults %j', (verdict, blocking, constant, faults) => {
  const observed = { held: ['prompt 1'], verdict: 'waits', canSucceed: true, runs: 3, exhaustive: true };
  expect(judge(observed, { verdict, blocking }, constant).faults).toEqual(faults);
});

test('a seed always gives the same program', () => {
  expect(programFor(7)).toEqual(programFor(7));
  expect(programFor(7)).not.toEqual(programFor(8));
});

test('shrinking keeps only what the failure needs', async () => {
  const modal = { kind: 'prompt', idiom: 'modal' };
  const call = { kind: 'call', idiom: 'command', value: fixed(true), body: [wait(), wait(modal, 'deferred')] };
  const hasModal = async (program) => nodesOf(program).some(({ idiom }) => idiom === 'modal');
  expect(await shrink([when(fixed(true)), wait(call)], hasModal)).toEqual([wait(modal)]);
});
