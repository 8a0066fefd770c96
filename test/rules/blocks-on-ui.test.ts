import { expect, test } from 'vitest';
import { toolEntry } from '../support/extension.ts';
import { findingsOf, gapsOf } from './gaps.ts';

test('a prompt that two tools reach is one gap', async () => {
  const findings = await findingsOf({
    module: `const ask = () => vscode.window.showInputBox({ prompt: 'Which name?' }); // ask`,
    invoke: 'await ask();',
    activate: `vscode.lm.registerTool('other', { invoke: async () => reply(\`Hello \${await ask()}\`) });`,
    tools: [toolEntry('other')],
  });
  expect(findings).toMatchObject([
    {
      id: 'blocks-on-ui:acme.sample/src/extension.ts#ask/window.showInputBox',
      severity: 'high',
      title: 'The call waits on an input box “Which name?”',
      locations: ['ask'],
      reach: ['sample', 'other'].map((tool) => ({ tool, states: ['default'] })),
    },
  ]);
});

test.each([
  [
    `await vscode.debug.startDebugging(undefined, 'Launch');`,
    'VS Code opens a modal message if the launch fails, and the call waits until a person answers it.',
  ],
  [
    'await new Promise((resolve) => vscode.window.onDidCloseTerminal(resolve));',
    'The call waits until a terminal is closed.',
  ],
])('a wait that is no prompt of its own says who asks, and for what: %s', async (invoke, sentence) => {
  const findings = (await findingsOf({ invoke })).filter(({ rule }) => rule === 'blocks-on-ui');
  expect(findings.map(({ experience }) => experience)).toEqual([
    `${sentence} Auto-approval does not skip it, so an unattended agent hangs.`,
  ]);
});

test('a prompt and those that follow it are one gap', async () => {
  const findings = await findingsOf({
    invoke: `
      const kind = await vscode.window.showQuickPick(['a', 'b']); // kind
      if (kind === 'a') await vscode.window.showInputBox(); // name
      await vscode.window.showOpenDialog(); // folder`,
  });
  expect(findings.map(({ locations, prompts }) => [locations, prompts.length])).toEqual([
    [['kind', 'name', 'folder'], 3],
  ]);
});

test('the steps of a wizard are one gap, though each can come first', async () => {
  const findings = await findingsOf({
    module: `
      type Step = () => Promise<Step | undefined>;
      async function replace(): Promise<Step> {
        if (fs.existsSync('old')) await vscode.window.showQuickPick(['Keep', 'Replace']); // replace
        return extras;
      }
      async function extras(): Promise<undefined> {
        if (fs.existsSync('extras')) await vscode.window.showInputBox(); // extras
        return undefined;
      }`,
    invoke: `
      let step: Step | undefined = replace;
      while (step) step = await step();`,
  });
  expect(findings.map(({ locations }) => locations)).toEqual([['replace', 'extras']]);
});

test('prompts that have nothing to do with each other are separate gaps', async () => {
  const invoke = `
    if (fs.existsSync('a')) await vscode.window.showInputBox(); // first
    else await vscode.window.showInputBox(); // second`;
  expect(await gapsOf({ invoke })).toEqual(['blocks-on-ui at first', 'blocks-on-ui at second']);
});

test.each([
  ['a notification that is not awaited', { invoke: `void vscode.window.showInformationMessage('Done', 'Open');` }],
  ['progress', { invoke: 'await vscode.window.withProgress({ location: 15 }, async () => {});' }],
  [
    'a prompt that no tool reaches',
    { activate: `vscode.commands.registerCommand('sample.ask', () => vscode.window.showInputBox());` },
  ],
])('spares %s', async (_, fixture) => {
  expect(await gapsOf(fixture)).toEqual([]);
});

const described = (modelDescription) => ({
  invoke: 'await vscode.window.showInputBox();',
  tools: [toolEntry('sample', { modelDescription })],
});

test.each([
  ['Ask the user a question, and return the answer.', 'low'],
  ['This tool will prompt the user to select a server', 'low'],
  ['Lets the user choose a branch.', 'low'],
  ['Use this tool to get confirmation from the user.', 'low'],
  ['Shows a diff to the user for review.', 'low'],
  ['Deletes a branch. Ask the user first.', 'high'],
  ['Ask the user before calling this tool. It deletes a branch.', 'high'],
  ["Lists the user's branches.", 'high'],
])('a prompt of a tool that says "%s" is %s', async (description, severity) => {
  expect(await findingsOf(described(description))).toMatchObject([{ rule: 'blocks-on-ui', severity }]);
});

