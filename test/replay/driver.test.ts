import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { isToolMissing } from '../../src/replay/matching.ts';
import { HostBlocked } from '../../src/replay/vscode/agent-link.ts';
import { openVsCode, type VsCode } from '../../src/replay/vscode/session.ts';
import type { CallOptions } from '../../src/replay/vscode/watch-call.ts';
import { writeExtension } from '../support/extension.ts';
import { describeWithVsCode, WITH_VSCODE } from '../support/vscode.ts';
import { probeExtension } from './probes.ts';

const PATH = `/stand-ins:${process.env.PATH}`;

const BODIES = {
  echo: `return options.input.text + workspace.getConfiguration('editor').get('tabSize') + require('fs').readFileSync('a.txt');`,
  fails: `throw new Error('No luck');`,
  cancels: 'throw new vscode.CancellationError();',
  never: 'await new Promise(() => {});',
  picks: `return window.showQuickPick(['red', 'green'], { title: 'Paint', placeHolder: 'Which colour?' }, token);`,
  wizard: `return [await window.showQuickPick(['a', 'b'], { placeHolder: 'First' }), await window.showInputBox({ title: 'Second', value: 'old' })];`,
  twice: `await window.showQuickPick(['a'], { title: 'Same' }); await window.showQuickPick(['a'], { title: 'Same' });`,
  toast: `return window.showInformationMessage('Done', 'Open');`,
  toastThenTimer: `window.showInformationMessage('Working'); await sleep(1500);`,
  toastThenProcess: `window.showInformationMessage('Working'); await new Promise((done) => require('child_process').exec('sleep 1.5', done));`,
  toastThenPicker: `window.showWarningMessage('Aside'); await window.showInputBox({ title: 'Name' });`,
  bounded: `await Promise.race([window.showInputBox({ title: 'Soon gone' }), sleep(1500)]);`,
  polls: `let name; window.showInputBox({ title: 'Polled' }).then(() => (name = 'given')); while (!name) await sleep(20); return name;`,
  progress: `await window.withProgress({ location: 15, title: 'Busy' }, () => sleep(500));`,
  outer: `await lm.invokeTool('inner', options); return window.showInformationMessage('Outer?', { modal: true }, 'Yes');`,
  inner: 'return 1;',
  webview: `await new Promise((done) => window.createWebviewPanel('form', 'A form', 1).onDidDispose(done));`,
  preview: `const edit = new vscode.WorkspaceEdit();
    edit.insert(vscode.Uri.joinPath(workspace.workspaceFolders[0].uri, 'a.txt'), new vscode.Position(0, 0), 'x', { needsConfirmation: true, label: 'Edit' });
    return workspace.applyEdit(edit);`,
  dirty: `await window.showTextDocument(await workspace.openTextDocument({ content: 'unsaved' })); window.createTerminal();`,
  tabs: 'return window.tabGroups.all.flatMap((group) => group.tabs).length;',
  environment: `return [process.env.REPLAY_TEST_TOKEN, process.env.GIVEN, process.env.PATH, require('os').homedir()].join();`,
};

