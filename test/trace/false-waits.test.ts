// None of these can wait on a person, and each still shows a prompt. docs/accuracy.md lists their kinds.
import { expect, test } from 'vitest';
import { withAsk } from './support/asking.ts';
import { besideTool, inCommand, inTool } from './support/bulk.ts';
import { traceFixture } from './support/routes.ts';

const TAKE_TURN = 'await acquire(); await sleep(1); release();';

const FALSE = {
  'what activation has given to another instance': {
    top: `class Client {
        private prompt?: () => unknown;
        setPrompt(prompt: () => unknown) { this.prompt = prompt; }
        async run() { await this.prompt?.(); }
      }
      const first = new Client(); const second = new Client();`,
    activate: 'first.setPrompt(ask);',
    invoke: 'await second.run();',
  },
  'a value that the caller has ruled out by comparing it': {
    top: `async function run(action?: string) { if (action === 'drop') await ask(); }`,
    invoke: `const { name } = options.input; if (name === 'drop') throw new Error('Not allowed.'); await run(name);`,
  },
  'an input that a function has checked, which returns its complaint': {
    top: `function check(name?: string) { if (!name) return 'A name is needed.'; }`,
    invoke: `const { name } = options.input; const complaint = check(name); if (complaint) throw new Error(complaint); if (!name) await ask();`,
  },
  'a test that the caller has made through a method': {
    top: `class Client { session?: object; isOpen() { return this.session !== undefined; } async query() { if (!this.isOpen()) await ask(); } }
      const client = new Client();`,
    activate: inCommand('client.session = {};'),
    invoke: `if (client.isOpen()) await client.query();`,
  },
  'another key of a container that makes its services on first use': {
    top: `class Container {
        makers = new Map<string, any>(); made = new Map<string, any>();
        get(key: string) { if (!this.made.has(key)) this.made.set(key, this.makers.get(key)()); return this.made.get(key); }
      }
      const container = new Container();`,
    tools: ['another'],
    activate: `container.makers.set('loud', () => ({ run: ask })).set('quiet', () => ({ run() {} }));
      ${inTool('another', "await container.get('loud').run();")}`,
    invoke: `await container.get('quiet').run();`,
  },
  'a flag that a callback sets before it can throw': {
    top: `async function guarded(work: (context: any) => Promise<void>) {
      const context = { isQuiet: false };
      try { await work(context); } catch { if (!context.isQuiet) await ask(); }
    }`,
    invoke: `await guarded(async (context) => { context.isQuiet = true; await workspace.fs.readFile(vscode.Uri.file('/notes')); });`,
  },
  'a flag in async-local storage': {
    top: `import { AsyncLocalStorage } from 'node:async_hooks'; const isSilent = new AsyncLocalStorage<boolean>();`,
    invoke: 'await isSilent.run(true, async () => { if (!isSilent.getStore()) await ask(); });',
  },
  'a queue of instant jobs that a command uses too': {
    top: `const jobs: any[] = []; let isBusy = false;
      async function drain() { if (isBusy) return; isBusy = true; while (jobs.length) { const job = jobs.shift(); job.resolve(await job.work()); } isBusy = false; }
      const add = (work: () => unknown) => new Promise((resolve) => { jobs.push({ work, resolve }); void drain(); });`,
    activate: inCommand('void add(() => 1).then(ask);'),
    invoke: 'await add(() => 1);',
  },
  'a semaphore that another tool takes only after its prompt': {
    ...besideTool(`await ask(); ${TAKE_TURN}`),
    top: `let free = 1; const waiting: (() => void)[] = [];
      async function acquire() { if (free > 0) free--; else await new Promise<void>((go) => waiting.push(go)); }
      function release() { const next = waiting.shift(); if (next) next(); else free++; }`,
    invoke: TAKE_TURN,
  },
  'a queue that another round of a loop has declared': {
    tools: ['yet_another'],
    activate: `const calls: any[] = [];
      for (const work of [ask, () => 1]) { let last: Promise<unknown> = Promise.resolve(); calls.push(() => (last = last.then(work))); }
      ${inTool('yet_another', 'await calls[0]();')}`,
    invoke: 'await calls[1]();',
  },
};

for (const [name, fixture] of Object.entries(FALSE)) {
  const verdict = async () => (await traceFixture(withAsk(fixture))).route.verdict;
  test.fails(`${name} is called quiet`, async () => expect(await verdict()).toBe('never-waits'));
  // An expected failure would also hide a fixture that no longer traces.
  test(`${name} shows a wait`, async () => expect(['waits', 'can-wait']).toContain(await verdict()));
}
