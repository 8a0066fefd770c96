// Each of these can wait on a person, and still reads "never waits". docs/accuracy.md and docs/packages.md list them.
import { expect, test } from 'vitest';
import { withAsk } from './support/asking.ts';
import { inCommand, inTool, lines } from './support/bulk.ts';
import { traceFixture } from './support/routes.ts';

const decorator = (body: string) => `function shared(_type: any, _name: string, descriptor: PropertyDescriptor) {
  const method = descriptor.value;
  descriptor.value = function (this: any, ...args: any[]) { ${body} };
}`;

const MISSED = {
  'a hook that a command puts into an instance which it has passed to a helper': withAsk({
    top: `class Bus { hooks: any = {}; async fire() { for (const hook of Object.values<any>(this.hooks)) await hook(); } }
      const bus = new Bus(); const add = (owner: any, hook: any) => { Reflect.set(owner.hooks, 'last', hook); };`,
    activate: inCommand('add(bus, ask);'),
    invoke: 'await bus.fire();',
  }),
  'a method whose decorator queues it behind the calls of others': withAsk({
    top: `${decorator('return (this.last = this.last.then(() => method.apply(this, args)));')}
      class Files { last = Promise.resolve(); @shared async signIn() { await ask(); } @shared async list() {} }
      const files = new Files();`,
    activate: inCommand('void files.signIn();'),
    invoke: 'await files.list();',
  }),
  'a method whose decorator gives it the result of a call that is under way': withAsk({
    top: `${decorator('return (this.running ??= method.apply(this, args).finally(() => { this.running = undefined; }));')}
      class Files { @shared async load(mayAsk: boolean) { if (mayAsk) await ask(); } }
      const files = new Files();`,
    activate: inCommand('void files.load(true);'),
    invoke: 'await files.load(false);',
  }),
  'a deferred of the module that another tool settles in a helper that waits, after its prompt': withAsk({
    top: 'const ready = createDeferred<void>(); async function finish() { await sleep(1); ready.resolve(); }',
    tools: ['another'],
    activate: inTool('another', 'await ask(); await finish();'),
    invoke: 'await ready.promise;',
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
