export type Surface =
  /** Its promise settles only when a person acts. */
  | { kind: 'prompt'; widget: string }
  /** It makes an object that waits for a person once it is shown. */
  | { kind: 'picker'; widget: string }
  /** It puts something on the screen, and asks nothing. */
  | { kind: 'display'; widget: string }
  | { kind: 'event' | 'state' | 'quiet' };

const each = (names: string, surface: Surface): Record<string, Surface> =>
  Object.fromEntries(names.split(/\s+/).map((name) => [name, surface]));

/** Every member of `vscode.window`. */
export const WINDOW_SURFACE: Record<string, Surface> = {
  // An awaited notification waits until it is dismissed, even with no buttons.
  ...each('showInformationMessage showWarningMessage showErrorMessage', { kind: 'prompt', widget: 'notification' }),
  showQuickPick: { kind: 'prompt', widget: 'quick pick' },
  showInputBox: { kind: 'prompt', widget: 'input box' },
  showWorkspaceFolderPick: { kind: 'prompt', widget: 'folder pick' },
  showOpenDialog: { kind: 'prompt', widget: 'open dialog' },
  showSaveDialog: { kind: 'prompt', widget: 'save dialog' },
  createQuickPick: { kind: 'picker', widget: 'quick pick' },
  createInputBox: { kind: 'picker', widget: 'input box' },
  ...each('withProgress withScmProgress', { kind: 'display', widget: 'progress' }),
  ...each('showTextDocument showNotebookDocument', { kind: 'display', widget: 'editor' }),
  createTerminal: { kind: 'display', widget: 'terminal' },
  createWebviewPanel: { kind: 'display', widget: 'webview' },
  setStatusBarMessage: { kind: 'display', widget: 'status bar message' },
  ...each(
    `onDidChangeActiveTextEditor onDidChangeVisibleTextEditors onDidChangeTextEditorSelection
    onDidChangeTextEditorVisibleRanges onDidChangeTextEditorOptions onDidChangeTextEditorViewColumn
    onDidChangeVisibleNotebookEditors onDidChangeActiveNotebookEditor onDidChangeNotebookEditorSelection
    onDidChangeNotebookEditorVisibleRanges onDidChangeActiveTerminal onDidOpenTerminal onDidCloseTerminal
    onDidChangeTerminalState onDidChangeTerminalShellIntegration onDidStartTerminalShellExecution
    onDidEndTerminalShellExecution onDidChangeWindowState onDidChangeActiveColorTheme`,
    { kind: 'event' },
  ),
  ...each(
    `tabGroups activeTextEditor visibleTextEditors visibleNotebookEditors activeNotebookEditor terminals
    activeTerminal state activeColorTheme`,
    { kind: 'state' },
  ),
  ...each(
    `createTextEditorDecorationType createOutputChannel createStatusBarItem createTreeView registerTreeDataProvider
    registerUriHandler registerWebviewPanelSerializer registerWebviewViewProvider registerCustomEditorProvider
    registerTerminalLinkProvider registerTerminalProfileProvider registerFileDecorationProvider`,
    { kind: 'quiet' },
  ),
};

/** Built-in commands that wait for a person, and whether an argument answers for them. */
export const PROMPTING_COMMANDS: Record<string, { widget: string; unless?: 'argument' | 'id' }> = {
  'notebook.selectKernel': { widget: 'quick pick', unless: 'id' },
  'vscode.openFolder': { widget: 'open dialog', unless: 'argument' },
  'workbench.action.files.openFile': { widget: 'open dialog' },
  'workbench.action.files.openFolder': { widget: 'open dialog' },
  'workbench.action.files.openFileFolder': { widget: 'open dialog' },
  'workbench.action.openWorkspace': { widget: 'open dialog' },
  'workbench.action.addRootFolder': { widget: 'open dialog' },
  'workbench.action.files.saveAs': { widget: 'save dialog' },
  'workbench.action.saveWorkspaceAs': { widget: 'save dialog' },
  'workbench.action.tasks.runTask': { widget: 'quick pick', unless: 'argument' },
  'workbench.action.selectTheme': { widget: 'quick pick' },
  'workbench.action.editor.changeLanguageMode': { widget: 'quick pick', unless: 'argument' },
  '_workbench.pickWorkspaceFolder': { widget: 'folder pick' },
};

/** Commands of VS Code itself. Those of its bundled extensions, such as `git.*`, are not among them. */
const HOST_COMMAND =
  /^(vscode|workbench|editor|notebook|interactive|search|testing|list|outline|explorer|filesExplorer|inlineChat|chatEditing|markdown|simpleBrowser|welcome|debug|history)\.|^_|^(setContext|getContextKeyInfo|type|undo|redo|cursor\w+|reveal\w+|copy\w*FilePath|runCommands|noop|closeFindWidget|editorScroll|hideSuggestWidget)$/;

/** The commands that VS Code adds for each view, after the view's id. */
const VIEW_COMMANDS = ['focus', 'open', 'removeView', 'resetViewLocation', 'toggleVisibility'];

export const isHostCommand = (id: string, views: string[]): boolean =>
  HOST_COMMAND.test(id) || views.some((view) => VIEW_COMMANDS.some((name) => id === `${view}.${name}`));
