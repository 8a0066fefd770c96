// Each of these can wait on a person, and still reads "never waits". docs/accuracy.md and docs/packages.md list them.
import { expect, test } from 'vitest';
import { withAsk } from './support/asking.ts';
import { inCommand, lines } from './support/bulk.ts';
import { traceFixture } from './support/routes.ts';

const MISSED = {
  'a hook that a command puts into an instance which it has passed to a helper': withAsk({
    top: `class Bus { hooks: any = {}; async fire() { for (const hook of Object.values<any>(this.hooks)) await hook(); } }
      const bus = new Bus(); const add = (owner: any, hook: any) => { Reflect.set(owner.hooks, 'last', hook); };`,
    activate: inCommand('add(bus, ask);'),
    invoke: 'await bus.fire();',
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
