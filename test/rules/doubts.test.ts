import { expect, test } from 'vitest';
import type { Finding } from '../../src/model/finding.ts';
import { findGaps } from '../../src/rules/find-gaps.ts';
import { pagesOf } from '../report/read-pages.ts';
import { toolEntry } from '../support/extension.ts';
import { type Fixture, findingsOf, mapOf } from './gaps.ts';

const CALLED_BACK =
  'The call gets here only if a package or another process calls back, which the source does not show.';
const ROUGH = 'The route was too large to trace exactly, so this may never happen.';
const SCRIPTED = "The webview's script is not traced, and may send the message without a person.";

/** Every finding, with the doubts that it tells of. */
const doubtsIn = (findings: Pick<Finding, 'severity' | 'rule' | 'caveat'>[]) =>
  findings.map(({ severity, rule, caveat }) => [`${severity} ${rule}`, ...(caveat ? [caveat] : [])]);

const doubtsOf = async (fixture: Fixture) => doubtsIn(await findingsOf(fixture));

/** `await step0()` runs `last`, so many calls further down. */
const chain = (calls: number, last: string) =>
  Array.from(
    { length: calls },
    (_, i) => `async function step${i}() { ${i + 1 < calls ? `await step${i + 1}();` : last} }`,
  ).join('\n');

const ASK = `await vscode.window.showInputBox({ prompt: 'Which name?' });`;
const SWALLOW = `try { await vscode.workspace.getConfiguration('sample').update('path', 'a'); } catch {}`;
const CANCEL = `if (fs.existsSync('a')) throw new vscode.CancellationError();`;
const LISTEN = 'await new Promise((resolve) => vscode.debug.onDidStartDebugSession(resolve));';

const viaPackage = (calls: number, last: string) => ({
  module: `import { Pipeline } from 'pipes';\n${chain(calls, last)}
    const pipeline = new Pipeline({ onConflict: step0 });`,
  invoke: 'await pipeline.run();',
});

test.each([
  ['a prompt near the tool', viaPackage(1, ASK), 'medium blocks-on-ui'],
  ['a prompt in shared code', viaPackage(5, ASK), 'low blocks-on-ui'],
  ['the defect of another rule', viaPackage(1, `${ASK}\n${SWALLOW}`), 'medium blocks-on-ui', 'low swallowed-error'],
])('what only a package can call ranks lower: %s', async (_, fixture, ...findings) => {
  expect(await doubtsOf(fixture)).toEqual(findings.map((finding) => [finding, CALLED_BACK]));
});

test('so does what only a language server can ask for', async () => {
  const findings = await doubtsOf({
    module: `import { LanguageClient } from 'vscode-languageclient/node';
      const client = new LanguageClient('sample', { command: 'server' }, {});`,
    activate: `client.onRequest('sample/name', async () => { ${ASK} });`,
    invoke: `await client.sendRequest('sample/check');`,
  });
  expect(findings).toEqual([['low blocks-on-ui', CALLED_BACK]]);
});

test.each([
  ['the same tool', { invoke: `await pipeline.run(); if (fs.existsSync('a')) await step0();` }],
  [
    'another tool',
    {
      activate: `vscode.lm.registerTool('other', { async invoke() { await step0(); return reply('Done'); } });`,
      tools: [toolEntry('other')],
    },
  ],
])('one sure path, of %s, ends the doubt', async (_, more) => {
  expect(await doubtsOf({ ...viaPackage(1, ASK), ...more })).toEqual([['high blocks-on-ui']]);
});

test.each([
  [
    'a callback of the awaited call',
    { module: `import { attempt } from 'pipes';`, invoke: `await attempt(async () => { ${ASK} });` },
  ],
  [
    'one of the commands that an input can name',
    {
      inputs: ['isNew'],
      activate: `vscode.commands.registerCommand('sample.new', async () => { ${ASK} });
        vscode.commands.registerCommand('sample.old', () => {});`,
      invoke: `await vscode.commands.executeCommand(options.input.isNew ? 'sample.new' : 'sample.old');`,
    },
  ],
])('%s is not in doubt', async (_, fixture) => {
  expect(await doubtsOf(fixture)).toEqual([['high blocks-on-ui']]);
});

test.each([
  ['a prompt', 7, 'a cut', ASK, ['high blocks-on-ui']],
  ['a prompt', 8, 'a cut', ASK, ['low blocks-on-ui', ROUGH]],
  ['a prompt', 8, 'a joined', ASK, ['low blocks-on-ui', ROUGH]],
  ['a prompt', 20, 'an exact', ASK, ['high blocks-on-ui']],
  ['a swallowed error', 8, 'a cut', SWALLOW, ['low swallowed-error', ROUGH]],
  ['a cancellation', 3, 'a joined', CANCEL, ['high failure-as-cancellation']],
  ['a cancellation', 4, 'a joined', CANCEL, ['low failure-as-cancellation', ROUGH]],
  ['an endless wait', 3, 'a cut', LISTEN, ['high endless-wait']],
  ['an endless wait', 4, 'a cut', LISTEN, ['low endless-wait', ROUGH]],
  ['an endless wait', 4, 'an exact', LISTEN, ['medium endless-wait']],
])('%s %i calls down %s route', async (_, calls, kind, last, finding) => {
  const map = await mapOf({ module: chain(calls, last), invoke: 'await step0();' });
  const [{ routes, implementation, extension }] = map.tools;
  const where = { location: implementation, symbol: 'invoke', extension, path: [], pathSymbols: [], conditions: [] };
  // No small extension uses up a route's budget.
  if (kind === 'a joined') routes[0].joined = true;
  if (kind === 'a cut') routes[0].unresolved.push({ reason: 'cut', subject: 'vast()', wait: 'blocks', ...where });
  expect(doubtsIn(findGaps({ ...map, states: ['default'], setups: { default: map.states[0] } }))).toEqual([finding]);
});

test.each([
  ['webview.onDidReceiveMessage', ['medium blocks-on-ui', SCRIPTED]],
  ['onDidDispose', ['high blocks-on-ui']],
])("a wait for a panel's %s", async (event, finding) => {
  const invoke = `const panel = vscode.window.createWebviewPanel('sample', 'Plan', 1);
    await new Promise((resolve) => panel.${event}(resolve));`;
  expect(await doubtsOf({ invoke })).toEqual([finding]);
});

test("a wait's experience and its entry in gaps.md both end with the doubt", async () => {
  const map = await mapOf(viaPackage(1, ASK));
  expect(map.findings.map(({ experience }) => experience.endsWith(` ${CALLED_BACK}`))).toEqual([true]);
  expect(pagesOf(map).get('gaps.md')).toContain(`. ${CALLED_BACK}\n`);
});
