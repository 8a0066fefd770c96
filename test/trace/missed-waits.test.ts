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