describeWithVsCode('the driver of a real VS Code', (programs) => {
  let vscode: VsCode;
  beforeAll(async () => {
    process.env.REPLAY_TEST_TOKEN = 'private';
    const broken = writeExtension({
      manifest: { name: 'broken', activationEvents: [] },
      files: { 'out/extension.js': `exports.activate = () => { throw new Error('No licence'); };` },
    });
    const probes = probeExtension(BODIES, { outer: `'Outer?'`, inner: `new vscode.MarkdownString('**Inner**?')` });
    vscode = await openVsCode({
      ...programs,
      extensions: [probes, broken],
      settings: { 'editor.tabSize': 7 },
      files: { 'a.txt': '!' },
      env: { GIVEN: 'given', PATH },
    });
  }, WITH_VSCODE);
  afterAll(() => vscode?.close());

  const call = (tool: string, options: CallOptions = {}) =>
    vscode.call(tool, { text: 'hi' }, { quiet: 200, ...options });
  const outline = async (tool: string, options?: CallOptions) => {
    const { prompts, ending } = await call(tool, options);
    return [
      ...prompts.map(({ kind, title, held }) => `${kind} "${title}"${held ? ' holds' : ''}`),
      `${ending.kind} ${ending.text}`,
    ];
  };

  test('a call gets its input, settings and files', async () => {
    expect(await call('echo')).toEqual({
      held: false,
      approvals: [],
      prompts: [],
      ending: { kind: 'result', text: 'hi7!' },
    });
  });

  test('a picker holds a call, and its picture is taken', async () => {
    const { screenshot, ...seen } = await call('picks', { screenshot: true });
    expect(seen).toEqual({
      held: true,
      approvals: [],
      prompts: [
        {
          kind: 'quick-pick',
          title: 'Paint',
          texts: ['Paint', 'Which colour?'],
          choices: ['red', 'green'],
          held: true,
        },
      ],
      ending: { kind: 'result', text: 'undefined' },
    });
    expect(Buffer.from(screenshot ?? []).toString('latin1', 1, 4)).toBe('PNG');
  });

  test.each([
    ['fails', 'error No luck'],
    ['cancels', 'cancelled '],
    ['twice', 'quick-pick "Same" holds', 'quick-pick "Same" holds', 'result undefined'],
    ['toast', 'notification "Done" holds', 'result undefined'],
    ['toastThenTimer', 'notification "Working"', 'result undefined'],
    ['toastThenProcess', 'notification "Working"', 'result undefined'],
    ['bounded', 'input-box "Soon gone"', 'result undefined'],
    ['progress', 'result undefined'],
    ['webview', 'webview "A form" holds', 'result undefined'],
    ['preview', 'refactor-preview "" holds', 'result false'],
  ])('%s', async (tool, ...expected) => {
    expect(await outline(tool)).toEqual(expected);
  });

  test('of two open prompts, only the one that is awaited holds', async () => {
    expect((await outline('toastThenPicker')).sort()).toEqual([
      'input-box "Name" holds',
      'notification "Aside"',
      'result undefined',
    ]);
  });

  test('a call that polls for its answer is never still, and is held all the same', async () => {
    expect(await outline('polls', { timeLimit: 1500 })).toEqual(['input-box "Polled" holds', 'result given']);
  });

  test('a call that never ends and asks nothing is not held', async () => {
    expect(await call('never', { timeLimit: 500 })).toMatchObject({
      held: false,
      prompts: [],
      ending: { kind: 'timeout' },
    });
  });

  test("approvals are allowed, and an extension's dialog that looks the same is not", async () => {
    const { approvals, prompts, ending } = await call('outer');
    expect(approvals).toEqual(['Outer?', 'Inner?'].map((title) => ({ title, message: 'Sure?', allowed: true })));
    expect(prompts).toMatchObject([{ kind: 'dialog', title: 'Outer?', held: true }]);
    expect(ending).toEqual({ kind: 'result', text: 'undefined' });
  });

  test('prompts are answered as told', async () => {
    const answers = [
      { prompt: 'Second', type: 'new' },
      { prompt: 'First', choose: 'b' },
    ];
    expect(await outline('wizard', { answers })).toEqual([
      'quick-pick "First" holds',
      'input-box "Second" holds',
      'result b,new',
    ]);
    expect((await call('toast', { answers: [{ prompt: 'Done', choose: 'Open' }] })).ending.text).toBe('Open');
    expect(await call('inner', { answers: [{ refuse: 'Inner' }] })).toMatchObject({
      approvals: [{ allowed: false }],
      ending: { kind: 'cancelled' },
    });
    // The approval has the same words as the dialog that the answer is for.
    expect((await call('outer', { answers: [{ prompt: 'Outer?', choose: 'Yes' }] })).ending.text).toBe('Yes');
    expect(await call('picks', { answers: [{ prompt: 'Paint', stop: true }] })).toMatchObject({ held: true });
  });

  test('a call finds nothing that the one before left open', async () => {
    await call('dirty');
    expect(await outline('tabs')).toEqual(['result 0']);
  });

  test("an extension gets the given PATH, and neither the user's home nor their tokens", async () => {
    expect((await call('environment')).ending.text).toBe(`,given,${PATH},${dirname(vscode.workspace)}/home`);
  });

  test('a tool that is not there is told from one that throws', async () => {
    expect(isToolMissing('absent', (await call('absent')).ending)).toBe(true);
  });

  test('a failure to activate is named', async () => {
    expect(await vscode.activate('acme.sample')).toBeUndefined();
    expect(await vscode.activate('acme.broken')).toContain('No licence');
    expect(await vscode.activate('acme.absent')).toContain('did not load it');
  });

  test('closing removes the folder', async () => {
    await vscode.close();
    expect(existsSync(dirname(vscode.workspace))).toBe(false);
  });

  test('an endless loop in an extension does not hang the driver', async () => {
    const stuck = await openVsCode({
      ...programs,
      extensions: [probeExtension({ loops: 'for (;;);' })],
      patience: 20_000,
    });
    await expect(stuck.call('loops').finally(stuck.close)).rejects.toThrow(HostBlocked);
  });
});
