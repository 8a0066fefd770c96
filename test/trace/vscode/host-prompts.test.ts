import { expect, test } from 'vitest';
import { effectMarks } from '../support/marks.ts';
import { routes, traceFixture } from '../support/routes.ts';

const describe = ({ kind, wait, byHost, asksIf }) =>
  kind !== 'ui' || wait === 'none' ? '' : byHost ? `VS Code ${wait}${asksIf ? ` if ${asksIf}` : ''}` : wait;
const marks = (route) => effectMarks(route, describe).filter(([, mark]) => mark);

test("a prompt of VS Code's has its condition, in plain words", async () => {
  const { route } = await traceFixture({ invoke: `await vscode.debug.startDebugging(undefined, 'Launch');` });
  expect(route.effects.filter(({ kind }) => kind === 'ui')).toMatchObject([
    {
      target: 'debug.startDebugging',
      widget: 'modal message',
      byHost: true,
      asksIf: 'the launch fails',
      conditions: [{ text: 'the launch fails', holds: true, byHost: true }],
    },
  ]);
});

const UNTRUSTED = 'VS Code blocks if the link leads to a domain that is not trusted';
const UNTITLED = 'VS Code blocks if the document is untitled';
const CONFIRMS = 'VS Code blocks if an edit needs confirmation';

routes(
  'where VS Code itself asks',
  {
    'a link': {
      verdict: 'can-wait',
      invoke: `
      await vscode.env.openExternal(vscode.Uri.parse(\`https://example.invalid/\${options.input.name}\`)); //> ${UNTRUSTED}
      await vscode.env.openExternal(vscode.Uri.parse(options.input.name!)); //> ${UNTRUSTED}
      await vscode.env.openExternal(vscode.Uri.parse(\`http://localhost\${options.input.name}\`)); //> ${UNTRUSTED}
      await commands.executeCommand('vscode.open', 'https://example.invalid'); //> ${UNTRUSTED}
      await commands.executeCommand('vscode.open', vscode.Uri.file('a').with({ scheme: 'https' })); //> ${UNTRUSTED}`,
    },
    'a link that needs no trust': {
      verdict: 'never-waits',
      invoke: `
      await vscode.env.openExternal(vscode.Uri.parse(\`mailto:\${options.input.name}\`));
      await vscode.env.openExternal(vscode.Uri.parse(\`http://localhost:\${options.input.name}/\`));
      await commands.executeCommand('vscode.open', vscode.Uri.joinPath(context.extensionUri, 'README.md'));
      const target = vscode.Uri.parse(options.input.name!);
      if (target.scheme === 'file') await commands.executeCommand('vscode.open', target);`,
    },
    'a link that is not awaited': {
      verdict: 'never-waits',
      invoke: `void vscode.env.openExternal(vscode.Uri.parse('https://example.invalid')); //> ${UNTRUSTED.replace('blocks', 'detached')}`,
    },
    'a document that may be untitled': {
      verdict: 'can-wait',
      invoke: `
      await (await workspace.openTextDocument({ content: '' })).save(); //> ${UNTITLED}
      await window.activeTextEditor?.document.save(); //> ${UNTITLED}
      await (window.activeTextEditor as any).document.save(); //> ${UNTITLED}
      await workspace.save(vscode.Uri.parse('untitled:a')); //> ${UNTITLED}
      await workspace.saveAll(true); //> VS Code blocks if an untitled document is open`,
    },
    'a document that has a file': {
      verdict: 'never-waits',
      top: `import { Model } from 'database-driver';`,
      invoke: `
      const document = await workspace.openTextDocument(options.input.name!);
      await (await window.showTextDocument(document)).document.save();
      await workspace.save(document.uri);
      await (await workspace.openTextDocument(vscode.Uri.joinPath(workspace.workspaceFolders![0].uri, 'a'))).save();
      for (const found of await workspace.findFiles('*')) await workspace.save(found);
      for (const open of workspace.textDocuments) if (!open.isUntitled) await open.save();
      await workspace.saveAll();
      await new Model().save();`,
    },
    'an edit that needs confirmation': {
      verdict: 'waits',
      top: `const remove = (edit: vscode.WorkspaceEdit) => edit.deleteFile(vscode.Uri.file('a'), {}, { label: 'Remove', needsConfirmation: true });`,
      invoke: `
      const edit = new vscode.WorkspaceEdit();
      remove(edit);
      await workspace.applyEdit(edit); //> ${CONFIRMS}`,
    },
    'an edit that may need it': {
      verdict: 'can-wait',
      invoke: `
      const edit = new vscode.WorkspaceEdit();
      edit.set(vscode.Uri.file('a'), [[vscode.TextEdit.insert(new vscode.Position(0, 0), 'a'), { label: 'Add', needsConfirmation: !!options.input.flag }]]);
      await workspace.applyEdit(edit); //> ${CONFIRMS}
      await workspace.applyEdit(await commands.executeCommand('vscode.executeDocumentRenameProvider')); //> ${CONFIRMS}`,
    },
    'an edit that does not': {
      verdict: 'never-waits',
      invoke: `
      const edit = new vscode.WorkspaceEdit();
      edit.insert(vscode.Uri.file('a'), new vscode.Position(0, 0), 'a', { label: 'Add', needsConfirmation: false });
      edit.set(vscode.Uri.file('b'), [vscode.TextEdit.insert(new vscode.Position(0, 0), 'a')]);
      await workspace.applyEdit(edit);`,
    },
    'tabs, unless a guard shows that they are saved': {
      verdict: 'can-wait',
      invoke: `
      const { tabGroups } = window;
      for (const tab of tabGroups.activeTabGroup.tabs) if (!tab.isDirty) await tabGroups.close(tab);
      await tabGroups.close(tabGroups.activeTabGroup); //> VS Code blocks if a tab has unsaved changes`,
    },
    "a language model's reply": {
      verdict: 'can-wait',
      invoke: `
      const [model] = await lm.selectChatModels();
      const reply = await model.sendRequest([], {}, token); //> VS Code blocks if the model's provider has not yet allowed this extension
      for await (const part of reply.text) console.log(part);`,
    },
    'a member that the API does not declare': {
      verdict: 'not-known',
      invoke: `await (workspace as any).askTheOwner(); //> unknown-callee`,
    },
  },
  { marks, runs: false },
);

