// Each of these can wait on a person, and still reads "never waits". docs/accuracy.md and docs/packages.md list them.
import { expect, test } from 'vitest';
import { traceFixture } from './support/routes.ts';

const MISSED = {
  "a `catch` that only a bug's TypeError reaches": {
    invoke: `try { const none: any = { a: undefined }; console.log(none.a.b); } catch { await window.showInputBox(); }`,
  },
  'a prototype that a command patches': {
    top: 'class Job { async run(): Promise<unknown> { return 1; } }',
    activate: `commands.registerCommand('sample.patch', () => { Job.prototype.run = async () => window.showInputBox(); });`,
    invoke: 'await new Job().run();',
  },
  'an instance that a module keeps, from a call whose result is returned': {
    top: `import { send, use } from 'courier';
      class Keys { provideToken() { return window.showInputBox(); } }`,
    activate: `commands.registerCommand('sample.open', () => use(new Keys()));`,
    invoke: `await send('/');`,
  },
  "a module's lock that a command holds over a prompt": {
    top: `import { take } from 'lock';`,
    activate: `commands.registerCommand('sample.setUp', async () => {
      const release = await take();
      await window.showInputBox();
      release();
    });`,
    invoke: 'await take();',
  },
};

for (const [name, fixture] of Object.entries(MISSED))
  test.fails(`${name} is not called quiet`, async () => {
    expect((await traceFixture(fixture)).route.verdict).not.toBe('never-waits');
  });
