import { describe, expect, test } from 'vitest';
import { judge } from './compare.ts';
import { observe } from './execute/observe.ts';
import { CALLS, SELECTIONS } from './generate/dispatch.ts';
import { AWAITED, DROPPED } from './generate/joins.ts';
import { print } from './generate/print.ts';
import { nodesOf, programFor } from './generate/program.ts';
import { PROMPTS } from './generate/prompts.ts';
import { REWRITES } from './generate/rewrites.ts';
import { shrink } from './generate/shrink.ts';
import { CARRIERS } from './generate/values.ts';

const prompt = { kind: 'prompt', idiom: 'inputBox' };
const wait = (work = prompt, idiom = 'plain') => ({ kind: 'await', idiom, work });
const fixed = (value) => ({ kind: 'fixed', idiom: String(value) });
const when = (value) => ({ kind: 'if', value, body: [wait()], otherwise: [wait()] });

async function run(...program) {
  const { verdict, held } = await observe(print(program).extensions);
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
  const program = [wait({ kind: 'call', idiom: 'commandManager', value: fixed(true), body: [when(fixed(false))] })];
  const [original, rewritten] = [print(program).extensions, REWRITES[name](program)];
  expect(rewritten).not.toEqual(original);
  expect(await observe(rewritten)).toEqual(await observe(original));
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
