import { expect, test } from 'vitest';
import { routes, traceFixture } from '../support/routes.ts';

const asks = (wait = 'blocks') => `
  let done = false;
  window.showInputBox().then(() => { done = true; }); //> ${wait}`;

const UNTIL = `async function until(test: () => boolean) { while (!test()) await sleep(100); }`;

routes('code that polls waits for whatever changes what it looks at', {
  'a loop that does more than sleep': {
    verdict: 'waits',
    invoke: `${asks()}
      let rounds = 0;
      while (!done) { if (++rounds > 1e6) console.log('still waiting'); await sleep(100); }`,
  },
  'a loop that is left by a jump': {
    verdict: 'waits',
    invoke: `${asks()}
      for (;;) { const seen = done; if (seen) break; await sleep(100); }`,
  },
  'a helper with a test': { verdict: 'waits', top: UNTIL, invoke: `${asks()}\nawait until(() => done);` },
  'a helper that starts before the prompt': {
    verdict: 'waits',
    top: UNTIL,
    invoke: `
      const state = { done: false };
      const finished = until(() => state.done);
      window.showInputBox().then(() => { state.done = true; }); //> blocks
      await finished;`,
  },
  'a helper whose promise another adopts': {
    verdict: 'waits',
    top: UNTIL,
    invoke: `${asks()}\nawait new Promise((resolve) => resolve(until(() => done)));`,
  },
  'a flag that is set after a command': {
    verdict: 'waits',
    activate: `commands.registerCommand('sample.ask', () => window.showInputBox()); //> blocks`,
    invoke: `
      let done = false;
      commands.executeCommand('sample.ask').then(() => { done = true; }); //> command sample.ask
      while (!done) await sleep(100);`,
  },
  'a list that is filled': {
    verdict: 'waits',
    invoke: `
      const answers: unknown[] = [];
      window.showInputBox().then((answer) => answers.push(answer)); //> blocks
      do await sleep(100); while (answers.length === 0);`,
  },
  "a picker's event, through a getter": {
    verdict: 'waits',
    top: `${UNTIL}
      class Flag { private up = false; raise() { this.up = true; } get isUp() { return this.up; } }`,
    invoke: `
      const [flag, box] = [new Flag(), window.createInputBox()];
      box.onDidAccept(() => flag.raise());
      box.onDidHide(() => flag.raise());
      box.show(); //> blocks
      await until(() => flag.isUp);`,
  },
  'a timer that sets itself again': {
    verdict: 'waits',
    invoke: `${asks()}
      await new Promise<void>((resolve) => {
        const check = () => { if (done) resolve(); else setTimeout(check, 100); };
        check();
      });`,
  },
  'an interval that calls a test': {
    verdict: 'waits',
    top: `
      const when = (test: () => boolean) => new Promise<void>((resolve) => {
        const timer = setInterval(() => { if (test()) { clearInterval(timer); resolve(); } }, 100);
      });`,
    invoke: `${asks()}\nawait when(() => done);`,
  },
  'a function that calls itself': {
    verdict: 'waits',
    top: `async function until(test: () => boolean): Promise<void> { if (test()) return; await sleep(100); return until(test); }`,
    invoke: `${asks()}\nawait until(() => done);`,
  },
  'and for nothing that it does not look at': {
    verdict: 'never-waits',
    invoke: `${asks('detached')}
      let ready = false;
      setTimeout(() => { ready = true; }, 500);
      while (!ready) await sleep(100);`,
  },
});

