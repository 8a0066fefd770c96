// Extensions that are too large to trace exactly. The differential test runs small ones with every limit at its lowest.

import { expect, test } from 'vitest';
import { busywork, lines } from '../support/bulk.ts';
import type { Fixture } from '../support/fixture.ts';
import { compareMarks, effectMarks } from '../support/marks.ts';
import { traceFixture } from '../support/routes.ts';

/** `await vast(0)` has a million paths, each with arguments of its own, and each ends in a notice. */
const VAST = `${lines(20, (i) => `async function vast${i || ''}(n: number) { await vast${i + 1}(n * 2); await vast${i + 1}(n * 2 + 1); }`)}
  async function vast20(n: number) { void window.showInformationMessage('Counted.', 'OK'); } //> detached`;

/** Statements that use up more than a room, whatever they are given. */
const BUSY = lines(1500, (i) => `const part${i} = Date.now() * ${i};`);

const vault = (stat: string, mark = '') =>
  `workspace.registerFileSystemProvider('vault', { stat: () => ${stat} } as any); ${mark}`;
const ANY_URI = 'await workspace.fs.stat(window.activeTextEditor!.document.uri);';

const CASES: Record<string, Fixture & { verdict: string }> = {
  'a large route that asks nothing is quiet': { verdict: 'never-waits', invoke: '' },
  'a command that is looked up by a key that is not known is unresolved, and not every row of the table': {
    verdict: 'not-known',
    top: `const ids = new Map([${lines(9, (i) => `['${i}', 'sample.step${i}']`, ', ')}]);`,
    activate: lines(9, (i) => `commands.registerCommand('sample.step${i}', () => window.showInputBox());`),
    invoke: `const name = String(process.env.STEP);
      await commands.executeCommand(ids.get(name) ?? name); //> command {ids.get(name) ?? name}; unknown-command`,
  },
  'a helper does not bring along a prompt that led up to its run for a provider': {
    verdict: 'never-waits',
    top: `import { Store } from 'store'; const store = new Store();
      async function save() { await sleep(1); store.flush(); }
      async function load() { ${busywork(80)} await store.read(); }
      async function signIn() { await window.showInputBox(); await save(); } //> detached`,
    activate: vault('{ void signIn(); return load(); }'),
    invoke: `void workspace.fs.stat(window.activeTextEditor!.document.uri); await load();`,
  },
  'a flag in the options still decides the prompt': {
    verdict: 'never-waits',
    top: `async function look(name: string, { ask }: { ask?: boolean }) { await vast(1); if (ask) await window.showInputBox(); }`,
    invoke: lines(9, (i) => `await look('${i}', { ask: false });`),
  },
  'the last of many callbacks is still called': {
    verdict: 'waits',
    top: `async function logged(work: () => unknown) { ${BUSY}\nawait work(); }`,
    invoke: `${lines(30, (i) => `await logged(() => ${i});`)}
      await logged(() => window.showInputBox()); //> blocks`,
  },
  'what a skimmed function writes to its argument still counts': {
    verdict: 'can-wait',
    top: `function turnOn(settings: object): void { ${lines(12, (i) => `const step${i} = ${i};`)} Object.assign(settings, { confirm: true }); }
      function prepare(settings: object): void { ${BUSY}\nturnOn(settings); }`,
    invoke: `const settings = { confirm: false };
      prepare(settings);
      if (settings.confirm) await window.showInputBox(); //> blocks`,
  },
  'work that was put off is traced once it turns out to be waited for': {
    verdict: 'waits',
    top: `async function ask() { ${lines(12, (i) => `const step${i} = ${i};`)}
        await window.showInputBox(); //> blocks
      }
      async function start(into: { asking?: Promise<void> }) { ${BUSY}\n${BUSY.replaceAll('part', 'more')}\ninto.asking = ask(); }`,
    invoke: `const holder: { asking?: Promise<void> } = {};
      void start(holder);
      await holder.asking;`,
  },
  'a resolver that is passed to a function of many callers waits for its prompt': {
    verdict: 'waits',
    top: `async function run(n: number, done: () => void) { ${BUSY}
        await window.showInputBox(); //> blocks
        done();
      }`,
    invoke: `${lines(14, (i) => `void run(${i}, () => ${i});`)}
      await new Promise<void>((resolve) => { void run(99, resolve); });`,
  },
  'a resolver that is passed to a skimmed function is not known': {
    verdict: 'not-known',
    top: `function ask(done: () => void): void { ${lines(12, (i) => `const step${i} = ${i};`)} void window.showInputBox().then(done); }
      function start(done: () => void): void { ${BUSY}
        ask(done);
      }`,
    invoke: 'await new Promise<void>((resolve) => start(resolve)); //> unsettled-promise',
  },
  'long work that nobody awaits is traced whole where it fires what the call listens to': {
    verdict: 'can-wait',
    top: `const finished = new vscode.EventEmitter<void>();
      async function ask() { ${lines(12, (i) => `const step${i} = ${i};`)}
        await window.showInputBox(); //> blocks
        finished.fire();
      }
      async function start(skips?: boolean) {
        if (skips) return finished.fire();
        ${BUSY}\n${BUSY.replaceAll('part', 'more')}
        await ask();
      }`,
    invoke: `const done = new Promise<void>((resolve) => finished.event(() => resolve()));
      void start(options.input.flag);
      await done;`,
  },
  'a URI of any scheme leaves it open whether a provider asks': {
    verdict: 'not-known',
    activate: vault('window.showInputBox()'),
    invoke: `${ANY_URI} //> unknown-callee`,
  },
  'a provider that asks nothing leaves nothing open': {
    verdict: 'never-waits',
    activate: vault('({ size: 0 })'),
    invoke: ANY_URI,
  },
  "a URI with the provider's scheme waits for it": {
    verdict: 'waits',
    activate: vault('window.showInputBox()', '//> blocks'),
    invoke: `await workspace.fs.stat(vscode.Uri.parse('vault:/a'));`,
  },
  'a URI from the input can have that scheme': {
    verdict: 'can-wait',
    activate: vault('window.showInputBox()', '//> blocks'),
    invoke: 'await workspace.fs.stat(vscode.Uri.parse(options.input.name));',
  },
};

