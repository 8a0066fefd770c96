import {
  type Ask,
  each,
  FAILED_LAUNCH,
  fileSystem,
  QUIET,
  type Row,
  readsDocument,
  type Subject,
  UNTRUSTED_LINK,
} from './row.ts';

const untitled = (subject: Subject): Ask => ({
  widget: 'save dialog',
  if: 'the document is untitled',
  check: ['isUntitled', subject],
});

const writes = (methods: string): Row => ({ changesFiles: true, calls: [fileSystem(methods)] });

/** Between two file systems, VS Code reads from one and writes to the other. */
const transfers = (method: string): Row => ({
  changesFiles: true,
  calls: [
    fileSystem(`stat readFile readDirectory delete ${method}`),
    fileSystem('stat delete createDirectory writeFile', 1),
  ],
});

/** Members that need more than a row says. Each has a handler in this folder's parent. */
const MODELLED: Row = {};

/** Every asynchronous member of the `vscode` API that an extension calls, and the others that have an effect. */
export const SURFACE: Record<string, Row> = {
  // An awaited notification waits until it is dismissed, even with no buttons.
  ...each('showInformationMessage showWarningMessage showErrorMessage', { prompts: 'notification' }, 'window.'),
  'window.showQuickPick': { prompts: 'quick pick' },
  'window.showInputBox': { prompts: 'input box' },
  'window.showWorkspaceFolderPick': { prompts: 'folder pick' },
  'window.showOpenDialog': { prompts: 'open dialog' },
  'window.showSaveDialog': { prompts: 'save dialog' },
  'workspace.saveAs': { prompts: 'save dialog' },
  'authentication.getSession': {
    prompts: 'sign-in request',
    calls: [{ provider: 'AuthenticationProvider', methods: ['getSessions'], key: 0 }],
  },

  'debug.startDebugging': {
    starts: [1, 'name'],
    substitutes: 1,
    calls: [
      {
        provider: 'DebugConfigurationProvider',
        methods: ['resolveDebugConfiguration', 'resolveDebugConfigurationWithSubstitutedVariables'],
        key: [1, 'type'],
        passes: [0, 1],
      },
      { provider: 'DebugAdapterDescriptorFactory', methods: ['createDebugAdapterDescriptor'], key: [1, 'type'] },
    ],
    asks: [FAILED_LAUNCH],
  },
  'LanguageModelChat.sendRequest': {
    asks: [{ widget: 'modal message', if: "the model's provider has not yet allowed this extension" }],
    calls: [{ provider: 'LanguageModelChatProvider', methods: ['provideLanguageModelChatResponse'] }],
  },
  'env.openExternal': { asks: [UNTRUSTED_LINK] },
  'workspace.applyEdit': {
    changesFiles: true,
    asks: [{ widget: 'refactor preview', if: 'an edit needs confirmation', check: ['needsConfirmation', 0] }],
  },
  'TextDocument.save': { changesFiles: true, asks: [untitled('this')], calls: [fileSystem('stat writeFile', 'this')] },
  'NotebookDocument.save': {
    changesFiles: true,
    asks: [untitled('this')],
    calls: [{ provider: 'NotebookSerializer', methods: ['serializeNotebook'] }, fileSystem('stat writeFile', 'this')],
  },
  'workspace.save': { ...writes('stat writeFile'), asks: [untitled(0)] },
  'workspace.saveAll': {
    changesFiles: true,
    asks: [{ widget: 'save dialog', if: 'an untitled document is open', check: ['mayInclude', 0] }],
  },
  'TabGroups.close': { asks: [{ widget: 'modal message', if: 'a tab has unsaved changes', check: ['isDirty', 0] }] },

  'FileSystem.stat': { calls: [fileSystem('stat')] },
  'FileSystem.readFile': { calls: [fileSystem('readFile')] },
  'FileSystem.readDirectory': { calls: [fileSystem('readDirectory')] },
  'FileSystem.writeFile': writes('stat createDirectory writeFile'),
  'FileSystem.createDirectory': writes('stat createDirectory'),
  'FileSystem.delete': writes('delete'),
  'FileSystem.rename': transfers('rename'),
  'FileSystem.copy': transfers('copy'),
  'workspace.openTextDocument': { gives: 'TextDocument', calls: readsDocument(0) },
  'workspace.openNotebookDocument': {
    gives: 'NotebookDocument',
    calls: [fileSystem('stat readFile'), { provider: 'NotebookSerializer', methods: ['deserializeNotebook'] }],
  },
  'window.showTextDocument': { shows: 'editor', gives: 'TextEditor', calls: readsDocument(0) },
  'tasks.fetchTasks': {
    calls: [{ provider: 'TaskProvider', methods: ['provideTasks', 'resolveTask'], key: [0, 'type'] }],
  },
  'authentication.getAccounts': { calls: [{ provider: 'AuthenticationProvider', methods: ['getSessions'], key: 0 }] },
  'lm.selectChatModels': {
    calls: [
      { provider: 'LanguageModelChatProvider', methods: ['provideLanguageModelChatInformation'], key: [0, 'vendor'] },
    ],
  },
  'LanguageModelChat.countTokens': {
    calls: [{ provider: 'LanguageModelChatProvider', methods: ['provideTokenCount'] }],
  },
  'TreeView.reveal': {
    calls: [{ provider: 'TreeDataProvider', methods: ['getParent', 'getChildren', 'getTreeItem'] }],
  },

  'tasks.executeTask': { starts: [0, 'name'] },
  'Terminal.sendText': { starts: 0 },
  'TerminalShellIntegration.executeCommand': { starts: 0 },

  'window.showNotebookDocument': { shows: 'editor' },
  ...each('withProgress withScmProgress', { shows: 'progress' }, 'window.'),
  'window.createTerminal': { shows: 'terminal' },
  'window.createWebviewPanel': { shows: 'webview' },
  'window.setStatusBarMessage': { shows: 'status bar message' },

  ...each(
    `commands.executeCommand lm.invokeTool Extension.activate WorkspaceConfiguration.update Memento.update
    SecretStorage.get SecretStorage.store SecretStorage.delete`,
    MODELLED,
  ),

  ...each(
    `Clipboard.readText Clipboard.writeText commands.getCommands DataTransferFile.data DataTransferItem.asString
    debug.stopDebugging DebugSession.customRequest DebugSession.getDebugProtocolBreakpoint env.asExternalUri
    LanguageModelChatResponse.stream LanguageModelChatResponse.text LanguageModelToolTokenizationOptions.countTokens
    languages.getLanguages languages.setTextDocumentLanguage NotebookCellExecution.appendOutput
    NotebookCellExecution.appendOutputItems NotebookCellExecution.clearOutput NotebookCellExecution.replaceOutput
    NotebookCellExecution.replaceOutputItems NotebookRendererMessaging.postMessage SecretStorage.keys Terminal.processId
    TerminalShellExecution.read TextEditor.edit TextEditor.insertSnippet Webview.postMessage workspace.decode
    workspace.encode workspace.findFiles`,
    QUIET,
  ),
};

/** Proposed members. One that is neither here nor in the stable API is unresolved if it is awaited. */
export const PROPOSED_SURFACE: Record<string, Row> = {
  ...each('requestWorkspaceTrust requestResourceTrust', { prompts: 'trust request' }, 'workspace.'),
  ...each('workspace.findFiles2 workspace.findTextInFiles workspace.findTextInFiles2 lm.fileIsIgnored', QUIET),
};

/** Methods that only VS Code has by these names, so that a receiver with no declared type is taken for its own. */
export const TOLD_BY_NAME: Record<string, string> = {
  save: 'TextDocument',
  sendRequest: 'LanguageModelChat',
  executeCommand: 'TerminalShellIntegration',
};

/** What these give changes when a person acts, so a loop that polls one may be waiting for that. */
export const CHANGED_BY_PERSON = new Set([
  'authentication.getSession',
  'authentication.getAccounts',
  'Clipboard.readText',
]);
