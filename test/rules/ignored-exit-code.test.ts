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

const imports = `
  import { exec } from 'node:child_process';
  import { once } from 'node:events';
  import { execa } from 'execa';
  import shell from 'shelljs';
  const both = (args: string[]) => new Promise<any>((resolve) => spawn('npm', args).on('close', (code) => resolve({ code, out: '' })));`;
const running = (code) => ({ module: imports, invoke: `void token.isCancellationRequested;\n${code}` });
const child = `const child = spawn('make'); // here\n`;
const task = `const started = await vscode.tasks.executeTask((await vscode.tasks.fetchTasks())[0]);\n`;
const bounded = `token.onCancellationRequested(resolve);`;

test.each([
  ['events.once', `${child}await once(child, 'close');`],
  ['a promise that is dropped', `${child}await new Promise((resolve) => child.on('exit', resolve));`],
  [
    'a listener that only resolves',
    `${child}await new Promise((resolve) => child.on('close', (code) => resolve({ code })));`,
  ],
  [
    'a listener that only logs',
    `${child}await new Promise<void>((resolve) => child.on('close', (code) => { console.log(code); resolve(); }));`,
  ],
  ["exec's callback", `await new Promise((resolve) => exec('npm install', (_, output) => resolve(output))); // here`],
  [
    'execa that does not reject',
    `const { stdout } = await execa('npm', ['install'], { reject: false }); // here\nreturn reply(stdout);`,
  ],
  [
    "a task's end",
    `${task}await new Promise((resolve) => { ${bounded} vscode.tasks.onDidEndTask(resolve); }); // here`,
  ],
  [
    "a task's process",
    `${task}await new Promise((resolve) => { ${bounded} vscode.tasks.onDidEndTaskProcess((e) => e.execution === started && resolve(e.exitCode)); }); // here`,
  ],
  ['shelljs', `shell.exec('npm install'); // here`],
  ['a record of which only the rest is read', `const { out } = await both(['install']); // here\nreturn reply(out);`],
])('a code that is lost in %s is a gap', async (_, code) => {
  expect(await gapsOf(running(code))).toEqual(['ignored-exit-code at here']);
});

test.each([
  ['events.once', `${child}const [code] = await once(child, 'close'); if (code) throw new Error('Failed.');`],
  ['execa', `await execa('npm', ['install']);`],
  ["execa's result", `if ((await execa('npm', ['install'], { reject: false })).failed) throw new Error('Failed.');`],
  [
    "a task's process",
    `${task}const code = await new Promise((resolve) => { ${bounded} vscode.tasks.onDidEndTaskProcess(({ exitCode }) => resolve(exitCode)); }); return reply(\`\${code}\`);`,
  ],
  ['a record', `const { code } = await both(['install']); if (code) throw new Error('Failed.');`],
])('spares a code that is read from %s', async (_, code) => {
  expect(await gapsOf(running(code))).toEqual([]);
});