test.each(Object.entries(CASES))('%s', async (_, fixture) => {
  const large = { ...fixture, top: `${VAST}\n${fixture.top ?? ''}`, invoke: `await vast(0);\n${fixture.invoke}` };
  const { extensions, route } = await traceFixture(large);
  const { expected, found } = compareMarks(extensions, effectMarks(route));
  expect([route.verdict, ...found]).toEqual([fixture.verdict, ...expected]);
  expect([route.joined, route.assumptions.map(({ text }) => text)]).toEqual([
    true,
    [expect.stringContaining('too large to trace exactly')],
  ]);
});

test('a route that fits is exact, and says nothing of joining', async () => {
  const { route } = await traceFixture({ top: VAST, invoke: 'await vast17(0);' });
  expect([route.verdict, route.joined, route.assumptions]).toEqual(['never-waits', undefined, []]);
});

const UNSEEN_INPUTS = {
  joined: {
    top: `async function use(n: number, given: any) { ${BUSY}\nconsole.log(given.input?.name); }`,
    invoke: `${lines(6, (i) => `await use(${i}, {});`)} await use(6, options);`,
  },
  skimmed: {
    top: `function read(given: any): void { ${lines(12, (i) => `const step${i} = ${i};`)} console.log(given.input.name); }
      function use(given: any): void { ${BUSY}\nread(given); }`,
    invoke: 'use(options);',
  },
};

test.each(Object.entries(UNSEEN_INPUTS))(
  'a %s call can read all of the input',
  async (_, { top, invoke }) => {
    const { route } = await traceFixture({ top: `${VAST}\n${top}`, invoke: `await vast(0); ${invoke}` });
    expect(route.inputsRead.map(({ name }) => name)).toEqual(['*']);
  },
  60_000,
);