routes(
  "VS Code's commands",
  {
    'one that is not listed': {
      verdict: 'not-known',
      invoke: `await commands.executeCommand('workbench.action.notListed'); //> unknown-command`,
    },
    'one that only opens a picker': {
      verdict: 'never-waits',
      invoke: `await commands.executeCommand('workbench.action.quickOpen'); //> VS Code detached`,
    },
    'one whose argument may be missing': {
      verdict: 'can-wait',
      invoke: `await commands.executeCommand('simpleBrowser.show', options.input.name); //> VS Code blocks if no address is given`,
    },
    "an extension's own, under a name like one of VS Code's": {
      verdict: 'waits',
      activate: `commands.registerCommand('search.mine', () => window.showInputBox()); //> blocks`,
      invoke: `await commands.executeCommand('search.mine');`,
    },
  },
  { marks, runs: false },
);

const CONTENT = `workspace.registerTextDocumentContentProvider('remote', { provideTextDocumentContent: () => window.showInputBox() });`;

routes(
  "VS Code's calls back into the extension",
  {
    'a content provider, by its scheme': {
      verdict: 'waits',
      activate: `${CONTENT} //> blocks`,
      invoke: `await workspace.openTextDocument(vscode.Uri.from({ scheme: 'remote', path: 'a' }));`,
    },
    'a content provider, where the scheme is not known': {
      verdict: 'can-wait',
      activate: `${CONTENT} //> blocks`,
      invoke: `await window.showTextDocument(vscode.Uri.parse(options.input.name!));`,
    },
    'not for another scheme, or a path': {
      verdict: 'never-waits',
      activate: CONTENT,
      invoke: `
      await workspace.openTextDocument(vscode.Uri.parse(\`local:\${options.input.name}\`));
      await workspace.openTextDocument(options.input.name!);
      await workspace.fs.readFile(vscode.Uri.parse('remote:a'));`,
    },
    'only the method of a file system that the call needs': {
      verdict: 'waits',
      top: `
      class Remote {
        readFile() { return window.showInputBox(); }
        delete() { return window.showQuickPick(['a']); } //> blocks
      }`,
      activate: `workspace.registerFileSystemProvider('remote', new Remote() as any);`,
      invoke: `await workspace.fs.delete(vscode.Uri.joinPath(vscode.Uri.parse('remote:/'), 'a'));`,
    },
    'a provider that activation does not reach': {
      verdict: 'waits',
      top: `export class Service { start() { ${CONTENT} } } //> blocks`,
      invoke: `await workspace.openTextDocument(vscode.Uri.parse('remote:a'));`,
    },
    'a provider that throws leaves the rest of the call in the map': {
      verdict: 'waits',
      activate: `vscode.tasks.registerTaskProvider('own', { provideTasks() { throw new Error('None.'); }, resolveTask: (task) => task });`,
      invoke: `
      await vscode.tasks.fetchTasks({ type: 'own' });
      await window.showInputBox(); //> blocks`,
    },
    'a debug configuration provider, with the configuration, and a variable in it': {
      verdict: 'waits',
      activate: `
      commands.registerCommand('sample.port', () => window.showInputBox()); //> blocks
      vscode.debug.registerDebugConfigurationProvider('own', {
        async resolveDebugConfiguration(_, configuration) {
          if (!configuration.port) await window.showInputBox();
          if (!configuration.program) await window.showOpenDialog(); //> blocks
          return configuration;
        },
      });`,
      invoke: `await vscode.debug.startDebugging(undefined, { type: 'own', name: 'a', request: 'launch', port: '\${command:sample.port}' }); //> VS Code blocks if the launch fails`,
    },
    'an authentication provider, even for a silent look-up': {
      verdict: 'waits',
      activate: `
      vscode.authentication.registerAuthenticationProvider('own', 'Own', {
        getSessions: () => window.showInputBox(), //> blocks
        createSession: () => window.showQuickPick(['a']),
      } as any);`,
      invoke: `await vscode.authentication.getSession('own', [], { silent: true });`,
    },
    'a language feature, by its command': {
      verdict: 'can-wait',
      activate: `vscode.languages.registerHoverProvider('sql', { provideHover: () => window.showInputBox() as any }); //> blocks`,
      invoke: `await commands.executeCommand('vscode.executeHoverProvider', vscode.Uri.file('a'), new vscode.Position(0, 0));`,
    },
  },
  { marks, runs: false },
);
