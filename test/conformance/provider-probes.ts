// Every method of every provider here asks, under its own name, while a probe runs. So a run shows which of them
// VS Code waits for, and the map must have each.
import { BUILT_IN_COMMANDS } from '../../src/trace/vscode/tables/commands.ts';
import { PROVIDERS } from '../../src/trace/vscode/tables/providers.ts';
import { argumentsOf } from './command-probes.ts';
import { command, held, type Probe } from './probe.ts';

const ITEM = (type: string) => `[new vscode.${type}(1, 'a', '', file('a.own'), range, range)]`;
const SESSION = `{ id: 'a', accessToken: 'none', scopes: [], account: { id: 'a', label: 'A' } }`;
const MODEL = `{ id: 'a', name: 'A', family: 'a', version: '1', maxInputTokens: 9, maxOutputTokens: 9, capabilities: {} }`;

/** What a method gives, where nothing would not do. */
const RESULTS = {
  stat: `{ type: given.path === '/' ? 2 : 1, ctime: 0, mtime: 0, size: 0 }`,
  readFile: 'new Uint8Array()',
  readDirectory: '[]',
  provideTextDocumentContent: `''`,
  deserializeNotebook: 'new vscode.NotebookData([])',
  serializeNotebook: 'new Uint8Array()',
  resolveDebugConfiguration: 'second',
  resolveDebugConfigurationWithSubstitutedVariables: 'second',
  getSessions: '[]',
  createSession: SESSION,
  provideLanguageModelChatInformation: `[${MODEL}]`,
  provideTokenCount: '1',
  getChildren: `given ? [] : ['a']`,
  getTreeItem: 'new vscode.TreeItem(given)',
  prepareCallHierarchy: ITEM('CallHierarchyItem'),
  prepareTypeHierarchy: ITEM('TypeHierarchyItem'),
  provideRenameEdits: 'new vscode.WorkspaceEdit()',
  prepareRename: 'range',
};

const LANGUAGE_METHODS = Object.values(BUILT_IN_COMMANDS).flatMap(({ calls = [] }) => calls);

const asking = (methods: string, others = '') =>
  `{ ${methods
    .split(' ')
    .map(
      (name) => `async ${name}(given: any, second: any) {
        if (isArmed && !asked.has('${name}') && asked.add('${name}')) await window.showInputBox({ title: '${name}' });
        return ${RESULTS[name] ?? 'undefined'};
      },`,
    )
    .join('\n')} ${others} } as any`;

const NOTHING = '() => ({ dispose() {} })';

const languageProviders = Object.entries(PROVIDERS)
  .filter(([, { registers }]) => registers.startsWith('languages.'))
  .map(([type, { registers, at }]) => {
    const methods = LANGUAGE_METHODS.filter(({ provider }) => provider === type).flatMap((back) => back.methods);
    const legend = type === 'DocumentSemanticTokensProvider' ? 'new vscode.SemanticTokensLegend([])' : '';
    return `${registers}(${at > 0 ? `'own', ` : ''}${asking([...new Set(methods)].join(' '))}, ${legend});`;
  });

export const PROVIDING = {
  activate: `let isArmed = false;
  const asked = new Set<string>();
  workspace.registerFileSystemProvider('own', ${asking('stat readFile readDirectory writeFile createDirectory delete rename copy', `watch: ${NOTHING}, onDidChangeFile: ${NOTHING}`)});
  workspace.registerTextDocumentContentProvider('own-text', ${asking('provideTextDocumentContent')});
  workspace.registerNotebookSerializer('own', ${asking('deserializeNotebook serializeNotebook')});
  tasks.registerTaskProvider('own', ${asking('provideTasks resolveTask')});
  debug.registerDebugConfigurationProvider('own', ${asking('resolveDebugConfiguration resolveDebugConfigurationWithSubstitutedVariables')});
  debug.registerDebugAdapterDescriptorFactory('own', ${asking('createDebugAdapterDescriptor')});
  authentication.registerAuthenticationProvider('own', 'Own', ${asking('getSessions createSession', `onDidChangeSessions: ${NOTHING}`)});
  lm.registerLanguageModelChatProvider('own', ${asking('provideLanguageModelChatInformation provideLanguageModelChatResponse provideTokenCount')});
  window.registerCustomEditorProvider('own.editor', ${asking('resolveCustomTextEditor')});
  const view = window.createTreeView('own.items', { treeDataProvider: ${asking('getParent getChildren getTreeItem')} });
  commands.registerCommand('own.port', () => window.showInputBox({ title: 'port' }));
  ${languageProviders.join('\n')}`,
  around: (body: string) => `asked.clear(); isArmed = true; try { ${body} } finally { isArmed = false; }`,
  contributes: {
    languages: [{ id: 'own', extensions: ['.own'] }],
    notebooks: [{ type: 'own', displayName: 'Own', selector: [{ filenamePattern: '*.ownbook' }] }],
    taskDefinitions: [{ type: 'own' }],
    debuggers: [{ type: 'own', label: 'Own' }],
    authentication: [{ id: 'own', label: 'Own' }],
    languageModelChatProviders: [{ vendor: 'own', displayName: 'Own' }],
    customEditors: [{ viewType: 'own.editor', displayName: 'Own', selector: [{ filenamePattern: '*.custom' }] }],
    views: { explorer: [{ id: 'own.items', name: 'Own' }] },
  },
};

