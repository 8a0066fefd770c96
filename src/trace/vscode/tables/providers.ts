export interface Registrar {
  /** The function that registers such a provider, and the position of the provider among its arguments. */
  registers: string;
  at: number;
  /** What its first argument is, where VS Code chooses among providers by that. */
  key?: 'scheme' | 'type' | 'id' | 'vendor';
}

const language = (registers: string, at = 1): Registrar => ({ registers: `languages.${registers}`, at });

/** The providers that VS Code calls while a call of the API, or a built-in command, waits. */
export const PROVIDERS = {
  FileSystemProvider: { registers: 'workspace.registerFileSystemProvider', at: 1, key: 'scheme' },
  TextDocumentContentProvider: { registers: 'workspace.registerTextDocumentContentProvider', at: 1, key: 'scheme' },
  NotebookSerializer: { registers: 'workspace.registerNotebookSerializer', at: 1 },
  TaskProvider: { registers: 'tasks.registerTaskProvider', at: 1, key: 'type' },
  DebugConfigurationProvider: { registers: 'debug.registerDebugConfigurationProvider', at: 1, key: 'type' },
  DebugAdapterDescriptorFactory: { registers: 'debug.registerDebugAdapterDescriptorFactory', at: 1, key: 'type' },
  AuthenticationProvider: { registers: 'authentication.registerAuthenticationProvider', at: 2, key: 'id' },
  LanguageModelChatProvider: { registers: 'lm.registerLanguageModelChatProvider', at: 1, key: 'vendor' },
  CustomEditorProvider: { registers: 'window.registerCustomEditorProvider', at: 1, key: 'type' },
  TreeDataProvider: { registers: 'window.createTreeView', at: 1 },
  CallHierarchyProvider: language('registerCallHierarchyProvider'),
  CodeActionProvider: language('registerCodeActionsProvider'),
  CodeLensProvider: language('registerCodeLensProvider'),
  CompletionItemProvider: language('registerCompletionItemProvider'),
  DeclarationProvider: language('registerDeclarationProvider'),
  DefinitionProvider: language('registerDefinitionProvider'),
  DocumentColorProvider: language('registerColorProvider'),
  DocumentFormattingEditProvider: language('registerDocumentFormattingEditProvider'),
  DocumentHighlightProvider: language('registerDocumentHighlightProvider'),
  DocumentLinkProvider: language('registerDocumentLinkProvider'),
  DocumentRangeFormattingEditProvider: language('registerDocumentRangeFormattingEditProvider'),
  DocumentSemanticTokensProvider: language('registerDocumentSemanticTokensProvider'),
  DocumentSymbolProvider: language('registerDocumentSymbolProvider'),
  FoldingRangeProvider: language('registerFoldingRangeProvider'),
  HoverProvider: language('registerHoverProvider'),
  ImplementationProvider: language('registerImplementationProvider'),
  InlayHintsProvider: language('registerInlayHintsProvider'),
  ReferenceProvider: language('registerReferenceProvider'),
  RenameProvider: language('registerRenameProvider'),
  SelectionRangeProvider: language('registerSelectionRangeProvider'),
  SignatureHelpProvider: language('registerSignatureHelpProvider'),
  TypeDefinitionProvider: language('registerTypeDefinitionProvider'),
  TypeHierarchyProvider: language('registerTypeHierarchyProvider'),
  WorkspaceSymbolProvider: language('registerWorkspaceSymbolProvider', 0),
} satisfies Record<string, Registrar>;

export type ProviderType = keyof typeof PROVIDERS;

/** The other types whose asynchronous members an extension supplies. No call that has a row waits for them. */
export const NOT_WAITED_FOR = `ChatFollowupProvider CommentController CommentingRangeProvider CustomDocumentEditEvent
  DebugAdapterTrackerFactory DocumentDropEditProvider DocumentPasteEditProvider DocumentRangeSemanticTokensProvider
  EvaluatableExpressionProvider FileDecorationProvider InlineCompletionItemProvider InlineValuesProvider InputBoxOptions
  LinkedEditingRangeProvider McpServerDefinitionProvider NotebookCellStatusBarItemProvider NotebookController
  OnTypeFormattingEditProvider QuickDiffProvider TelemetrySender TerminalLinkProvider TerminalProfileProvider
  TestController TestRunProfile TimelineProvider TreeDragAndDropController UriHandler WebviewPanelSerializer
  WebviewViewProvider WorkspaceTimelineProvider`.split(/\s+/);
