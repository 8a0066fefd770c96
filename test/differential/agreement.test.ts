import { expect, test } from 'vitest';
import { TOOL } from '../support/sample.ts';
import { batch } from './batch.ts';
import { explain } from './explain.ts';

test('generated extensions wait where the tracer says, however they are spelled and laid out, and at any limit', async () => {
  const verdicts = new Set();
  for await (const { seed, program, faults, judged } of batch(1, 100)) {
    verdicts.add(judged[TOOL].observed.verdict);
    if (faults.length > 0) expect.fail(`Seed ${seed}: ${faults[0]}\n${await explain(program, faults[0])}`);
  }
  expect(verdicts).toEqual(new Set(['waits', 'can-wait', 'never-waits']));
});

test.each([380, 429])('so does seed %i, whose tools each get a deferred from one helper', async (first) => {
  const found = [];
  for await (const { faults } of batch(first, 1)) found.push(faults);
  expect(found).toEqual([[]]);
});
