import { asking } from '../support/asking.ts';

const TICKS = `
  async function* ticks() {
    for (;;) { await sleep(5); yield 1; }
  }`;

const FLAG = `
  let done = false;
  ask().then(() => { done = true; });`;

const ABORTS = `
  const controller = new AbortController();
  ask().then(() => controller.abort());`;

asking('a loop that only a prompt ends waits for it', {
  "a `for await` over ticks that a prompt's flag ends": {
    verdict: 'waits',
    top: TICKS,
    invoke: `${FLAG}
      for await (const _ of ticks()) if (done) break;`,
  },
  'a `for await` over ticks that end by themselves': {
    verdict: 'never-waits',
    ask: '//> detached',
    top: `
      async function* ticks() {
        for (let round = 0; round < 3; round++) { await sleep(5); yield 1; }
      }`,
    invoke: `${FLAG}
      for await (const _ of ticks()) if (done) break;`,
  },
  "a `for await` over an interval that a prompt's flag ends": {
    verdict: 'waits',
    runs: false,
    top: `import { setInterval as every } from 'timers/promises';`,
    invoke: `${FLAG}
      for await (const _ of every(10)) if (done) break;`,
  },
  "a loop that only an aborted signal's error ends": {
    verdict: 'waits',
    runs: false,
    invoke: `${ABORTS}
      try {
        for (;;) { controller.signal.throwIfAborted(); await sleep(5); }
      } catch {}`,
  },
  'a signal that is checked outside any loop': {
    verdict: 'never-waits',
    runs: false,
    ask: '//> detached',
    invoke: `${ABORTS}
      await sleep(5);
      controller.signal.throwIfAborted();`,
  },
  'a loop that only an aborted sleep ends': {
    verdict: 'waits',
    runs: false,
    top: `import { setTimeout as pause } from 'timers/promises';`,
    invoke: `${ABORTS}
      try {
        for (;;) await pause(10, 0, { signal: controller.signal });
      } catch {}`,
  },
  'a loop that polls a token that a prompt cancels': {
    verdict: 'waits',
    invoke: `
      const source = new vscode.CancellationTokenSource();
      ask().then(() => source.cancel());
      while (!source.token.isCancellationRequested) await sleep(10);`,
  },
  'a loop that polls a token that a timer cancels': {
    verdict: 'never-waits',
    ask: '//> detached',
    invoke: `
      const source = new vscode.CancellationTokenSource();
      ask();
      setTimeout(() => source.cancel(), 50);
      while (!source.token.isCancellationRequested) await sleep(10);`,
  },
});
