// Locks, barriers and caches that a tool shares with a command, with activation or with another tool, or only seems to.
import { expect, test } from 'vitest';
import { asking, withAsk } from '../support/asking.ts';
import { inCommand, inTool } from '../support/bulk.ts';
import { traceFixture } from '../support/routes.ts';

const UNRUN = { runs: false };

/** Tools are traced in the order of their names, so each case is tried with a tool before this one, and after it. */
const withOtherTool = (name: string, body: string, fixture: Parameters<typeof asking>[1][string]) =>
  Object.fromEntries(
    ['another', 'yet_another'].map((tool) => [
      `${name} (${tool})`,
      { ...fixture, tools: [tool], activate: `${inTool(tool, body)}\n${fixture.activate ?? ''}` },
    ]),
  );

asking('a deferred of the module that is first used after a prompt', {
  'waits for that prompt': {
    verdict: 'waits',
    top: 'const ready = createDeferred<void>();',
    activate: 'void ask().then(() => ready.resolve());',
    invoke: 'await ready.promise;',
  },
  'and for none that comes after': {
    verdict: 'never-waits',
    top: 'const ready = createDeferred<void>();',
    activate: 'void sleep(1).then(() => { ready.resolve(); return ask(); });',
    invoke: 'await ready.promise;',
  },
});

const MUTEX = `import { Mutex } from 'async-mutex'; const lock = new Mutex();`;
const LOCK = `class Lock {
  private readonly waiting: (() => void)[] = [];
  private isHeld = false;
  async run(work: () => unknown) {
    if (this.isHeld) await new Promise<void>((go) => this.waiting.push(go));
    this.isHeld = true;
    try { await work(); } finally { this.isHeld = false; this.waiting.shift()?.(); } //> unknown-callee detached
  }
}`;

asking(
  'a lock holds a tool up',
  {
    'while work that activation has started holds it': {
      verdict: 'can-wait',
      top: `${LOCK}\nconst lock = new Lock();`,
      activate: 'void lock.run(ask);',
      invoke: 'await lock.run(() => 1);',
    },
    ...withOtherTool("while another tool holds a package's", 'await lock.runExclusive(() => ask());', {
      verdict: 'can-wait',
      top: MUTEX,
      invoke: 'await lock.runExclusive(() => 1);',
    }),
    ...withOtherTool(
      'while a command holds it, though a quiet tool takes it too',
      'await lock.runExclusive(() => 2);',
      {
        verdict: 'can-wait',
        top: MUTEX,
        activate: inCommand('void lock.runExclusive(() => ask());'),
        invoke: 'await lock.runExclusive(() => 1);',
      },
    ),
    ...withOtherTool('while another tool holds it, though start-up work takes it quietly', 'await lock.run(ask);', {
      verdict: 'can-wait',
      top: `${LOCK}\nconst lock = new Lock();`,
      activate: `void lock.run(() => sleep(1)).then(async () => { await window.showQuickPick(['a']); });`,
      invoke: 'await lock.run(() => 1);',
    }),
    ...withOtherTool('until another tool releases it', 'const release = await acquire(); await ask(); release();', {
      verdict: 'waits',
      top: `const waiting: (() => void)[] = []; let isHeld = false;
        const acquire = () => new Promise<() => void>((resolve) => {
          const take = () => { isHeld = true; resolve(() => { isHeld = false; waiting.shift()?.(); }); }; //> unknown-callee detached
          if (isHeld) waiting.push(take); else take();
        });`,
      invoke: '(await acquire())(); //> unknown-callee',
    }),
  },
  UNRUN,
);

asking(
  "another tool's prompt stays with",
  {
    ...withOtherTool('its own lock of the same class', 'await first.run(ask);', {
      verdict: 'never-waits',
      top: `${LOCK}\nconst first = new Lock(); const second = new Lock();`,
      invoke: 'await second.run(() => 1);',
    }),
    ...withOtherTool('its own closure of the same factory', 'await signIn();', {
      verdict: 'never-waits',
      top: `function once<T>(make: () => T) { let made: T; return () => { if (!made) made = make(); return made; }; }
        const signIn = once(ask); const load = once(async () => 1);`,
      invoke: 'await load();',
    }),
    ...withOtherTool('its own class in a table of services', 'await service(Accounts).start();', {
      verdict: 'never-waits',
      top: `const made = new Map<any, any>();
        function service<T>(Type: new () => T): T { if (!made.has(Type)) made.set(Type, new Type()); return made.get(Type); }
        class Accounts { start() { return ask(); } }
        class Files { async start() {} }`,
      invoke: 'await service(Files).start();',
    }),
  },
  UNRUN,
);

test('a decorator that waits before it calls its method is listed as an assumption', async () => {
  const { route } = await traceFixture(
    withAsk({
      top: `function inTurn(_type: any, _name: string, descriptor: PropertyDescriptor) {
          const method = descriptor.value;
          descriptor.value = function (this: any, ...args: any[]) { return (this.last = this.last.then(() => method.apply(this, args))); };
        }
        class Files { last = Promise.resolve(); @inTurn async list() {} }
        const files = new Files();`,
      invoke: 'await files.list();',
    }),
  );
  expect(route.assumptions.map(({ text }) => text)).toEqual(['the decorators of list wait for no call that asks']);
});
