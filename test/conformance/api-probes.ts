import { held, type Probe, quiet, unmet } from './probe.ts';

const EDITOR = 'window.activeTextEditor!';
const LAUNCH = `{ type: 'staged', name: 'Probe', request: 'launch' }`;
const model = (id: string) => `const [model] = await lm.selectChatModels({ vendor: 'staged', id: '${id}' });`;
const reply = (id: string) =>
  `${model(id)} const reply = await model.sendRequest([vscode.LanguageModelChatMessage.User('Hello')]);`;
const edit = (metadata = '') =>
  `const edit = new vscode.WorkspaceEdit(); edit.insert(file('a.txt'), start, 'x', ${metadata}); await workspace.applyEdit(edit);`;
const execution = (row: string, call: string) =>
  quiet(
    `NotebookCellExecution.${row}`,
    `const controller = vscode.notebooks.createNotebookController('${row}', 'staged', '${row}');
    const cell = window.activeNotebookEditor!.notebook.cellAt(0);
    await commands.executeCommand('notebook.selectKernel', { id: '${row}', extension: 'acme.plain' });
    const run = controller.createNotebookCellExecution(cell);
    run.start();
    const item = vscode.NotebookCellOutputItem.text('a');
    const output = new vscode.NotebookCellOutput([item]);
    await run.replaceOutput(output);
    await run.${row}(${call});
    run.end(true);
    controller.dispose();`,
    'notebook',
  );
const call = (row: string, args = '', stage?: string) => quiet(row, `await ${row}(${args});`, stage);
const prompt = (row: string, args = '') => held(row, `await ${row}(${args});`);
const fs = (name: string, args: string) => quiet(`FileSystem.${name}`, `await workspace.fs.${name}(${args});`);
const WRITE = `await workspace.fs.writeFile(file('b.txt'), new Uint8Array());`;

const until = (row: string, body: string, act: Probe['act'], stage?: string): Probe => ({
  ...held(row, body, stage),
  act,
});
const event = (row: string, act: Probe['act'], stage: string, source = row) =>
  until(row, `await new Promise((resolve) => ${source}(resolve));`, act, stage);
const pty = (method: string) =>
  `await new Promise((resolve) => window.createTerminal({ name: 'Own', pty: { onDidWrite: new vscode.EventEmitter<string>().event, open() {}, close() {}, ${method}: resolve } }).show());`;