const own = (path: string) => `Uri.parse('own:/${path}')`;
const fs = (name: string, args = own(name)) => held(`FileSystem.${name}`, `await workspace.fs.${name}(${args});`);
const call = (row: string, args: string) => held(row, `await ${row}(${args});`);
const unarmed = (statement: string) => `isArmed = false; ${statement} isArmed = true;`;
const OWN_MODEL = unarmed(`const [model] = await lm.selectChatModels({ vendor: 'own' });`);
const changed = (path: string) =>
  unarmed(`const document = await workspace.openTextDocument(${own(path)});
  const edit = new vscode.WorkspaceEdit(); edit.insert(document.uri, start, 'x'); await workspace.applyEdit(edit);`);

const FOLLOWS = {
  'vscode.provideIncomingCalls': 'Call',
  'vscode.provideOutgoingCalls': 'Call',
  'vscode.provideSubtypes': 'Type',
  'vscode.provideSupertypes': 'Type',
};

/** Some of these commands work only on a document that is open. */
const OPEN = `await workspace.openTextDocument(file('a.own'));`;

function languageProbe(id: string): Probe {
  const prepare = `vscode.prepare${FOLLOWS[id]}Hierarchy`;
  return id in FOLLOWS
    ? held(id, unarmed(`const [item] = ${command(prepare, `file('a.own'), start`)}`) + command(id, 'item'))
    : held(id, OPEN + command(id, argumentsOf(id).replace('a.txt', 'a.own')));
}

export const PROVIDER_PROBES: Probe[] = [
  ...['stat', 'readFile', 'readDirectory', 'createDirectory', 'delete'].map((name) => fs(name)),
  fs('writeFile', `${own('a')}, new Uint8Array()`),
  ...['rename', 'copy'].map((name) => fs(name, `${own('a')}, ${own('b')}, { overwrite: true }`)),
  call('workspace.openTextDocument', own('opened')),
  call('workspace.openTextDocument', `Uri.parse('own-text:/opened')`),
  call('window.showTextDocument', `Uri.parse('own-text:/shown')`),
  held('TextDocument.save', `${changed('saved')} await document.save();`),
  call('workspace.openNotebookDocument', `file('a.ownbook')`),
  call('tasks.fetchTasks', `{ type: 'own' }`),
  call(
    'debug.startDebugging',
    `undefined, { type: 'own', name: 'Own', request: 'launch', port: '\${command:own.port}' }`,
  ),
  call('authentication.getSession', `'own', [], { silent: true }`),
  call('authentication.getAccounts', `'own'`),
  call('lm.selectChatModels', `{ vendor: 'own' }`),
  held('LanguageModelChat.countTokens', `${OWN_MODEL} await model.countTokens('Hello');`),
  held('LanguageModelChat.sendRequest', `${OWN_MODEL} for await (const _ of (await model.sendRequest([])).text);`),
  held('TreeView.reveal', `await view.reveal('a');`),
  held('vscode.open', command('vscode.open', `Uri.parse('own-text:/command')`)),
  held('vscode.diff', command('vscode.diff', `file('a.txt'), Uri.parse('own-text:/compared')`)),
  held('vscode.openWith', command('vscode.openWith', `file('a.custom'), 'own.editor'`)),
  ...Object.entries(BUILT_IN_COMMANDS)
    .filter(([, { calls = [] }]) =>
      calls.some(({ provider }) => PROVIDERS[provider].registers.startsWith('languages.')),
    )
    .map(([id]) => languageProbe(id)),
];
