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
  'a function that a module keeps, from a call whose result is returned': {
    top: `import { send, use } from 'courier';`,
    activate: `commands.registerCommand('sample.open', () => use(() => window.showInputBox()));`,
    invoke: `await send('/');`,
  },
  "a package's object that one helper awaits before another, which nobody awaits, is called to signal it": {
    top: `import { Gate } from 'gate';
      const gate = new Gate();
      async function pass() { await gate.wait(); }
      async function ask() { await window.showInputBox(); gate.open(); }`,
    invoke: 'const passing = pass(); void ask(); await passing;',
  },
  'a getter that a package reads': {
    top: `import { send } from 'courier';`,
    invoke: 'await send({ get token() { return window.showInputBox(); } });',
  },
  "a limit of p-timeout's that is cleared": {
    top: `import pTimeout from 'p-timeout';`,
    invoke: `
      const limited = pTimeout(window.showInputBox(), { milliseconds: 500 });
      limited.clear();
      await limited;`,
  },
  'an element of prompt-tsx that is made without markup': {
    top: `import { PromptElement, renderElementJSON } from '@vscode/prompt-tsx';
      class Ask extends PromptElement { async render() { await window.showInputBox(); } }
      class Report extends PromptElement { render() { return vscpp(Ask, {}); } }`,
    invoke: 'await renderElementJSON(Report, {}, undefined);',
  },
  "Inversify's postConstruct": {
    top: `import { Container, postConstruct } from 'inversify';
      class Vault { @postConstruct() async open() { await window.showInputBox(); } }
      const box = new Container();`,
    activate: 'box.bind(Vault).toSelf();',
    invoke: 'await box.getAsync(Vault);',
  },
};

for (const [name, fixture] of Object.entries(MISSED))
  test.fails(`${name} is not called quiet`, async () => {
    expect((await traceFixture(fixture)).route.verdict).not.toBe('never-waits');
  });
