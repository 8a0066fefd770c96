// Each of these can wait on a person, and still reads "never waits". docs/accuracy.md and docs/packages.md list them.
import { expect, test } from 'vitest';
import { withAsk } from './support/asking.ts';
import { traceFixture } from './support/routes.ts';

const MISSED = {
  'a `catch` that only a read from an unknown value reaches': withAsk({
    invoke: `
      try {
        const editor: any = vscode.window.activeTextEditor;
        console.log(editor.document);
      } catch {
        await ask();
      }`,
  }),
  'the result of a callback that reads a field which is set after it was set up': withAsk({
    invoke: `
      const state = { on: false };
      const isOn = sleep(5).then(() => state.on);
      state.on = true;
      if (await isOn) await ask();`,
  }),
  'a timer that settles a promise only once a prompt has set a field': withAsk({
    invoke: `
      await new Promise<void>((resolve) => {
        const state = { answered: false, late: false };
        const check = () => { if (state.answered && state.late) resolve(); };
        ask().then(() => { state.answered = true; check(); });
        setTimeout(() => { state.late = true; check(); }, 5);
      });`,
  }),
  'a function that is put into a record after a package has got it': {
    top: `import { Courier } from 'courier';`,
    invoke: `const hooks: any = {}; const courier = new Courier(hooks); hooks.ask = () => window.showInputBox(); await courier.send('/');`,
  },
  'a function that reaches a package through five wrappers': {
    top: `import { Courier } from 'courier'; const courier = new Courier(); type F = () => unknown;
      const a = (f: F) => courier.use(f), b = (f: F) => a(f), c = (f: F) => b(f), d = (f: F) => c(f), e = (f: F) => d(f);`,
    activate: `commands.registerCommand('sample.open', () => { e(() => window.showInputBox()); });`,
    invoke: `await courier.send('/');`,
  },
  "a package's method with an array's name, on an alias": {
    top: `import { Courier } from 'courier'; const courier = new Courier();
      function guard(one: any) { one.filter(() => window.showInputBox()); }`,
    activate: `commands.registerCommand('sample.open', () => guard(courier));`,
    invoke: `await courier.send('/');`,
  },
  'an instance that a module is given by a name': {
    top: `import { send, use } from 'courier'; class Keys { provideToken() { return window.showInputBox(); } }
      class Owner { keys = new Keys(); start() { return use(this.keys); } }`,
    activate: `commands.registerCommand('sample.open', () => new Owner().start());`,
    invoke: `await send('/');`,
  },
  "a function that a module keeps from its class's constructor": {
    top: `import { Plugin, send } from 'courier';`,
    activate: `commands.registerCommand('sample.open', () => { new Plugin(() => window.showInputBox()); });`,
    invoke: `await send('/');`,
  },
  'a function that a command hands over in a callback of a list': {
    top: `import { Courier } from 'courier'; const courier = new Courier();`,
    activate: `commands.registerCommand('sample.open', () => [() => window.showInputBox()].forEach((f) => courier.use(f)));`,
    invoke: `await courier.send('/');`,
  },
  "a package's value that a generator delegates to": {
    top: `import { Effect } from 'effect';`,
    invoke:
      'await Effect.runPromise(Effect.gen(function* () { yield* Effect.promise(() => window.showInputBox()); }));',
  },
  'a package that waits for an abort signal': {
    top: `import { untilAborted } from 'signals';`,
    invoke:
      'const stop = new AbortController(); window.showInputBox().then(() => stop.abort()); await untilAborted(stop.signal);',
  },
  'a package that waits until a person closes a program': {
    top: `import open from 'open';`,
    invoke: `await open('notes.txt', { wait: true });`,
  },
  "a model's method that is passed on unbound": {
    invoke: 'const [model] = await vscode.lm.selectChatModels(); await Reflect.apply(model.sendRequest, model, [[]]);',
  },
  'a flag that only the Cancel button sets': {
    invoke: `await window.withProgress({ location: 15, cancellable: true }, async (_, stop) => {
      let over = false;
      stop.onCancellationRequested(() => { over = true; });
      while (!over) await new Promise((resolve) => setTimeout(resolve, 100));
    });`,
  },
  'a poll of the Cancel button through a helper': {
    top: 'const isOver = (stop: vscode.CancellationToken) => stop.isCancellationRequested;',
    invoke: `await window.withProgress({ location: 15, cancellable: true }, async (_, stop) => {
      while (!isOver(stop)) await new Promise((resolve) => setTimeout(resolve, 100));
    });`,
  },
  'a poll until a panel is hidden': {
    invoke: `const panel = window.createWebviewPanel('form', 'Form', 1);
      while (panel.visible) await new Promise((resolve) => setTimeout(resolve, 100));`,
  },
};

for (const [name, fixture] of Object.entries(MISSED))
  test.fails(`${name} is not called quiet`, async () => {
    expect((await traceFixture(fixture)).route.verdict).not.toBe('never-waits');
  });
