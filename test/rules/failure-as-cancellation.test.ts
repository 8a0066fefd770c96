import { expect, test } from 'vitest';
import { toolEntry } from '../support/extension.ts';
import { findingsOf, gapsOf } from './gaps.ts';

test('an unmet precondition that is thrown as a cancellation is a gap', async () => {
  const invoke = `
    if (token.isCancellationRequested) throw new vscode.CancellationError();
    if (!fs.existsSync('project.json')) { // test
      throw new vscode.CancellationError(); // throw
    }`;
  expect(await findingsOf({ invoke })).toMatchObject([
    { rule: 'failure-as-cancellation', severity: 'high', locations: ['throw', 'test'] },
  ]);
});

test('so is returning nothing', async () => {
  const invoke = `if (!fs.existsSync('project.json')) return undefined; // return`;
  expect(await gapsOf({ invoke })).toEqual(['failure-as-cancellation at return']);
});

test('a dismissed prompt is a real cancellation', async () => {
  const invoke = `
    const name = await vscode.window.showInputBox(); // ask
    if (!name) throw new vscode.CancellationError();`;
  expect(await gapsOf({ invoke })).toEqual(['blocks-on-ui at ask']);
});

test('but not where a failure gives the same value', async () => {
  const module = `
    async function create(token: vscode.CancellationToken) {
      if (fs.existsSync('old') && !(await vscode.window.showQuickPick(['Replace']))) return undefined; // ask
      try { return await run('npm', ['init'], token); } catch { return undefined; }
    }`;
  const invoke = 'if (!(await create(token))) throw new vscode.CancellationError(); // throw';
  expect(await gapsOf({ module, invoke })).toEqual(['blocks-on-ui at ask', 'failure-as-cancellation at throw']);
});

test.each([
  [
    "a token of the extension's own making",
    {
      module: `
    const listeners: (() => void)[] = [];
    const whenCancelled = () => new Promise((_, reject) => { listeners.push(() => reject(new vscode.CancellationError())); });`,
      invoke: `const stopped = whenCancelled(); if (fs.existsSync('stop')) for (const listener of listeners) listener(); await stopped;`,
    },
  ],
  [
    'the Cancel button of a progress notification',
    {
      invoke: `await vscode.window.withProgress({ location: 15, cancellable: true }, (_, own) => untilCancelled(sleep(10), own));`,
    },
  ],
  ['a cancelled token', { invoke: 'if (token.isCancellationRequested) throw new vscode.CancellationError();' }],
  ['a race with the token', { invoke: 'await untilCancelled(sleep(10), token);' }],
  ['an error', { invoke: `if (!fs.existsSync('project.json')) throw new Error('There is no project.');` }],
  [
    'a cancellation that never leaves the tool',
    { invoke: `try { if (fs.existsSync('a')) throw new vscode.CancellationError(); } catch {}` },
  ],
])('spares %s', async (_, fixture) => {
  expect(await gapsOf(fixture)).toEqual([]);
});

const attempt = `fs.readFileSync('a', 'utf8')`;

test.each([
  [
    'a handler that falls off the end',
    `try { return reply(${attempt}); } catch (error) { console.error(error); } // here`,
  ],
  ['the left side of &&', `const found = fs.existsSync('a') ? 'a' : undefined; return found && reply(found); // here`],
  ['one arm of a conditional', `return fs.existsSync('a') ? reply('Found') : undefined; // here`],
  ["a promise's catch", `return fs.promises.readFile('a', 'utf8').then(reply).catch(() => {}); // here`],
  [
    'a result that a handler leaves unset',
    `let result; try { result = reply(${attempt}); } catch {} // here\nreturn result;`,
  ],
  ['a test with no else', `if (fs.existsSync('a')) return reply('Found');\n} // here\n{`],
])('%s gives nothing, which is a cancellation', async (_, body) => {
  const module = `async function answer() { ${body}\n}`;
  expect(await gapsOf({ module, invoke: 'return answer();' })).toEqual(['failure-as-cancellation at here']);
});

test.each([
  ['an arm for a cancelled token', `return token.isCancellationRequested ? undefined : reply('Found');`],
  [
    'a handler that lets only a cancellation pass',
    `try { return reply(await untilCancelled(fs.promises.readFile('a', 'utf8'), token)); } catch (error) { if (!(error instanceof vscode.CancellationError)) throw error; }`,
  ],
])('spares %s', async (_, body) => {
  const module = `async function answer(token: vscode.CancellationToken) { ${body} }`;
  expect(await gapsOf({ module, invoke: 'return answer(token);' })).toEqual([]);
});

test('an input that holds the word "cancel" is no cancellation by the user', async () => {
  const invoke = `if (options.input.action === 'cancel') return; // here`;
  expect(await gapsOf({ inputs: ['action'], invoke })).toEqual(['failure-as-cancellation at here']);
});

test.each([
  ['alone', 'return;'],
  ['after a test', `if (fs.existsSync('a')) return reply('Found');\nreturn undefined;`],
  ['after a handler', `try { return reply(${attempt}); } catch (error) { console.error(error); } return undefined;`],
])('a last return with no value, %s, is one gap', async (_, body) => {
  const activate = `vscode.lm.registerTool('other', { async invoke() { ${body} // here\n} });`;
  expect(await gapsOf({ activate, tools: [toolEntry('other')] })).toEqual(['failure-as-cancellation at here']);
});

test.each([
  ['a cancelled token', `if (!token.isCancellationRequested) return reply('Found');`, []],
  ['a dismissed prompt', `if (await vscode.window.showInputBox()) return reply('Found');`, ['blocks-on-ui at test']],
])('spares a last return with no value after %s', async (_, test, gaps) => {
  expect(await gapsOf({ invoke: `${test} // test\nreturn undefined;` })).toEqual(gaps);
});

