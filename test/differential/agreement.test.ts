import { expect, test } from 'vitest';
import { batch } from './batch.ts';
import { explain } from './compare.ts';

test('generated extensions wait where the tracer says, however they are spelled', async () => {
  const verdicts = new Set();
  for await (const { seed, program, faults, observed } of batch(1, 100)) {
    verdicts.add(observed.verdict);
    if (faults.length > 0) expect.fail(`Seed ${seed}: ${faults[0]}\n${await explain(program, faults[0])}`);
  }
  expect(verdicts).toEqual(new Set(['waits', 'can-wait', 'never-waits']));
});
