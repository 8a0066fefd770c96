import { expect, test } from 'vitest';
import { findingsOf, gapsOf } from './gaps.ts';

const module = `
  const isSupported = async () => fs.existsSync('tool');
  let loading: Promise<boolean> | undefined;`;

test('a check that is not awaited is a gap', async () => {
  const invoke = `if (!isSupported()) throw new Error('Not supported.'); // check`;
  expect(await findingsOf({ module, invoke })).toMatchObject([{ rule: 'promise-as-condition', locations: ['check'] }]);
});

test.each([
  ['a check that is awaited', { module, invoke: `if (!(await isSupported())) throw new Error('Not supported.');` }],
  [
    'a promise that is kept for later calls',
    { module, invoke: 'if (!loading) loading = isSupported(); await loading;' },
  ],
])('spares %s', async (_, fixture) => {
  expect(await gapsOf(fixture)).toEqual([]);
});
