import { expect, test } from 'vitest';
import { gapsOf } from './gaps.ts';

const started = `new Promise((resolve) => vscode.debug.onDidStartDebugSession(resolve))`;
const helper = `const started = () => ${started}; // wait`;
const serving = (more) => `
  const child = spawn('server');
  await new Promise<void>((resolve, reject) => { // wait
    child.stdout.on('data', (data) => { if (String(data).includes('up')) resolve(); });
    ${more}
  });`;

test.each([
  ["an event of VS Code's", { invoke: `await ${started}; // wait` }],
  ['one in a helper', { module: helper, invoke: 'await started();' }],
  ['one among other work', { module: helper, invoke: 'await Promise.all([started(), sleep(5)]);' }],
  ['one behind a then', { invoke: `return ${started}.then(() => reply('Started')); // wait` }],
  [
    'a file that a watcher is to see',
    {
      invoke: `await new Promise((resolve) => vscode.workspace.createFileSystemWatcher('a').onDidCreate(resolve)); // wait`,
    },
  ],
  ["a process's output", { invoke: serving('') }],
  ["a process's output, where only a failed start ends the wait", { invoke: serving(`child.on('error', reject);`) }],
  [
    'a message through events.once',
    { module: `import { once } from 'node:events';`, invoke: `await once(spawn('worker').stdout, 'data'); // wait` },
  ],
  [
    "an event of the extension's own",
    {
      module: 'const indexed = new vscode.EventEmitter<void>();',
      activate: 'vscode.workspace.onDidChangeWorkspaceFolders(() => indexed.fire());',
      invoke: 'await new Promise<void>((resolve) => indexed.event(resolve)); // wait',
    },
  ],
  [
    'a poll with no limit',
    { invoke: `await new Promise<void>((resolve) => setInterval(() => fs.existsSync('a') && resolve(), 50)); // wait` },
  ],
  ['a loop that only sleeps', { invoke: `while (!fs.existsSync('a')) await sleep(50); // wait` }],
  [
    'a loop that sleeps on a promise of its own',
    { invoke: `while (!fs.existsSync('a')) await new Promise((resolve) => setTimeout(resolve, 50)); // wait` },
  ],
])('a wait for %s is a gap', async (_, fixture) => {
  expect(await gapsOf(fixture)).toEqual(['endless-wait at wait']);
});

test.each([
  ['a race with a timer', { invoke: `if (!(await Promise.race([${started}, sleep(5)]))) throw new Error('Late.');` }],
  [
    'a race further up',
    { module: helper, invoke: `if (!(await Promise.race([started(), sleep(5)]))) throw new Error('Late.');` },
  ],
  ['a race with the token', { module: helper, invoke: 'await untilCancelled(started(), token);' }],
  ['a timer that rejects', { invoke: serving(`setTimeout(() => reject(new Error('Late.')), 5);`) }],
  [
    'a token that rejects',
    { invoke: serving('token.onCancellationRequested(() => reject(new vscode.CancellationError()));') },
  ],
  ['an end of the process that rejects', { invoke: serving(`child.on('exit', () => reject(new Error('Ended.')));`) }],
  [
    'a second event for the failure',
    {
      invoke: `await new Promise((resolve, reject) => { vscode.debug.onDidStartDebugSession(resolve); vscode.debug.onDidTerminateDebugSession(reject); });`,
    },
  ],
  ['a loop with a limit', { invoke: `let tries = 0; while (!fs.existsSync('a') && tries++ < 5) await sleep(50);` }],
  [
    'events.once on a socket, which an error ends',
    {
      module: `import { once } from 'node:events';\nimport { connect } from 'node:net';`,
      invoke: `await once(connect(1), 'connect');`,
    },
  ],
  [
    'a poll that counts its failures',
    {
      invoke: `let tries = 0; await new Promise((resolve) => setInterval(async () => { try { await run('make', [], token); resolve(true); } catch { if (++tries >= 30) resolve(false); } }, 50)).then((up) => console.log(up));`,
    },
  ],
  ['a loop that counts down', { invoke: 'let left = 5; while (left--) await sleep(50);' }],
  [
    'a loop that works off a list',
    { invoke: `const pauses = fs.readdirSync('.'); while (pauses.length) await sleep(pauses.pop());` },
  ],
  [
    'a loop whose helper works off a list',
    {
      invoke: `const jobs = fs.readdirSync('.'); const next = () => sleep(jobs.pop()); while (jobs.length) await next();`,
    },
  ],
  ['a callback', { invoke: `await new Promise((resolve) => fs.readFile('a', resolve));` }],
  ['a wait in the background', { invoke: `void ${started}.then(() => console.log('Started'));` }],
])('spares %s', async (_, fixture) => {
  expect(await gapsOf(fixture)).toEqual([]);
});
