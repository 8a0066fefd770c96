import { each } from './row.ts';

/** Something that, as far as a waiting call can tell, only a person does. */
export interface ByPerson {
  widget: string;
  /** What the call waits for. Without this, the event is the answer to a question that the widget puts. */
  until?: string;
  /** Its listeners mostly do other things, such as start the extension, so only one that can end a wait is followed. */
  isGeneral?: true;
}
/** `either`: a person or a program can cause it, so a wait for it alone is not known. */
export type Cause = ByPerson | 'either' | 'program';

const person = (widget: string, until: string): ByPerson => ({ widget, until });

/** Who causes each event that VS Code fires. Pickers and cancellation tokens are followed by their own models. */
export const EVENTS: Record<string, Cause> = {
  'Webview.onDidReceiveMessage': { widget: 'webview' },
  'NotebookRendererMessaging.onDidReceiveMessage': { widget: 'webview' },
  'workspace.onDidGrantWorkspaceTrust': { widget: 'trust request', isGeneral: true },
  'WebviewPanel.onDidDispose': person('webview', 'the panel is closed'),
  'WebviewView.onDidDispose': person('webview', 'the view is closed'),
  'window.onDidCloseTerminal': person('terminal', 'a terminal is closed'),
  'window.onDidChangeWindowState': person('window', 'the window gains or loses focus'),
  ...each<Cause>(
    `window.onDidChangeTextEditorSelection window.onDidChangeNotebookEditorSelection`,
    person('editor', 'the selection changes'),
  ),
  ...each<Cause>(
    `workspace.onWillSaveTextDocument workspace.onDidSaveTextDocument workspace.onWillSaveNotebookDocument
    workspace.onDidSaveNotebookDocument`,
    person('editor', 'a document is saved'),
  ),
  ...each<Cause>(
    'workspace.onDidCloseTextDocument workspace.onDidCloseNotebookDocument',
    person('editor', 'a document is closed'),
  ),
  'TabGroups.onDidChangeTabs': person('editor', 'a tab is opened, changed or closed'),
  ...each<Cause>(
    'onDidChangeSelection onDidChangeCheckboxState onDidExpandElement onDidCollapseElement',
    person('tree view', 'an item of the view is clicked'),
    'TreeView.',
  ),
  'ChatParticipant.onDidReceiveFeedback': person('chat', 'an answer is rated'),

  ...each<Cause>(
    `authentication.onDidChangeSessions debug.onDidChangeBreakpoints env.onDidChangeLogLevel env.onDidChangeShell
    env.onDidChangeTelemetryEnabled extensions.onDidChange LanguageModelAccessInformation.onDidChange
    LogOutputChannel.onDidChangeLogLevel NotebookController.onDidChangeSelectedNotebooks SecretStorage.onDidChange
    TabGroups.onDidChangeTabGroups TelemetryLogger.onDidChangeEnableStates TestRun.onDidDispose
    TestRunProfile.onDidChangeDefault TreeView.onDidChangeVisibility WebviewPanel.onDidChangeViewState
    WebviewView.onDidChangeVisibility window.onDidChangeActiveColorTheme window.onDidChangeActiveNotebookEditor
    window.onDidChangeActiveTerminal window.onDidChangeActiveTextEditor window.onDidChangeNotebookEditorVisibleRanges
    window.onDidChangeTerminalState window.onDidChangeTextEditorOptions window.onDidChangeTextEditorViewColumn
    window.onDidChangeTextEditorVisibleRanges window.onDidChangeVisibleNotebookEditors
    window.onDidChangeVisibleTextEditors workspace.onDidChangeConfiguration workspace.onDidChangeTextDocument
    workspace.onDidChangeWorkspaceFolders workspace.onDidCreateFiles workspace.onDidDeleteFiles
    workspace.onDidOpenNotebookDocument workspace.onDidOpenTextDocument workspace.onDidRenameFiles
    workspace.onWillCreateFiles workspace.onWillDeleteFiles workspace.onWillRenameFiles`,
    'either',
  ),

  ...each<Cause>(
    `debug.onDidChangeActiveDebugSession debug.onDidChangeActiveStackItem debug.onDidReceiveDebugSessionCustomEvent
    debug.onDidStartDebugSession debug.onDidTerminateDebugSession FileSystemWatcher.onDidChange
    FileSystemWatcher.onDidCreate FileSystemWatcher.onDidDelete languages.onDidChangeDiagnostics
    lm.onDidChangeChatModels tasks.onDidEndTask tasks.onDidEndTaskProcess tasks.onDidStartTask
    tasks.onDidStartTaskProcess window.onDidChangeTerminalShellIntegration window.onDidEndTerminalShellExecution
    window.onDidOpenTerminal window.onDidStartTerminalShellExecution workspace.onDidChangeNotebookDocument`,
    'program',
  ),
};

/** The other ways in which a person's act reaches an extension's code. */
export const ENTRANCES = {
  'commands.registerCommand': person('command', 'a command is run'),
  'UriHandler.handleUri': person('link', 'a link to the extension is opened'),
  'Pseudoterminal.handleInput': person('terminal', 'something is typed in the terminal'),
  'Pseudoterminal.close': person('terminal', 'the terminal is closed'),
  'TestController.createRunProfile': person('test explorer', 'tests are run'),
  'window.withProgress': person('progress notification', 'the progress is cancelled'),
} satisfies Record<string, ByPerson>;
