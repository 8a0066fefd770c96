// A write to one object, or a promise under one key, is not another's.
import { asking } from '../support/asking.ts';
import { besideTool, inCommand, inTool } from '../support/bulk.ts';

const FLAGGED = `class Client { asks = false; async run() { if (this.asks) await ask(); } }
  const first = new Client(); const second = new Client();`;
const ONCE = `const kept = new Map<string, any>();
  function once(key: string, work: () => any) { if (!kept.has(key)) kept.set(key, work()); return kept.get(key); }`;

asking('a tool does not wait for', {
  'a flag of another instance': {
    verdict: 'never-waits',
    top: FLAGGED,
    activate: 'first.asks = true;',
    invoke: 'await second.run();',
  },
  'a flag of an instance that a command makes for itself': {
    verdict: 'never-waits',
    top: FLAGGED,
    activate: inCommand('const own = new Client(); own.asks = true;'),
    invoke: 'await second.run();',
  },
  "another key of a plain function's cache": {
    ...besideTool(`await once('first', ask);`),
    verdict: 'never-waits',
    top: ONCE,
    invoke: `await once('second', async () => 1);`,
  },
  'another instance of a cache that keeps its promise in a record': {
    ...besideTool('await first.get(ask);'),
    verdict: 'never-waits',
    top: `class Cache { entry?: { value: any }; get(work: () => any) { this.entry ??= { value: work() }; return this.entry.value; } }
      const first = new Cache(); const second = new Cache();`,
    invoke: 'await second.get(async () => 1);',
  },
});

const HOLDS_BY_KEY = 'class Settings { confirms = false; } const settings = new Settings();';
const changedBy = (command: string, top: string, test: string) => ({
  verdict: 'can-wait' as const,
  top,
  activate: inCommand(command),
  invoke: `if (${test}) await ask();`,
});

asking(
  'but it does for',
  {
    'a key that another command has added, and that a plain function then fills anew': {
      verdict: 'waits',
      really: 'can-wait',
      top: `const kept = new Map<string, Promise<unknown>>();
        function renew(key: string, work: () => Promise<unknown>) { if (kept.has(key)) kept.set(key, work()); }`,
      activate: `${inCommand(`renew('a', async () => ask());`)} commands.registerCommand('sample.add', () => { kept.set('a', sleep(1)); });`,
      invoke: `await kept.get('a');`,
    },
    "the same key of a plain function's cache": {
      ...besideTool(`await once('first', ask);`),
      verdict: 'waits',
      really: 'can-wait',
      top: ONCE,
      invoke: `await once('first', async () => 1);`,
    },
    'a hook that a command puts into an instance which it has passed to a helper': {
      verdict: 'can-wait',
      top: `class Bus { hooks: any = {}; async fire() { for (const hook of Object.values<any>(this.hooks)) await hook(); } }
        const bus = new Bus(); const add = (owner: any, hook: any) => { Reflect.set(owner.hooks, 'last', hook); };`,
      activate: inCommand('add(bus, ask);'),
      invoke: 'await bus.fire();',
    },
    'a flag of an instance that a helper sets by its key': changedBy(
      `put(settings, 'confirms', true);`,
      `${HOLDS_BY_KEY} function put(target: any, key: string, value: unknown) { target[key] = value; }`,
      'settings.confirms',
    ),
    'a flag of a record that a package merges into': changedBy(
      `merge(settings, workspace.getConfiguration('sample'));`,
      `import { merge } from 'lodash'; const settings = { files: { confirms: false } };`,
      'settings.files.confirms',
    ),
    'a list that a package takes from': changedBy(
      `pull(allowed, 'read');`,
      `import { pull } from 'lodash'; const allowed = ['read'];`,
      `!allowed.includes('read')`,
    ),
    'a flag that a command sets on its argument': {
      verdict: 'can-wait',
      top: 'const server = { isUp: true }; class Item { constructor(readonly held: { isUp: boolean }) {} } const items = [new Item(server)];',
      activate: `commands.registerCommand('sample.drop', (item: Item) => { item.held.isUp = false; });`,
      invoke: 'if (!server.isUp) await ask();',
    },
    'a deferred of the module that another tool settles in a helper that waits, after its prompt': {
      verdict: 'waits',
      top: 'const ready = createDeferred<void>(); async function finish() { await sleep(1); ready.resolve(); }',
      tools: ['another'],
      activate: inTool('another', 'await ask(); await finish();'),
      invoke: 'await ready.promise;',
    },
  },
  { runs: false },
);