export const API_PROBES: Probe[] = [
  ...['Information', 'Warning', 'Error'].map((level) => prompt(`window.show${level}Message`, `'Seen'`)),
  quiet('window.showInformationMessage', `void window.showInformationMessage('Seen');`),
  prompt('window.showQuickPick', `['a']`),
  ...['InputBox', 'WorkspaceFolderPick', 'OpenDialog', 'SaveDialog'].map((name) => prompt(`window.show${name}`)),
  held('workspace.saveAs', `await workspace.saveAs(file('a.txt'));`, 'editor'),
  prompt('authentication.getSession', `'staged', [], { createIfNone: true }`),
  call('authentication.getSession', `'staged', []`),
  call('authentication.getAccounts', `'staged'`),

  prompt('debug.startDebugging', `undefined, { type: 'absent', name: 'Probe', request: 'launch' }`),
  prompt('debug.startDebugging', `workspace.workspaceFolders![0], 'Failing'`),
  unmet('debug.startDebugging', `await debug.startDebugging(undefined, ${LAUNCH});`),
  call('debug.stopDebugging', '', 'session'),
  quiet('DebugSession.customRequest', `await debug.activeDebugSession!.customRequest('threads');`, 'session'),
  quiet(
    'DebugSession.getDebugProtocolBreakpoint',
    `await debug.activeDebugSession!.getDebugProtocolBreakpoint(new vscode.FunctionBreakpoint('main'));`,
    'session',
  ),

  call('lm.selectChatModels', `{ vendor: 'staged' }`),
  held('LanguageModelChat.sendRequest', reply('guarded')),
  unmet('LanguageModelChatResponse.text', `${reply('open')} for await (const _ of reply.text);`),
  unmet('LanguageModelChatResponse.stream', `${reply('open')} for await (const _ of reply.stream);`),
  quiet('LanguageModelChat.countTokens', `${model('guarded')} await model.countTokens('Hello');`),

  // The dialog is dismissed, so this link is never opened.
  prompt('env.openExternal', `Uri.parse('https://example.invalid')`),
  call('env.asExternalUri', `Uri.parse(\`\${env.uriScheme}://acme.plain/done\`)`),

  held('workspace.applyEdit', edit(`{ label: 'Add', needsConfirmation: true }`)),
  quiet('workspace.applyEdit', edit()),
  held('TextDocument.save', `await ${EDITOR}.document.save();`, 'untitled'),
  quiet('TextDocument.save', `await (await workspace.openTextDocument(file('a.txt'))).save();`, 'dirty'),
  held('workspace.save', `await workspace.save(${EDITOR}.document.uri);`, 'untitled'),
  call('workspace.save', `file('a.txt')`, 'dirty'),
  held('workspace.saveAll', 'await workspace.saveAll(true);', 'untitled'),
  call('workspace.saveAll', '', 'untitled'),
  held(
    'NotebookDocument.save',
    `await (await workspace.openNotebookDocument('staged', new vscode.NotebookData([]))).save();`,
  ),
  quiet('NotebookDocument.save', `await (await workspace.openNotebookDocument(file('a.staged'))).save();`),
  held('TabGroups.close', 'await window.tabGroups.close(window.tabGroups.activeTabGroup.tabs);', 'dirty'),
  quiet(
    'TabGroups.close',
    'for (const tab of window.tabGroups.activeTabGroup.tabs) if (!tab.isDirty) await window.tabGroups.close(tab);',
    'dirtyBehind',
  ),

  fs('stat', `file('a.txt')`),
  fs('readFile', `file('a.txt')`),
  fs('readDirectory', `file('')`),
  fs('createDirectory', `file('made')`),
  fs('copy', `file('a.txt'), file('b.txt'), { overwrite: true }`),
  quiet('FileSystem.writeFile', WRITE),
  quiet('FileSystem.rename', `${WRITE} await workspace.fs.rename(file('b.txt'), file('c.txt'), { overwrite: true });`),
  quiet('FileSystem.delete', `${WRITE} await workspace.fs.delete(file('b.txt'));`),
  call('workspace.openTextDocument', `file('a.txt')`),
  call('workspace.openNotebookDocument', `file('a.staged')`),
  call('workspace.findFiles', `'*.txt'`),
  call('workspace.findFiles2', `['*.txt']`),
  call('workspace.findTextInFiles', `{ pattern: 'one' }, () => {}`),
  call('workspace.findTextInFiles2', `{ pattern: 'one' }`),
  call('lm.fileIsIgnored', `file('a.txt')`),
  call('workspace.encode', `'a'`),
  call('workspace.decode', 'new Uint8Array()'),
  call('window.showTextDocument', `file('a.txt')`),
  call('window.showNotebookDocument', `await workspace.openNotebookDocument(file('a.staged'))`),
  quiet('TextEditor.edit', `await ${EDITOR}.edit((edit) => edit.insert(start, 'x'));`, 'editor'),
  quiet(
    'TextEditor.insertSnippet',
    `await ${EDITOR}.insertSnippet(new vscode.SnippetString().appendChoice(['a', 'b']));`,
    'editor',
  ),
  call('languages.getLanguages'),
  call('languages.setTextDocumentLanguage', `${EDITOR}.document, 'ini'`, 'untitled'),

  execution('clearOutput', ''),
  execution('appendOutput', 'new vscode.NotebookCellOutput([item])'),
  execution('replaceOutput', 'output'),
  execution('appendOutputItems', 'item, output'),
  execution('replaceOutputItems', 'item, output'),
  quiet(
    'NotebookRendererMessaging.postMessage',
    `await vscode.notebooks.createRendererMessaging('plain').postMessage(1);`,
  ),

  call('tasks.fetchTasks', `{ type: 'shell' }`),
  call(
    'tasks.executeTask',
    `new vscode.Task({ type: 'shell' }, 2, 'Probe', 'plain', new vscode.ShellExecution('true'))`,
  ),
  call('window.createTerminal'),
  quiet('Terminal.sendText', `window.activeTerminal!.sendText('true');`, 'terminal'),
  quiet('Terminal.processId', 'await window.activeTerminal!.processId;', 'terminal'),
  quiet(
    'TerminalShellIntegration.executeCommand',
    `window.activeTerminal!.shellIntegration!.executeCommand('true');`,
    'shell',
  ),
  quiet(
    'TerminalShellExecution.read',
    `for await (const _ of window.activeTerminal!.shellIntegration!.executeCommand('echo a').read());`,
    'shell',
  ),

  call('window.withProgress', `{ location: 15, title: 'Busy' }, async () => {}`),
  call('window.withScmProgress', 'async () => {}'),
  call('window.setStatusBarMessage', `'Seen', 1`),
  call('window.createWebviewPanel', `'plain', 'Plain', 1`),
  quiet('Webview.postMessage', `void (await window.createWebviewPanel('plain', 'Plain', 1).webview.postMessage(1));`),
  quiet('Clipboard.writeText', `await env.clipboard.writeText('a');`),
  quiet('DataTransferItem.asString', `await new vscode.DataTransferItem('a').asString();`),
  call('commands.getCommands'),
  call('commands.executeCommand', `'noop'`),
  held('lm.invokeTool', `await lm.invokeTool('plain_0', options);`),
  quiet('Extension.activate', `await vscode.extensions.getExtension('acme.stage')!.activate();`),
  quiet('WorkspaceConfiguration.update', `await workspace.getConfiguration('editor').update('tabSize', 3, true);`),
  quiet('Memento.update', `await context.globalState.update('a', 1);`),
  ...[`store('a', 'b')`, `get('a')`, 'keys()', `delete('a')`].map((use) =>
    quiet(`SecretStorage.${use.split('(')[0]}`, `await context.secrets.${use};`),
  ),

  event('window.onDidCloseTerminal', ['workbench.action.terminal.kill'], 'terminal'),
  event('workspace.onDidSaveTextDocument', ['workbench.action.files.save'], 'dirty'),
  event('workspace.onWillSaveTextDocument', ['workbench.action.files.save'], 'dirty'),
  event('workspace.onDidCloseTextDocument', ['workbench.action.revertAndCloseActiveEditor'], 'untitled'),
  until(
    'window.onDidChangeTextEditorSelection',
    'await new Promise((resolve) => window.onDidChangeTextEditorSelection(({ selections }) => selections[0].isEmpty || resolve(1)));',
    ['editor.action.selectAll'],
    'editor',
  ),
  until(
    'TabGroups.onDidChangeTabs',
    'await new Promise((resolve) => window.tabGroups.onDidChangeTabs(({ closed }) => closed.length > 0 && resolve(1)));',
    ['workbench.action.closeActiveEditor'],
    'editor',
  ),
  until(
    'commands.registerCommand',
    `await new Promise((resolve) => commands.registerCommand('plain.accept', resolve));`,
    ['plain.accept'],
  ),
  until('Pseudoterminal.handleInput', pty('handleInput'), ['workbench.action.terminal.sendSequence', { text: 'y' }]),
  until('Pseudoterminal.close', pty('close'), ['workbench.action.terminal.kill']),
];
