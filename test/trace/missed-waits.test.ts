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
  'a function that is put into a record after a package has got it': {
    top: `import { Courier } from 'courier';`,
    invoke: `const hooks: any = {}; const courier = new Courier(hooks); hooks.ask = () => window.showInputBox(); await courier.send('/');`,
  },
};

for (const [name, fixture] of Object.entries(MISSED))
  test.fails(`${name} is not called quiet`, async () => {
    expect((await traceFixture(fixture)).route.verdict).not.toBe('never-waits');
  });
