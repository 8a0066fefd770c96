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

test.each([
  ['a process whose code is checked', { invoke: `await run('npm', ['install'], token);` }],
  ['a probe', { module, invoke: `return reply(await start('npm', ['--version'], token));` }],
  ['a process that the call does not wait for', { module, invoke: `void start('npm', ['install'], token);` }],
])('spares %s', async (_, fixture) => {
  expect(await gapsOf(fixture)).toEqual([]);
});
