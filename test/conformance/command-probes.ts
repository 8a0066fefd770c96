import { BUILT_IN_COMMANDS } from '../../src/trace/vscode/tables/commands.ts';
import { command, held, type Probe, quiet } from './probe.ts';

const AT_A_POSITION = `file('a.txt'), start`;

/** The arguments of the commands that need some, for a run in which they ask nothing. */
export const ARGUMENTS: Record<string, string> = {
  setContext: `'plain.busy', true`,
  type: `{ text: 'x' }`,
  cursorMove: `{ to: 'down' }`,
  editorScroll: `{ to: 'down' }`,
  revealLine: '{ lineNumber: 1 }',
  'markdown.api.render': `'# A'`,
  'vscode.setEditorLayout': '{ groups: [{}] }',
  'vscode.diff': `file('a.txt'), file('a.md')`,
  'vscode.openWith': `file('a.txt'), 'default'`,
  'workbench.extensions.search': `'@installed'`,
  'workbench.action.terminal.sendSequence': `{ text: 'a' }`,
  'vscode.executeWorkspaceSymbolProvider': `'a'`,
  'vscode.executeCodeActionProvider': `file('a.txt'), range`,
  'vscode.executeInlayHintProvider': `file('a.txt'), range`,
  'vscode.executeFormatDocumentProvider': `file('a.txt'), { tabSize: 2, insertSpaces: true }`,
  'vscode.executeFormatRangeProvider': `file('a.txt'), range, { tabSize: 2, insertSpaces: true }`,
  'vscode.executeSelectionRangeProvider': `file('a.txt'), [start]`,
  'vscode.executeDocumentRenameProvider': `${AT_A_POSITION}, 'b'`,
  ...Object.fromEntries(
    ['CodeLens', 'DocumentColor', 'DocumentSymbol', 'FoldingRange', 'Link']
      .map((name) => `vscode.execute${name}Provider`)
      .concat('vscode.provideDocumentSemanticTokens')
      .map((id) => [id, `file('a.txt')`]),
  ),
};

export const argumentsOf = (id: string) => ARGUMENTS[id] ?? (BUILT_IN_COMMANDS[id].calls ? AT_A_POSITION : '');

/** An editor with unsaved changes is the state in which a command is most likely to ask. */
function stageOf(id: string): string {
  const [, stage = 'dirty'] =
    [
      ['workbench.action.debug.', 'session'],
      ['workbench.action.terminal.', 'terminal'],
      ['notebook.', 'notebook'],
      ['markdown.', 'markdown'],
    ].find(([prefix]) => id.startsWith(prefix)) ?? [];
  return stage;
}

/** These take what an earlier command gave, or fail with no provider, so only the provider probes run them. */
const NEED_A_PROVIDER = ['IncomingCalls', 'OutgoingCalls', 'Subtypes', 'Supertypes']
  .map((name) => `vscode.provide${name}`)
  .concat('vscode.executeDocumentRenameProvider');

/** Where a command asks only under a condition: the stage and the arguments that meet it. */
const ASKING: Record<string, [stage?: string, args?: string]> = {
  'notebook.selectKernel': ['notebook', '{ notebookEditor: window.activeNotebookEditor }'],
  'notebook.execute': ['bareNotebook'],
  'notebook.cell.execute': ['bareNotebook'],
  'workbench.action.closeOtherEditors': ['dirtyBehind'],
  'workbench.action.files.save': ['untitled'],
  'workbench.action.files.saveAll': ['untitled'],
  'debug.startFromConfig': [undefined, `{ type: 'absent', name: 'Probe', request: 'launch' }`],
  'workbench.action.debug.start': [],
  'workbench.action.debug.run': [],
  // The dialog is dismissed, so this link is never opened.
  'vscode.open': [undefined, `Uri.parse('https://example.invalid')`],
};

export const UNREACHABLE_COMMANDS = {
  'workbench.action.reloadWindow': 'it ends the extension that runs it',
  'workbench.extensions.installExtension': 'it asks about a publisher of the marketplace',
};

const ruledOut = (id: string, args: string, stage?: string) => quiet(id, command(id, args), stage);

export const COMMAND_PROBES: Probe[] = [
  ...Object.entries(BUILT_IN_COMMANDS)
    .filter(([id]) => !(id in UNREACHABLE_COMMANDS) && !NEED_A_PROVIDER.includes(id))
    .map(([id, { asks }]) => {
      const [stage, args] = ASKING[id] ?? [stageOf(id)];
      return asks ? held(id, command(id, args), stage) : quiet(id, command(id, argumentsOf(id)), stage);
    }),
  ruledOut('notebook.selectKernel', `{ id: 'kernel', extension: 'acme.stage' }`, 'notebook'),
  ruledOut('workbench.action.editor.changeLanguageMode', `'ini'`, 'untitled'),
  ruledOut('editor.action.insertSnippet', `{ snippet: 'a' }`, 'editor'),
  ruledOut('simpleBrowser.show', `'about:blank'`),
  ruledOut('vscode.open', `file('a.txt')`),
  quiet('a view', command('plain.items.focus')),
];
