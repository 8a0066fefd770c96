// None of these can wait on a person, and each still shows a prompt. docs/accuracy.md lists their kinds.
import { expect, test } from 'vitest';
import { withAsk } from './support/asking.ts';
import { inCommand, inTool } from './support/bulk.ts';
import { traceFixture } from './support/routes.ts';

const besideTool = (body: string) => ({ tools: ['yet_another'], activate: inTool('yet_another', body) });
const TAKE_TURN = 'await acquire(); await sleep(1); release();';

const FALSE = {
  'a flag that a callback sets before it can throw': {
    top: `async function guarded(work: (context: any) => Promise<void>) {
      const context = { isQuiet: false };
      try { await work(context); } catch { if (!context.isQuiet) await ask(); }
    }`,
    invoke: `await guarded(async (context) => { context.isQuiet = true; await workspace.fs.readFile(vscode.Uri.file('/notes')); });`,
  },
  "a flag of another's long-lived object that is set just before the call": {
    top: 'class Service { isSilent = false; async run() { if (!this.isSilent) await ask(); } } const service = new Service();',
    invoke: 'service.isSilent = true; try { await service.run(); } finally { service.isSilent = false; }',
  },
  'a regular expression that is tried on a constant': {
    top: 'async function query(text: string) { if (/^drop/.test(text)) await ask(); }',
    invoke: `await query('select 1');`,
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
  "another key of a plain function's cache": {
    ...besideTool(`await once('first', ask);`),
    top: `const kept = new Map<string, any>();
      function once(key: string, work: () => any) { if (!kept.has(key)) kept.set(key, work()); return kept.get(key); }`,
    invoke: `await once('second', async () => 1);`,
  },
  'another instance of a cache that keeps its promise in a record': {
    ...besideTool('await first.get(ask);'),
    top: `class Cache { entry?: { value: any }; get(work: () => any) { this.entry ??= { value: work() }; return this.entry.value; } }
      const first = new Cache(); const second = new Cache();`,
    invoke: 'await second.get(async () => 1);',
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
