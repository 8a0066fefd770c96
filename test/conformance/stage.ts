// The stage is an extension that is not mapped. It puts VS Code into a state, and then calls a probe. It also plays
// the other extensions that some rows need: a debugger, a notebook's kernel, an account and a language model.
import { toolEntry, writeExtension } from '../support/extension.ts';

function activate(vscode) {
  const { authentication, commands, debug, lm, notebooks, Uri, window, workspace } = vscode;
  const file = (name) => Uri.joinPath(workspace.workspaceFolders[0].uri, name);
  const next = (event) =>
    new Promise((resolve) => {
      const listening = event(() => resolve(listening.dispose()));
    });
  const disposable = { dispose() {} };

  const cells = () => new vscode.NotebookData([new vscode.NotebookCellData(2, 'one', 'plaintext')]);
  for (const type of ['staged', 'staged-bare'])
    workspace.registerNotebookSerializer(type, {
      deserializeNotebook: cells,
      serializeNotebook: () => new Uint8Array(),
    });
  notebooks.createNotebookController('kernel', 'staged', 'Staged', () => {});

  debug.registerDebugAdapterDescriptorFactory('staged', {
    createDebugAdapterDescriptor() {
      const sent = new vscode.EventEmitter();
      const BODIES = { threads: { threads: [{ id: 1, name: 'main' }] }, stackTrace: { stackFrames: [] } };
      const handleMessage = ({ seq, command }) => {
        sent.fire({ type: 'response', request_seq: seq, success: true, command, body: BODIES[command] ?? {} });
        if (command === 'launch')
          sent.fire({ type: 'event', event: 'stopped', body: { reason: 'entry', threadId: 1 } });
      };
      return new vscode.DebugAdapterInlineImplementation({
        ...disposable,
        onDidSendMessage: sent.event,
        handleMessage,
      });
    },
  });

  authentication.registerAuthenticationProvider('staged', 'Staged', {
    onDidChangeSessions: () => disposable,
    getSessions: async () => [],
    createSession: async () => ({ id: 'a', accessToken: 'none', scopes: [], account: { id: 'a', label: 'A' } }),
  });

  const model = (id, more = {}) => ({
    ...{ id, name: id, family: id, version: '1', maxInputTokens: 9, maxOutputTokens: 9, capabilities: {} },
    ...more,
  });
  lm.registerLanguageModelChatProvider('staged', {
    provideLanguageModelChatInformation: () => [model('open'), model('guarded', { requiresAuthorization: true })],
    provideLanguageModelChatResponse: async (_model, _messages, _options, progress) =>
      progress.report(new vscode.LanguageModelTextPart('reply')),
    provideTokenCount: async () => 1,
  });

  const STAGES = {
    editor: () => window.showTextDocument(file('a.txt'), { preview: false }),
    markdown: () => window.showTextDocument(file('a.md')),
    async dirty() {
      await (await STAGES.editor()).edit((edit) => edit.insert(new vscode.Position(0, 0), 'x'));
    },
    async dirtyBehind() {
      await STAGES.dirty();
      await window.showTextDocument(file('a.md'));
    },
    untitled: async () => window.showTextDocument(await workspace.openTextDocument({ content: 'x' })),
    notebook: async () => window.showNotebookDocument(await workspace.openNotebookDocument(file('a.staged'))),
    bareNotebook: async () => window.showNotebookDocument(await workspace.openNotebookDocument(file('a.bare'))),
    session: () => debug.startDebugging(undefined, { type: 'staged', name: 'Staged', request: 'launch' }),
    async terminal() {
      const focused = next(window.onDidChangeActiveTerminal);
      window.createTerminal().show();
      await focused;
    },
    async shell() {
      const integrated = next(window.onDidChangeTerminalShellIntegration);
      await STAGES.terminal();
      await integrated;
    },
  };

  let isRunning = false;
  commands.registerCommand('stage.isRunning', () => isRunning);
  lm.registerTool('staged', {
    async invoke({ input: { stage, tool } }, token) {
      await STAGES[stage]?.();
      isRunning = true;
      try {
        return await lm.invokeTool(tool, { input: {} }, token);
      } finally {
        isRunning = false;
      }
    },
  });
}

const notebook = (type, extension) => ({ type, displayName: type, selector: [{ filenamePattern: `*.${extension}` }] });

export const writeStage = () =>
  writeExtension({
    manifest: {
      name: 'stage',
      enabledApiProposals: ['chatProvider'],
      contributes: {
        languageModelTools: [toolEntry('staged')],
        languageModelChatProviders: [{ vendor: 'staged', displayName: 'Staged' }],
        authentication: [{ id: 'staged', label: 'Staged' }],
        debuggers: [{ type: 'staged', label: 'Staged' }],
        notebooks: [notebook('staged', 'staged'), notebook('staged-bare', 'bare')],
      },
    },
    files: { 'out/extension.js': `exports.activate = () => (${activate})(require('vscode'));` },
  });

const FAILING = { type: 'staged', name: 'Failing', request: 'launch', preLaunchTask: 'absent' };

export const WORKSPACE = {
  ...Object.fromEntries(
    ['a.txt', 'a.md', 'a.staged', 'a.bare', 'a.own', 'a.ownbook', 'a.custom'].map((name) => [name, 'one\ntwo\n']),
  ),
  '.vscode/launch.json': JSON.stringify({ version: '0.2.0', configurations: [FAILING] }),
};
