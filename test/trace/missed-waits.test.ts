// Each of these can wait on a person, and still reads "never waits". docs/accuracy.md and docs/packages.md list them.
import { expect, test } from 'vitest';
import { withAsk } from './support/asking.ts';
import { traceFixture } from './support/routes.ts';

const MISSED = {
  'a `catch` that only a read from an unknown value in a helper reaches': withAsk({
    top: 'const documentOf = (editor: any) => editor.document;',
    invoke: 'try { console.log(documentOf(window.activeTextEditor)); } catch { await ask(); }',
  }),
  'a reaction to the result of a callback, set up before the field that the callback reads is set': withAsk({
    invoke: `
      const state = { on: false };
      const done = sleep(5).then(() => state.on).then((on) => on && ask());
      state.on = true;
      await done;`,
  }),
  'such a result that a helper awaits': withAsk({
    top: 'async function askIf(isOn: Promise<boolean>) { if (await isOn) await ask(); }',
    invoke: `
      const state = { on: false };
      const isOn = sleep(5).then(() => state.on);
      state.on = true;
      await askIf(isOn);`,
  }),
  'a timer that compares a field which a prompt sets': withAsk({
    invoke: `
      await new Promise<void>((resolve) => {
        const state = { step: 'asking', late: false };
        const check = () => { if (state.step === 'answered' && state.late) resolve(); };
        ask().then(() => { state.step = 'answered'; check(); });
        setTimeout(() => { state.late = true; check(); }, 5);
      });`,
  }),
  'an instance that reaches a package through a wrapper': {
    top: `import { Courier } from 'courier'; const courier = new Courier();
      class Keys { provideToken() { return window.showInputBox(); } } const add = (keys: Keys) => courier.use(keys);`,
    activate: `commands.registerCommand('sample.open', () => { add(new Keys()); });`,
    invoke: `await courier.send('/');`,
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