routes('polling that gives up is bounded', {
  'by a count': {
    verdict: 'never-waits',
    invoke: `${asks('bounded')}
      for (let round = 0; round < 20 && !done; round++) await sleep(100);`,
  },
  'by a count that is tested in the body': {
    verdict: 'never-waits',
    invoke: `${asks('bounded')}
      let rounds = 0;
      while (!done) { if (++rounds > 20) break; await sleep(100); }`,
  },
  'by the clock': {
    verdict: 'never-waits',
    runs: false,
    invoke: `${asks('bounded')}
      const deadline = Date.now() + 2000;
      while (!done && Date.now() < deadline) await sleep(100);`,
  },
  'by a stopwatch': {
    verdict: 'never-waits',
    runs: false,
    top: `class Watch { private readonly start = Date.now(); get elapsed() { return Date.now() - this.start; } }`,
    invoke: `${asks('bounded')}
      const watch = new Watch();
      while (watch.elapsed < 2000 && !done) await sleep(100);`,
  },
  'but not by a limit that is never reached': {
    verdict: 'waits',
    top: `async function until(test: () => boolean, most = Infinity) { for (let n = 0; n < most && !test(); n++) await sleep(100); }`,
    invoke: `${asks()}\nawait until(() => done);`,
  },
});

routes(
  'polling for what changes outside the call is not known',
  {
    'a flag that a command sets': {
      verdict: 'not-known',
      top: `let accepted = false;`,
      activate: `commands.registerCommand('sample.accept', () => { accepted = true; });`,
      invoke: `while (!accepted) await sleep(100); //> unsettled-promise`,
    },
    'an entry that a command adds, looked for by an interval': {
      verdict: 'not-known',
      top: `const answers = new Map<string, boolean>();`,
      activate: `commands.registerCommand('sample.accept', (id: string) => { answers.set(id, true); });`,
      invoke: `
        await new Promise<void>((resolve) => { //> unsettled-promise
          setInterval(() => { if (answers.has('a')) resolve(); }, 100);
        });`,
    },
    "the host's state": {
      verdict: 'not-known',
      invoke: `while (!window.activeTextEditor) await sleep(100); //> unsettled-promise`,
    },
    'a setting': {
      verdict: 'not-known',
      invoke: `while (!workspace.getConfiguration('sample').get('licensed')) await sleep(100); //> unsettled-promise`,
    },
    'unless it gives up': {
      verdict: 'never-waits',
      top: `let accepted = false;`,
      activate: `commands.registerCommand('sample.accept', () => { accepted = true; });`,
      invoke: `for (let round = 0; round < 50; round++) { if (accepted) break; await sleep(100); } //> unsettled-promise bounded`,
    },
    'and a function that sleeps on one path and calls itself on another is no poll': {
      verdict: 'never-waits',
      top: `
        async function open(again: boolean): Promise<void> {
          if (window.activeTextEditor) await sleep(100);
          else if (again) await open(false);
        }`,
      invoke: `await open(true);`,
    },
    'and neither is a loop that pauses only after a failure': {
      verdict: 'never-waits',
      top: `
        let host = 'a';
        const load = () => fetch(host);`,
      activate: `commands.registerCommand('sample.move', () => { host = 'b'; });`,
      invoke: `
        let page;
        while (!page) try { page = await load(); } catch { await sleep(100); }`,
    },
    'and a retry that only reads settings is no poll': {
      verdict: 'never-waits',
      top: `const config = { delay: 100 };`,
      invoke: `while (!(await fetch('http://localhost/ready')).ok) await sleep(config.delay);`,
    },
  },
  { runs: false },
);

test.each([
  ['a file', "import { existsSync } from 'node:fs';\nconst isReady = () => existsSync('approved');"],
  [
    'state that lies deep',
    `const gate = { open: false };
     const [a, b, c, d, e] = [() => gate.open, () => a(), () => b(), () => c(), () => d()];
     const isReady = () => e();`,
  ],
])('a poll of %s, which is not watched, is listed as an assumption', async (_name, top) => {
  const { route } = await traceFixture({ top, invoke: 'while (!isReady()) await sleep(100);' });
  expect(route.assumptions.map(({ text }) => text)).toEqual([
    'the poll of !isReady() waits for no person but as shown',
  ]);
});

routes('a timer that sets itself again', {
  'waits for what the test that it is given looks at': {
    verdict: 'waits',
    top: `const until = (test: () => boolean) =>
      new Promise<void>((resolve) => { const look = () => { if (test()) resolve(); else setTimeout(look, 50); }; look(); });`,
    invoke: `${asks()}
      await until(() => done);`,
  },
});
