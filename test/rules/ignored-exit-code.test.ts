import { expect, test } from 'vitest';
import { findingsOf, gapsOf } from './gaps.ts';

const module = `
  function start(command: string, args: string[], token: vscode.CancellationToken): Promise<string> {
    return new Promise((resolve) => {
      const child = spawn(command, args); // spawn
      let output = '';
      token.onCancellationRequested(() => child.kill());
      child.stdout.on('data', (data) => { output += data; });
      child.on('close', () => resolve(output));
    });
  }`;

test('an install whose exit code nothing reads is a gap', async () => {
  const invoke = `return reply(await start('npm', ['install'], token)); // install`;
  expect(await findingsOf({ module, invoke })).toMatchObject([
    { rule: 'ignored-exit-code', severity: 'high', locations: ['install', 'spawn'] },
  ]);
});

test('so is any process whose output is dropped', async () => {
  const invoke = `await start('make', ['all'], token); // make`;
  expect(await gapsOf({ module, invoke })).toEqual(['ignored-exit-code at make']);
});

test("so is one in a try whose handler builds the tool's result", async () => {
  const invoke = `
    try {
      await start('make', ['all'], token); // make
      JSON.parse(fs.readFileSync('a', 'utf8'));
    } catch (error) { return reply('It failed'); } // catch`;
  expect(await gapsOf({ module, invoke })).toEqual(['ignored-exit-code at make', 'failure-as-result at catch']);
});

test('a wrapper that drops the output is one gap for all its callers', async () => {
  const wrapper = `
    async function quietly(command: string, args: string[], token: vscode.CancellationToken) {
      await start(command, args, token); // drop
    }`;
  const invoke = `await quietly('make', ['all'], token);\n await quietly('make', ['docs'], token);`;
  expect(await gapsOf({ module: module + wrapper, invoke })).toEqual(['ignored-exit-code at drop']);
});

const exitOf = `
  const exitOf = (args: string[], token: vscode.CancellationToken) => new Promise((resolve) => {
    const child = spawn('npm', args); // spawn
    token.onCancellationRequested(() => child.kill());
    child.on('close', resolve);
  });`;

test('so is a code that is handed to a caller who drops it', async () => {
  expect(await gapsOf({ module: exitOf, invoke: `await exitOf(['install'], token);` })).toEqual([
    'ignored-exit-code at spawn',
  ]);
});

test.each([
  [
    'a code that the caller uses',
    { module: exitOf, invoke: `return reply(String(await exitOf(['install'], token)));` },
  ],
  [
    'a change that is verified',
    {
      module,
      invoke: `const log = await start('npm', ['install'], token); if (!fs.existsSync('node_modules')) throw new Error(log);`,
    },
  ],
  ['a process whose code is checked', { invoke: `await run('npm', ['install'], token);` }],
  ['a probe', { module, invoke: `return reply(await start('npm', ['--version'], token));` }],
  ['a process that the call does not wait for', { module, invoke: `void start('npm', ['install'], token);` }],
])('spares %s', async (_, fixture) => {
  expect(await gapsOf(fixture)).toEqual([]);
});
