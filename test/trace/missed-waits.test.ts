// Each of these can wait on a person, and still reads "never waits". docs/accuracy.md and docs/packages.md list them.
import { expect, test } from 'vitest';
import { withAsk } from './support/asking.ts';
import { busywork, inCommand, lines } from './support/bulk.ts';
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
  'a timer behind a long-lived field which a prompt sets': withAsk({
    top: 'const state = { answered: false, late: false };',
    invoke: `
      await new Promise<void>((resolve) => {
        const check = () => { if (state.answered && state.late) resolve(); };
        ask().then(() => { state.answered = true; check(); });
        setTimeout(() => { state.late = true; check(); }, 5);
      });`,
  }),
  'a command that settles a promise five calls down, which the tool may settle too': {
    top: `let waiting: any; ${lines(5, (i) => `function down${i}() { down${i + 1}(); }`)} function down5() { waiting?.(); }`,
    activate: inCommand('down0();'),
    invoke: 'await new Promise((resolve) => { waiting = resolve; if (Math.random() > 0.5) resolve(1); });',
  },
  'a listener that settles a promise through two public methods, which the tool may settle too': withAsk({
    top: `class Gate {
        private release!: () => void;
        readonly opened = new Promise<void>((resolve) => { this.release = resolve; });
        unlock() { this.open(); }
        open() { this.release(); }
      }
      let gate: Gate; const answers = new vscode.EventEmitter<void>();`,
    invoke: `gate = new Gate(); answers.event(() => gate.unlock());
      if (options.input.flag) gate.unlock(); else void ask().then(() => answers.fire());
      await gate.opened;`,
  }),
  'a listener of an event that a standing listener passes on': withAsk({
    top: 'const [outer, inner] = [new vscode.EventEmitter<any[]>(), new vscode.EventEmitter<any[]>()];',
    activate: 'outer.event((work) => inner.fire(work)); inner.event((work) => work.push(ask()));',
    invoke: 'const work: any[] = []; outer.fire(work); await Promise.all(work);',
  }),
  'a record of a factory that activation had no room for, after others of that factory': withAsk({
    top: `function make(run: any) { ${busywork(60)} return { run }; }`,
    activate: `${lines(14, (i) => `make(() => ${i});`)} const last = make(ask);`,
    invoke: 'await last.run();',
  }),
  'a cache of untyped results that has more than 24 callers': withAsk({
    top: `const cache = new Map<string, Promise<unknown>>();
      function once(key: string, work: () => any) { if (!cache.has(key)) cache.set(key, work()); return cache.get(key); }`,
    activate: inCommand(`${lines(28, (i) => `once('k${i}', () => ${i});`)} once('last', ask);`),
    invoke: `await once('last', () => 0);`,
  }),
  'a large function that calls what the tool has put into an instance under another name': withAsk({
    top: `class Bus { hooks: any = {}; async fire() { ${busywork(120)} for (const hook of Object.values<any>(this.hooks)) await hook(); } }
      const bus = new Bus(); const add = (owner: any, hook: any) => { Reflect.set(owner.hooks, 'last', hook); };`,
    invoke: 'add(bus, ask); await bus.fire();',
  }),
  'a poll whose test reads a flag five calls down': withAsk({
    top: `${lines(5, (i) => `const look${i} = (state: any): boolean => look${i + 1}(state);`)} const look5 = (state: any) => state.done;`,
    invoke:
      'const state = { done: false }; ask().then(() => { state.done = true; }); while (!look0(state)) await sleep(5);',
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
