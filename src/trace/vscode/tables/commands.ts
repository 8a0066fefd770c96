import type { ProviderType } from './providers.ts';
import { type Ask, each, FAILED_LAUNCH, QUIET, type Row, readsDocument, type Subject, UNTRUSTED_LINK } from './row.ts';

const asks = (widget: string, condition?: string): Row => ({ asks: [{ widget, if: condition }] });

const unlessGiven = (widget: string, what: string, subject: Subject = 0): Row => ({
  asks: [{ widget, if: `no ${what} is given`, check: ['isMissing', subject] }],
});

/** A language feature opens the document that its first argument names, and asks the providers. */
const feature = (provider: ProviderType, methods: string): Row => ({
  calls: [...readsDocument(0), { provider, methods: methods.split(' ') }],
});

/** The same, where the argument at `count` says how many of the results VS Code is to resolve. */
const resolving = (provider: ProviderType, method: string, resolver: string, count: number): Row => ({
  calls: [...readsDocument(0), { provider, methods: [method] }, { provider, methods: [resolver], needs: count }],
});

const NO_KERNEL: Ask = { widget: 'quick pick', if: 'the notebook has no kernel yet' };

/** Commands of VS Code itself. An awaited command that is not listed here, and that no extension registers, is not known. */
export const BUILT_IN_COMMANDS: Record<string, Row> = {
  ...each(
    `openRecent removeRootFolder selectTheme selectIconTheme terminal.selectDefaultShell editor.changeEOL`,
    asks('quick pick'),
    'workbench.action.',
  ),
  ...each(
    'files.openFile files.openFolder files.openFileFolder openWorkspace addRootFolder',
    asks('open dialog'),
    'workbench.action.',
  ),
  ...each('files.saveAs saveWorkspaceAs', asks('save dialog'), 'workbench.action.'),
  'workbench.action.clearEditorHistory': asks('modal message'),
  'workbench.extensions.action.installVSIX': asks('open dialog'),
  '_workbench.pickWorkspaceFolder': asks('folder pick'),

  'notebook.selectKernel': unlessGiven('quick pick', 'kernel', [0, 'id']),
  'vscode.openFolder': unlessGiven('open dialog', 'folder'),
  'workbench.action.editor.changeLanguageMode': unlessGiven('quick pick', 'language'),
  'editor.action.insertSnippet': unlessGiven('quick pick', 'snippet'),
  'simpleBrowser.show': unlessGiven('input box', 'address'),

  ...each(
    `closeActiveEditor closeAllEditors closeAllGroups closeEditorsInGroup closeOtherEditors`,
    asks('modal message', 'an editor has unsaved changes'),
    'workbench.action.',
  ),
  ...each('files.save files.saveAll', asks('save dialog', 'a document is untitled'), 'workbench.action.'),
  ...each('debug.startFromConfig workbench.action.debug.start workbench.action.debug.run', { asks: [FAILED_LAUNCH] }),
  ...each('notebook.execute notebook.cell.execute', { asks: [NO_KERNEL] }),
  'workbench.extensions.installExtension': asks('modal message', 'the publisher is not yet trusted'),
  'vscode.open': { asks: [UNTRUSTED_LINK], calls: readsDocument(0) },

  ...each(
    'tasks.runTask tasks.build quickOpen showCommands gotoLine gotoSymbol',
    { opens: 'quick pick' },
    'workbench.action.',
  ),

  'vscode.diff': { calls: [...readsDocument(0), ...readsDocument(1)] },
  'vscode.openWith': {
    calls: [
      ...readsDocument(0),
      {
        provider: 'CustomEditorProvider',
        methods: ['openCustomDocument', 'resolveCustomEditor', 'resolveCustomTextEditor'],
        key: 1,
      },
    ],
  },
  'vscode.executeCodeActionProvider': resolving('CodeActionProvider', 'provideCodeActions', 'resolveCodeAction', 3),
  'vscode.executeCodeLensProvider': resolving('CodeLensProvider', 'provideCodeLenses', 'resolveCodeLens', 1),
  'vscode.executeCompletionItemProvider': resolving(
    'CompletionItemProvider',
    'provideCompletionItems',
    'resolveCompletionItem',
    3,
  ),
  'vscode.executeDeclarationProvider': feature('DeclarationProvider', 'provideDeclaration'),
  'vscode.executeDefinitionProvider': feature('DefinitionProvider', 'provideDefinition'),
  'vscode.executeDocumentColorProvider': feature('DocumentColorProvider', 'provideDocumentColors'),
  'vscode.executeDocumentHighlights': feature('DocumentHighlightProvider', 'provideDocumentHighlights'),
  'vscode.executeDocumentRenameProvider': feature('RenameProvider', 'prepareRename provideRenameEdits'),
  'vscode.executeDocumentSymbolProvider': feature('DocumentSymbolProvider', 'provideDocumentSymbols'),
  'vscode.executeFoldingRangeProvider': feature('FoldingRangeProvider', 'provideFoldingRanges'),
  'vscode.executeFormatDocumentProvider': {
    calls: [
      ...readsDocument(0),
      { provider: 'DocumentFormattingEditProvider', methods: ['provideDocumentFormattingEdits'] },
      { provider: 'DocumentRangeFormattingEditProvider', methods: ['provideDocumentRangeFormattingEdits'] },
    ],
  },
  'vscode.executeFormatRangeProvider': feature(
    'DocumentRangeFormattingEditProvider',
    'provideDocumentRangeFormattingEdits',
  ),
  'vscode.executeHoverProvider': feature('HoverProvider', 'provideHover'),
  'vscode.executeImplementationProvider': feature('ImplementationProvider', 'provideImplementation'),
  'vscode.executeInlayHintProvider': feature('InlayHintsProvider', 'provideInlayHints'),
  'vscode.executeLinkProvider': resolving('DocumentLinkProvider', 'provideDocumentLinks', 'resolveDocumentLink', 1),
  'vscode.executeReferenceProvider': feature('ReferenceProvider', 'provideReferences'),
  'vscode.executeSelectionRangeProvider': feature('SelectionRangeProvider', 'provideSelectionRanges'),
  'vscode.executeSignatureHelpProvider': feature('SignatureHelpProvider', 'provideSignatureHelp'),
  'vscode.executeTypeDefinitionProvider': feature('TypeDefinitionProvider', 'provideTypeDefinition'),
  'vscode.prepareCallHierarchy': feature('CallHierarchyProvider', 'prepareCallHierarchy'),
  'vscode.prepareRename': feature('RenameProvider', 'prepareRename'),
  'vscode.prepareTypeHierarchy': feature('TypeHierarchyProvider', 'prepareTypeHierarchy'),
  'vscode.provideDocumentSemanticTokens': feature('DocumentSemanticTokensProvider', 'provideDocumentSemanticTokens'),
  'vscode.provideIncomingCalls': {
    calls: [{ provider: 'CallHierarchyProvider', methods: ['provideCallHierarchyIncomingCalls'] }],
  },
  'vscode.provideOutgoingCalls': {
    calls: [{ provider: 'CallHierarchyProvider', methods: ['provideCallHierarchyOutgoingCalls'] }],
  },
  'vscode.provideSubtypes': {
    calls: [{ provider: 'TypeHierarchyProvider', methods: ['provideTypeHierarchySubtypes'] }],
  },
  'vscode.provideSupertypes': {
    calls: [{ provider: 'TypeHierarchyProvider', methods: ['provideTypeHierarchySupertypes'] }],
  },
  'vscode.executeWorkspaceSymbolProvider': {
    calls: [{ provider: 'WorkspaceSymbolProvider', methods: ['provideWorkspaceSymbols'] }],
  },

  ...each(
    `setContext getContextKeyInfo noop type cursorMove cursorEnd cursorHome cursorTop cursorBottom editorScroll revealLine
    closeFindWidget hideSuggestWidget copyFilePath copyRelativeFilePath revealInExplorer outline.focus
    vscode.getEditorLayout vscode.setEditorLayout editor.fold editor.unfold editor.foldAll editor.unfoldAll
    markdown.showPreview markdown.showPreviewToSide markdown.api.render notebook.clearAllCellsOutputs
    notebook.cell.collapseCellInput notebook.cell.expandCellInput notebook.cell.insertCodeCellBelow
    workbench.actions.view.problems workbench.extensions.search workbench.files.action.refreshFilesExplorer
    workbench.files.action.focusFilesExplorer workbench.panel.markers.view.focus workbench.debug.action.focusRepl`,
    QUIET,
  ),
  ...each(
    `addCommentLine commentLine removeCommentLine inlineSuggest.hide selectAll showHover triggerSuggest
    triggerParameterHints`,
    QUIET,
    'editor.action.',
  ),
  'search.action.getSearchResults': QUIET,
  ...each('debug explorer extensions scm search testing.focus', QUIET, 'workbench.view.'),
  ...each(
    `closeAuxiliaryBar closePanel closeQuickOpen closeSidebar closeUnmodifiedEditors findInFiles focusActiveEditorGroup
    focusFirstEditorGroup focusSecondEditorGroup focusPanel focusSideBar keepEditor moveEditorToNextGroup navigateBack
    nextEditor previousEditor openGlobalKeybindings openGlobalSettings openSettings openSettingsJson
    openWorkspaceSettings output.toggleOutput reloadWindow revertAndCloseActiveEditor splitEditor togglePanel
    toggleSidebarVisibility files.newUntitledFile files.revert files.saveFiles terminal.clear terminal.focus terminal.new
    terminal.sendSequence terminal.toggleTerminal debug.continue debug.disconnect debug.pause debug.stepInto
    debug.stepOut debug.stepOver debug.stop`,
    QUIET,
    'workbench.action.',
  ),
};

/** The commands that VS Code adds for each view, after the view's id. None of them asks anything. */
export const VIEW_COMMANDS = ['focus', 'open', 'removeView', 'resetViewLocation', 'toggleVisibility'];

/**
 * The first parts of the ids that VS Code keeps for itself. For a command that is not listed, this decides only that
 * it is not reported as missing. It makes none quiet.
 */
export const HOST_NAMESPACES =
  `_workbench chatEditing debug editor explorer filesExplorer history inlineChat interactive
  list markdown notebook outline search simpleBrowser testing vscode welcome workbench`.split(/\s+/);
