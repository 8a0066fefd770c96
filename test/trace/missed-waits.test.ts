// Each of these can wait on a person, and still reads "never waits". docs/accuracy.md and docs/packages.md list them.
import { expect, test } from 'vitest';
import { withAsk } from './support/asking.ts';
import { inTool, lines } from './support/bulk.ts';
import { traceFixture } from './support/routes.ts';

const MISSED = {
  'a deferred of the module that another tool settles after its prompt, in a method that waits': withAsk({
    top: 'const ready = createDeferred<void>(); const setup = { async finish() { await sleep(1); ready.resolve(); } };',
    tools: ['another'],
    activate: inTool('another', 'await ask(); await setup.finish();'),
    invoke: 'await ready.promise;',
  }),
  'a process of execa that is given an answer as its input': withAsk({
    top: `import { execa } from 'execa';`,
    invoke: `const child = execa('login'); void ask().then((answer) => child.stdin.end(answer)); await child;`,
  }),
  'a long-lived process whose standing listener asks before it replies': withAsk({
    top: `import { spawn } from 'node:child_process';
      const child = spawn('agent'); let done: any;
      child.stdout.on('data', async (line) => { if (JSON.parse(line).asks) child.stdin.write(await ask()); else done(); });`,
    invoke: `await new Promise((resolve) => { done = resolve; child.stdin.write('go'); });`,
  }),
  "a process that asks through a server of the extension's": withAsk({
    top: `import { execFile } from 'node:child_process'; import { createServer } from 'node:http';`,
    invoke: `createServer(async (_, reply) => reply.end(await ask())).listen('askpass');
      await new Promise((resolve) => execFile('git', ['push'], resolve));`,
  }),
  "a handler of the extension's own error, which `fetch` rejects with as the reason of its signal": withAsk({
    top: 'class TooSlow extends Error {}',
    invoke: `const stop = new AbortController(); setTimeout(() => stop.abort(new TooSlow()), 100);
      try { await fetch('http://localhost', { signal: stop.signal }); } catch (error) { if (error instanceof TooSlow) await ask(); }`,
  }),
  "a handler of the extension's own error, with which it has destroyed a request": withAsk({
    top: `import { get } from 'node:http'; class TooSlow extends Error {}`,
    invoke: `const reply = new Promise((resolve, reject) => {
        const request = get('http://localhost', resolve).on('error', reject);
        request.setTimeout(10, () => request.destroy(new TooSlow()));
      });
      try { await reply; } catch (error) { if (error instanceof TooSlow) await ask(); }`,
  }),
  'a poll whose test reads a flag through six functions of more than one statement': withAsk({
    top: `${lines(6, (i) => `function look${i}(state: any): boolean { const seen = look${i + 1}(state); return seen; }`)}
      const look6 = (state: any) => state.done;`,
    invoke:
      'const state = { done: false }; ask().then(() => { state.done = true; }); while (!look0(state)) await sleep(5);',
  }),
  'a package that waits for an abort signal among its options': {
    top: `import { untilAborted } from 'signals';`,
    invoke:
      'const stop = new AbortController(); window.showInputBox().then(() => stop.abort()); await untilAborted({ signal: stop.signal });',
  },
  'a package that waits for an abort signal among other arguments': {
    top: `import { untilAborted } from 'signals';`,
    invoke:
      'const stop = new AbortController(); window.showInputBox().then(() => stop.abort()); await untilAborted(stop.signal, 1);',
  },
};

for (const [name, fixture] of Object.entries(MISSED))
  test.fails(`${name} is not called quiet`, async () => {
    expect((await traceFixture(fixture)).route.verdict).not.toBe('never-waits');
  });
