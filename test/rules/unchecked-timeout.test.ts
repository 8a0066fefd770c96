import { expect, test } from 'vitest';
import { findingsOf, gapsOf } from './gaps.ts';

const module = `
  const changed = () => new Promise<boolean>((resolve) => vscode.workspace.onDidChangeConfiguration(() => resolve(true))); // changed
`;

test('a race with a timer whose winner is not looked at is a gap', async () => {
  const invoke = 'await Promise.race([changed(), sleep(5000)]); // race';
  expect(await findingsOf({ module, invoke })).toMatchObject([{ rule: 'unchecked-timeout', locations: ['race'] }]);
});

test('so is one that is handed through another promise', async () => {
  const relay = `
    const relay = <T>(work: Promise<T>) => new Promise<T>((resolve, reject) => { work.then((value) => resolve(value), reject); });`;
  const invoke = `
    await relay(changed());
    await relay(Promise.race([changed(), sleep(5000)])); // race`;
  expect(await gapsOf({ module: module + relay, invoke })).toEqual([
    'endless-wait at changed',
    'unchecked-timeout at race',
  ]);
});

test.each([
  [
    'a state that is checked afterwards',
    {
      module,
      invoke: `await Promise.race([changed(), sleep(5000)]); if (!fs.existsSync('a')) throw new Error('Not set.');`,
    },
  ],
  [
    'a winner that is checked',
    { module, invoke: `if (!(await Promise.race([changed(), sleep(5000)]))) throw new Error('Timed out.');` },
  ],
  [
    'a timer that rejects',
    { module, invoke: `await Promise.race([changed(), sleep(5000).then(() => { throw new Error('Timed out.'); })]);` },
  ],
  [
    'a state that is checked after the block',
    {
      module,
      invoke: `if (fs.existsSync('b')) await Promise.race([changed(), sleep(5000)]); if (!fs.existsSync('a')) throw new Error('Not set.');`,
    },
  ],
  [
    'a pause that an event can cut short',
    {
      module: `${module} const delay = (ms: number) => Promise.race([changed(), sleep(ms)]);`,
      invoke: 'await delay(100);',
    },
  ],
  ['a pause', { invoke: 'await sleep(100);' }],
  [
    'a race in the background',
    { module, invoke: 'void (async () => { await Promise.race([changed(), sleep(5000)]); })();' },
  ],
])('spares %s', async (_, fixture) => {
  expect(await gapsOf(fixture)).toEqual([]);
});
