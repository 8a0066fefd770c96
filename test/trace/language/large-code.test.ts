import { routes } from '../support/routes.ts';

/** Enough code to make the function around it one that is summarised. */
const BULK = Array.from(
  { length: 400 },
  (_, index) => `total += name.length * ${index} + name.indexOf('${index}');`,
).join(' ');

const POOL = `
  class Pool {
    private readonly jobs: { name: string; done: ReturnType<typeof createDeferred> }[] = [];
    private wake?: () => void;
    constructor(private readonly work: (name: string) => Thenable<unknown>) { void this.serve(); }
    add(name: string) {
      const done = createDeferred();
      this.jobs.push({ name, done });
      this.wake?.();
      return done.promise;
    }
    private async serve() {
      while (true) {
        const job = this.jobs.shift();
        if (job) job.done.resolve(await this.work(job.name));
        else await new Promise<void>((resolve) => { this.wake = resolve; });
      }
    }
  }`;

routes('large functions', {
  'one that is quiet for any arguments': {
    verdict: 'never-waits',
    top: `async function measure(name: string) { let total = 0; ${BULK} return total; }`,
    invoke: `await measure('a'); await measure('b');`,
  },
  'one that prompts under a flag, called without it': {
    verdict: 'never-waits',
    top: `async function measure(name: string, ask: boolean) {
      let total = 0; ${BULK}
      if (ask) await window.showInputBox();
    }`,
    invoke: `await measure('a', false);`,
  },
  'one that prompts under a flag, called with it': {
    verdict: 'waits',
    top: `async function measure(name: string, ask: boolean) {
      let total = 0; ${BULK}
      if (ask) await window.showInputBox(); //> blocks
    }`,
    invoke: `await measure('a', false); await measure('a', true);`,
  },
  'one that is quiet itself, and is given a callback that prompts': {
    verdict: 'waits',
    top: `async function measure(name: string, then?: () => Thenable<unknown>) { let total = 0; ${BULK} await then?.(); }`,
    invoke: `
      await measure('a');
      await measure('a', () => window.showInputBox()); //> blocks`,
  },
  'one that is quiet itself, and gives an object that prompts': {
    verdict: 'waits',
    top: `
      class Asker { async ask() { await window.showInputBox(); } } //> blocks
      function build(name: string): Asker { let total = 0; ${BULK} return new Asker(); }`,
    invoke: `await build('a').ask();`,
  },
});

routes('work that a standing loop serves', {
  'is quiet if the work is': {
    verdict: 'never-waits',
    top: POOL,
    activate: `const pool = new Pool(async (name) => name.length);`,
    invoke: `await pool.add('a');`,
  },
  'waits if the work does': {
    verdict: 'waits',
    top: POOL,
    activate: `const pool = new Pool(() => window.showInputBox()); //> blocks`,
    invoke: `await pool.add('a');`,
  },
});

routes('a promise that is kept by key while it is pending', {
  "stands for this call's own work": {
    verdict: 'never-waits',
    top: `
      const pending = new Map<string, Promise<void>>();
      async function setUp(ask: boolean) { if (ask) await window.showInputBox(); }
      async function once(name: string, ask: boolean) {
        const running = pending.get(name + ask);
        if (running) return await running;
        const work = setUp(ask);
        pending.set(name + ask, work);
        await work;
      }`,
    activate: `commands.registerCommand('sample.setUp', () => once('any', true));`,
    invoke: `await once(options.input.name ?? '', false);`,
  },
});

routes(
  'a large function that gives a process',
  {
    'gives each caller one to wait for': {
      verdict: 'never-waits',
      top: `import { spawn } from 'node:child_process';
        function launch(name: string) { let total = 0; ${BULK}
          return { child: spawn(name) };
        }`,
      invoke: `const { child } = launch(process.argv[2]); //> process
        await new Promise((resolve) => child.on('exit', resolve));`,
    },
  },
  { runs: false },
);