test('a tool that asks by design does not excuse another that calls it', async () => {
  const findings = await findingsOf({
    ...described('Ask the user for a name.'),
    activate: `vscode.lm.registerTool('other', { invoke: (options, token) => vscode.lm.invokeTool('sample', options, token) });`,
    tools: [...described('Ask the user for a name.').tools, toolEntry('other')],
  });
  expect(findings).toMatchObject([{ severity: 'high', reach: [{ tool: 'sample' }, { tool: 'other' }] }]);
});

test('callers that only hand data down to one prompt are one gap', async () => {
  const findings = await findingsOf({
    module: `
      const show = (text: string) => vscode.window.showInformationMessage(text, 'Open'); // show
      const signIn = (account: any) => show(account.message);
      const refresh = (account: any) => signIn(account);`,
    invoke: `const account = JSON.parse(fs.readFileSync('a', 'utf8'));
      if (account.isNew) await refresh(account);
      else await refresh(account.former);`,
  });
  expect(findings.map(({ locations, prompts }) => [locations[0], prompts.length])).toEqual([['show', 2]]);
});

test('a prompt that another tool reaches only after an answer is low', async () => {
  const findings = await findingsOf({
    module: `const askName = () => vscode.window.showInputBox({ prompt: 'Which name?' }); // name`,
    invoke: `await vscode.window.showQuickPick(['a']); // kind\nawait askName();`,
    activate: `vscode.lm.registerTool('other', { async invoke() { await vscode.window.showOpenDialog(); // folder
      return reply(await askName()); } });`,
    tools: [toolEntry('other')],
  });
  expect(findings.map(({ severity, locations }) => `${severity} ${locations[0]}`)).toEqual([
    'high kind',
    'high folder',
    'low name',
  ]);
});

test('a prompt that only one tool goes on to is not in the gap of a prompt that two tools reach', async () => {
  const findings = await findingsOf({
    module: `const ask = () => vscode.window.showInputBox({ prompt: 'Which name?' }); // ask`,
    invoke: `
      await ask();
      await vscode.window.showOpenDialog(); // folder`,
    activate: `vscode.lm.registerTool('other', { invoke: async () => reply(\`Hello \${await ask()}\`) });`,
    tools: [toolEntry('other')],
  });
  expect(findings.map(({ locations, reach }) => [locations, reach.map(({ tool }) => tool)])).toEqual([
    [['ask'], ['sample', 'other']],
    [['folder'], ['sample']],
  ]);
});

test('the wait of a tool that always waits comes first, and then the one with the fewest conditions', async () => {
  const gaps = await gapsOf({
    invoke: `
      if (fs.existsSync('a')) {
        if (fs.existsSync('b')) await vscode.window.showInputBox(); // rare
      } else await vscode.window.showOpenDialog(); // common`,
    activate: `vscode.lm.registerTool('other', {
      invoke: async () => reply(\`Hello \${await vscode.window.showQuickPick(['a'])}\`), // always
    });`,
    tools: [toolEntry('other')],
  });
  expect(gaps).toEqual(['always', 'common', 'rare'].map((place) => `blocks-on-ui at ${place}`));
});

test.each([
  [`await vscode.window.showInputBox({ prompt: 'Key', password: true });`, 'low'],
  [`await vscode.window.showInputBox({ prompt: 'Key', password: false });`, 'high'],
  [`await vscode.window.showInputBox({ prompt: 'Key', password: fs.existsSync('a') });`, 'high'],
  [
    `const box = vscode.window.createInputBox(); box.password = true;
     await new Promise((resolve) => { box.onDidAccept(resolve); box.show(); });`,
    'low',
  ],
])('only a box that surely asks for a secret is low: %s', async (invoke, severity) => {
  const findings = await findingsOf({ invoke });
  expect(findings.map((one) => [one.severity, one.experience.includes('It asks for a secret')])).toEqual([
    [severity, severity === 'low'],
  ]);
});

test('a helper that asks for a secret does not excuse its other questions', async () => {
  const findings = await findingsOf({
    module: 'const ask = (prompt: string, password: boolean) => vscode.window.showInputBox({ prompt, password });',
    invoke: `
      if (fs.existsSync('a')) await ask('Which key?', true); // key
      else await ask('Which user?', false); // user`,
  });
  expect(findings.map(({ severity, locations }) => `${severity} ${locations[0]}`)).toEqual(['high user', 'low key']);
});