test('spares a helper whose caller goes on when it gives nothing', async () => {
  const module = `function refusal() { if (fs.existsSync('a')) return reply('Not here'); return undefined; }`;
  expect(await gapsOf({ module, invoke: 'const early = refusal(); if (early) return early;' })).toEqual([]);
});

const reading = (handler) =>
  `try { await untilCancelled(fs.promises.readFile('a', 'utf8'), token); } catch (error) { ${handler}\nthrow error; }`;

test.each([
  ['a flag', `const canCancel = fs.existsSync('a'); if (canCancel) throw new vscode.CancellationError(); // here`],
  [
    'a helper',
    `function cancelRun() { throw new vscode.CancellationError(); } // here\nif (fs.existsSync('a')) cancelRun();`,
  ],
  [
    'an event',
    `await new Promise((resolve, reject) => {
      const socket = require('node:net').connect(80).on('close', resolve);
      socket.on('token-expired', () => reject(new vscode.CancellationError())); // here
    });`,
  ],
  [
    'a test of an error that no cancellation can cause',
    `const isCancel = (error) => error.code === 'ENOENT';
    try { await fs.promises.readFile('a'); }
    catch (error) { if (isCancel(error)) throw new vscode.CancellationError(); throw error; } // here`,
  ],
  ['a code of an error', reading(`if (error.code === 'ECONNABORTED') throw new vscode.CancellationError(); // here`)],
])('%s that only speaks of cancelling excuses nothing', async (_, invoke) => {
  expect(await gapsOf({ invoke })).toEqual(['failure-as-cancellation at here']);
});

test.each([
  [
    'a helper that tests a caught error',
    {
      module: 'const isStop = (error) => error instanceof vscode.CancellationError;',
      invoke: reading('if (isStop(error)) return undefined;'),
    },
  ],
  [
    'a helper that tests the error of a call that was given the token',
    {
      module: `const isStop = (error) => error.name === 'Canceled';`,
      invoke: `
        try { await vscode.workspace.findFiles('*', null, 1, token); }
        catch (error) { if (isStop(error)) throw new vscode.CancellationError(); throw error; }`,
    },
  ],
  ["the error's name", { invoke: reading(`if (error.name === 'AbortError') return undefined;`) }],
  [
    'a flag that a listener of the token sets',
    {
      invoke: `
        let isOver = false;
        token.onCancellationRequested(() => { isOver = true; });
        await fs.promises.readFile('a', 'utf8');
        if (isOver) throw new vscode.CancellationError();`,
    },
  ],
  [
    'a copy of the state of the token',
    { invoke: 'const stopped = token.isCancellationRequested; if (stopped) throw new vscode.CancellationError();' },
  ],
  [
    "a listener of a token of the extension's own making",
    {
      module: `
        const listeners = [];
        const whenStopped = () => new Promise((_, reject) => { listeners.push(() => reject(new vscode.CancellationError())); });`,
      invoke: `const stopped = whenStopped(); if (fs.existsSync('stop')) for (const each of listeners) each(); await stopped;`,
    },
  ],
])('spares %s, whatever it is called', async (_, fixture) => {
  expect(await gapsOf(fixture)).toEqual([]);
});

test('spares a flag that stands for a dismissed prompt', async () => {
  const module = `
    async function choose() {
      const name = await vscode.window.showInputBox(); // ask
      return name === undefined ? { left: true } : { left: false, name };
    }`;
  const invoke = 'const choice = await choose(); if (choice.left) throw new vscode.CancellationError();';
  expect(await gapsOf({ module, invoke })).toEqual(['blocks-on-ui at ask']);
});

test.each([
  ["split('/').pop()", []],
  ["split('/').shift()", []],
  ["split('').pop()", ['failure-as-cancellation at here']],
  ["split('/', 0).pop()", ['failure-as-cancellation at here']],
  ["split('/').slice(1).pop()", ['failure-as-cancellation at here']],
])('a test of whether %s gave nothing', async (part, gaps) => {
  const invoke = `const part = options.input.path.${part};\nif (part === undefined) return undefined; // here`;
  expect(await gapsOf({ inputs: ['path'], invoke })).toEqual(gaps);
});

test.each([
  ['STOPPED', []],
  ['BROKEN', ['failure-as-cancellation at throw']],
])('a cancellation on the sentinel %s, where a linked token of its own gives STOPPED', async (sentinel, gaps) => {
  const module = `
    const STOPPED = Symbol('stopped');
    const BROKEN = Symbol('broken');
    class Linked {
      private listeners: (() => void)[] = [];
      constructor(parent: vscode.CancellationToken) { parent.onCancellationRequested(() => this.stop()); }
      onCancellationRequested(listener: () => void) { this.listeners.push(listener); }
      stop() { for (const listener of this.listeners) listener(); }
    }
    const orElse = (work: Promise<unknown>, linked: Linked, fallback: unknown) =>
      new Promise((resolve) => {
        linked.onCancellationRequested(() => resolve(fallback));
        work.then(resolve, () => resolve(BROKEN));
      });`;
  const invoke = `
    const linked = new Linked(token);
    const timer = setTimeout(() => linked.stop(), 0); clearTimeout(timer);
    const text = await orElse(fs.promises.readFile('a', 'utf8'), linked, STOPPED);
    if (text === ${sentinel}) throw new vscode.CancellationError(); // throw`;
  expect(await gapsOf({ module, invoke })).toEqual(gaps);
});
