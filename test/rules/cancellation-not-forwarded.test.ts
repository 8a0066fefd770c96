import { expect, test } from 'vitest';
import { findingsOf, gapsOf } from './gaps.ts';

test('a process that outlives the wait for it is a gap', async () => {
  const findings = await findingsOf({
    module: `const install = () => run('npm', ['install']); // install`,
    invoke: 'await untilCancelled(install(), token); // race',
  });
  expect(findings).toMatchObject([
    { rule: 'cancellation-not-forwarded', severity: 'medium', locations: ['race', 'install'] },
  ]);
});

test('so is one that the raced work starts and leaves running', async () => {
  const module = `async function create() { await sleep(10); void run('npm', ['install']); }`;
  expect(
    await gapsOf({
      module,
      invoke: 'await untilCancelled(create().then(() => fs.promises.stat("a")), token); // race',
    }),
  ).toEqual(['cancellation-not-forwarded at race']);
});

test('so is a prompt that stays open', async () => {
  const invoke = 'await untilCancelled(vscode.window.showInputBox(), token); // ask';
  expect(await gapsOf({ invoke })).toEqual(['blocks-on-ui at ask', 'cancellation-not-forwarded at ask']);
});

test('so is a process of a tool that never looks at its token', async () => {
  const invoke = `await run('npm', ['install']); // install`;
  expect(await findingsOf({ invoke })).toMatchObject([
    { title: 'sample ignores cancellation', severity: 'low', locations: ['src/extension.ts', 'install'] },
  ]);
});

test('a prompt that is given the token closes', async () => {
  const invoke = 'await untilCancelled(vscode.window.showInputBox({}, token), token); // ask';
  expect(await gapsOf({ invoke })).toEqual(['blocks-on-ui at ask']);
});

test.each([
  ['a process that the token stops', { invoke: `await untilCancelled(run('npm', ['install'], token), token);` }],
  [
    'a probe, which changes nothing',
    { invoke: `return reply(await untilCancelled(run('npm', ['--version']), token));` },
  ],
])('spares %s', async (_, fixture) => {
  expect(await gapsOf(fixture)).toEqual([]);
});

test.each([
  ['the token aborts', 'token.onCancellationRequested(() => stop.abort());', []],
  ['nothing aborts', '', ['cancellation-not-forwarded at race']],
])('a process with a signal that %s', async (_, link, gaps) => {
  const module = `import { execFile } from 'node:child_process';\nimport { promisify } from 'node:util';`;
  const invoke = `
    const stop = new AbortController(); ${link}
    await untilCancelled(promisify(execFile)('npm', ['install'], { signal: stop.signal }), token); // race`;
  expect(await gapsOf({ module, invoke })).toEqual(gaps);
});

test.each([
  ['list', []],
  ['install', ['cancellation-not-forwarded at race']],
])('a poll that reads the output of "pip %s"', async (verb, gaps) => {
  const module = `
    async function loaded() {
      let printed;
      while (!printed) { printed = await run('pip', ['${verb}']); await sleep(50); }
    }`;
  const invoke = 'await untilCancelled(loaded(), token); // race';
  expect(await gapsOf({ module, invoke })).toEqual(gaps);
});

const racesOf = async (body: string) =>
  (await findingsOf({ module: `async function setUp() { ${body} }`, invoke: 'await untilCancelled(setUp(), token);' }))
    .filter(({ rule }) => rule === 'cancellation-not-forwarded')
    .map(({ severity, experience }) => `${severity} ${/“.*?”/.exec(experience)}`);

test.each([
  ['only an answer starts', `if (await vscode.window.showQuickPick(['a'])) await run('npm', ['install']);`, 'low'],
  ['an answer leaves running', `if (await vscode.window.showQuickPick(['a'])) void run('npm', ['install']);`, 'low'],
  [
    'can start with no answer',
    `let names = fs.readdirSync('.');
     if (names.length === 0) names = [await vscode.window.showInputBox()];
     if (names[0]) await run('npm', ['install']);`,
    'medium',
  ],
  [
    'comes before one that an answer starts',
    `await run('npm', ['install']);
     if (await vscode.window.showQuickPick(['a'])) await run('npm', ['publish']);`,
    'medium',
  ],
])('a process that %s', async (_, body, severity) => {
  expect(await racesOf(body)).toEqual([`${severity} “npm install”`]);
});

test('the example is the last command line that a shared runner is given', async () => {
  const findings = await findingsOf({
    module: `
      const npm = (isNew: boolean) => run('npm', [isNew ? 'install' : 'uninstall']);
      async function replace() { if (fs.existsSync('old')) await npm(false); await npm(true); }`,
    invoke: 'await untilCancelled(replace(), token);',
  });
  expect(findings.map(({ experience }) => experience)).toEqual([
    'The call ends as cancelled, but running “npm install” goes on. The workspace can still change after that.',
  ]);
});
