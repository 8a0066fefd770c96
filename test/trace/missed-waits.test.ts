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
};

for (const [name, fixture] of Object.entries(MISSED))
  test.fails(`${name} is not called quiet`, async () => {
    expect((await traceFixture(fixture)).route.verdict).not.toBe('never-waits');
  });
