import { beforeEach, expect, test, vi } from 'vitest';
import { modelled } from '../support/real-packages.ts';
import { traceFixture } from '../support/routes.ts';

// The package then makes no telemetry client.
beforeEach(() => void vi.stubEnv('DEBUGTELEMETRY', 'quiet'));

const AZEXT = `
import * as azext from '@microsoft/vscode-azext-utils';
const act = azext.callWithTelemetryAndErrorHandling;
function start(context) {
  const extension = { packageJSON: { name: 'sample', publisher: 'acme', version: '1.0.0', aiKey: 'none' } };
  const globalState = { get() {}, async update() {} };
  azext.registerUIExtensionVariables({ context: { ...context, extension, globalState }, outputChannel: window.createOutputChannel('Sample') });
}`;
const activate = 'start(context);';
const rethrown = (code: string) =>
  `await act('a', async (action) => { action.errorHandling.suppressDisplay = true; ${code} });`;

modelled('@microsoft/vscode-azext-utils', AZEXT, {
  'telemetry around quiet work': { verdict: 'never-waits', activate, invoke: `await act('a', () => 1);` },
  'an error is shown, and not waited for': {
    verdict: 'never-waits',
    activate,
    invoke: `await act('a', () => { throw new Error('No.'); }); //> detached`,
  },
  ...Object.fromEntries(
    [
      `showQuickPick([{ label: 'a' }], { suppressPersistence: true })`,
      `showInputBox({})`,
      `showWarningMessage('Sure?', { modal: true }, { title: 'Yes' })`,
      `showOpenDialog({})`,
      `showWorkspaceFolderPick({})`,
    ].map((call) => [
      call,
      { verdict: 'waits', activate, invoke: `${rethrown(`await action.ui.${call};`)} //> blocks` },
    ]),
  ),
  'a command gets a context first': {
    verdict: 'waits',
    activate: `${activate}
    azext.registerCommand('sample.name', (action) => action.ui.showOpenDialog({})); //> blocks`,
    invoke: `await commands.executeCommand('sample.name'); //> command sample.name`,
  },
  'a tool gets one too': {
    verdict: 'waits',
    tools: ['inner'],
    activate: `${activate}
    azext.registerLMTool('inner', { invoke: (action) => action.ui.showOpenDialog({}) }); //> blocks`,
    invoke: `await lm.invokeTool('inner', { input: {} }); //> tool inner`,
  },
  'a wizard asks in the steps that should prompt, and in those that they add': {
    verdict: 'waits',
    top: `
    class Skipped extends azext.AzureWizardPromptStep {
      shouldPrompt() { return false; }
      async prompt(action) { await action.ui.showInputBox({}); }
      async getSubWizard() { return { promptSteps: [new Folder()] }; }
    }
    class Folder extends azext.AzureWizardPromptStep {
      shouldPrompt() { return true; }
      async prompt(action) { await action.ui.showOpenDialog({}); } //> blocks
    }`,
    activate,
    invoke: rethrown(`await new azext.AzureWizard(action, { promptSteps: [new Skipped()] }).prompt();`),
  },
  'a wizard waits for the steps that it executes': {
    verdict: 'waits',
    top: `
    class Create extends azext.AzureWizardExecuteStep {
      priority = 1;
      shouldExecute() { return true; }
      async execute() { await window.showInputBox(); } //> blocks
    }`,
    activate,
    invoke: rethrown(`await new azext.AzureWizard(action, { executeSteps: [new Create()] }).execute();`),
  },
  'what the model leaves out is not known': {
    verdict: 'not-known',
    runs: false,
    invoke: `await azext.subscriptionExperience({}, {}); //> ui-package`,
  },
});

/** A server in the same process. It sends a notification and, for `refactor`, a request before it answers. */
const CLIENT = `
import { PassThrough } from 'node:stream';
import { createMessageConnection, LanguageClient } from 'vscode-languageclient/node';
async function serve() {
  const [up, down] = [new PassThrough(), new PassThrough()];
  const server = createMessageConnection(up, down);
  server.onRequest('initialize', () => ({ capabilities: {} }));
  server.onRequest('count', () => server.sendNotification('counted'));
  server.onRequest('refactor', () => server.sendRequest('choose'));
  server.listen();
  return { reader: down, writer: up };
}
const client = new LanguageClient('sample', 'Sample', serve, {});`;

modelled('vscode-languageclient', CLIENT, {
  'a request waits for the requests that the server sends': {
    verdict: 'can-wait',
    really: 'waits',
    activate: `client.onRequest('choose', () => window.showInputBox()); //> blocks`,
    invoke: `await client.sendRequest('refactor');`,
  },
  'also for the middleware that answers with settings': {
    verdict: 'can-wait',
    runs: false,
    top: `const middleware = { workspace: { configuration: () => window.showInputBox() } }; //> blocks
    const asking = new LanguageClient('asking', 'Asking', serve, { middleware });`,
    invoke: `await asking.sendRequest('refactor');`,
  },
  'also for a handler that a command passes through a wrapper, with a cast': {
    verdict: 'can-wait',
    runs: false,
    top: `function answer(type: string, handler: () => unknown) { client.onRequest(type, handler as any); }`,
    activate: `commands.registerCommand('sample.serve', () => answer('choose', () => window.showInputBox())); //> blocks`,
    invoke: `await client.sendRequest('refactor');`,
  },
  'and not for its notifications': {
    verdict: 'never-waits',
    activate: `client.onNotification('counted', () => window.showInformationMessage('Counted.'));`,
    invoke: `await client.sendRequest('count');`,
  },
});

const NO_MESSAGE = 'the language server sends no `window/showMessageRequest` before it answers';

test.each([
  [`await client.sendRequest('count');`, [NO_MESSAGE]],
  ['await client.start();', [NO_MESSAGE]],
  [`await client.sendNotification('count');`, []],
])("a message of the server's own is an assumption only where it has to answer: %s", async (invoke, expected) => {
  const { route } = await traceFixture({ top: CLIENT, invoke });
  expect([route.verdict, ...route.assumptions.map(({ text }) => text)]).toEqual(['never-waits', ...expected]);
  expect(JSON.stringify(route)).not.toContain('<models>');
});

const CONNECTION = `
import { PassThrough } from 'node:stream';
import { createMessageConnection } from 'vscode-jsonrpc/node';
const [up, down] = [new PassThrough(), new PassThrough()];
const [near, far] = [createMessageConnection(down, up), createMessageConnection(up, down)];
far.onRequest('refactor', async () => { await far.sendNotification('begun'); return far.sendRequest('choose'); });`;
const LISTEN = 'near.listen(); far.listen();';

modelled('vscode-jsonrpc', CONNECTION, {
  'a request waits for the requests that the other side sends': {
    verdict: 'can-wait',
    really: 'waits',
    activate: `${LISTEN} near.onRequest('choose', () => window.showInputBox()); //> blocks`,
    invoke: `await near.sendRequest('refactor');`,
  },
  'and not for its notifications': {
    verdict: 'never-waits',
    activate: `${LISTEN} near.onRequest('choose', () => 1); near.onNotification('begun', () => window.showInputBox());`,
    invoke: `await near.sendRequest('refactor');`,
  },
});
