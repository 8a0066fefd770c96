import { effectMarks } from '../support/marks.ts';
import { routes } from '../support/routes.ts';

routes(
  'prompts in other forms',
  {
    'a notification waits even with no buttons': {
      verdict: 'waits',
      invoke: `await window.showInformationMessage('Created.'); //> blocks`,
    },
    'a prompt in prepareInvocation': {
      verdict: 'waits',
      runs: true,
      prepare: `await window.showInputBox(); //> blocks`,
      invoke: `await sleep(10);`,
    },
    'a request for workspace trust': {
      verdict: 'can-wait',
      invoke: `if (!workspace.isTrusted) await (workspace as any).requestWorkspaceTrust(); //> blocks`,
    },
    'a sign-in that is forced': {
      verdict: 'waits',
      invoke: `await vscode.authentication.getSession('github', [], { forceNewSession: true }); //> blocks`,
    },
    'a sign-in if there is no session': {
      verdict: 'can-wait',
      invoke: `
      const known = await vscode.authentication.getSession('github', [], { silent: true });
      if (!known) await vscode.authentication.getSession('github', [], { createIfNone: true }); //> blocks`,
    },
    'a look-up of a session': {
      verdict: 'never-waits',
      top: `const session = (createIfNone: boolean) => vscode.authentication.getSession('github', [], { createIfNone });`,
      invoke: `
      await session(false);
      await vscode.authentication.getSession('github', []);`,
    },
    'a command of VS Code that opens a dialog': {
      verdict: 'waits',
      invoke: `await commands.executeCommand('workbench.action.files.openFile'); //> command workbench.action.files.openFile; blocks`,
    },
    'vscode.openFolder with no folder': {
      verdict: 'waits',
      invoke: `await commands.executeCommand('vscode.openFolder'); //> command vscode.openFolder; blocks`,
    },
    'vscode.openFolder with a folder': {
      verdict: 'never-waits',
      invoke: `await commands.executeCommand('vscode.openFolder', vscode.Uri.file('a')); //> command vscode.openFolder`,
    },
  },
  { runs: false },
);

routes(
  "a webview's message",
  {
    'settles the promise that the call awaits': {
      verdict: 'waits',
      runs: true,
      invoke: `
      const panel = window.createWebviewPanel('form', 'Form', vscode.ViewColumn.One); //> blocks
        await new Promise((resolve) => panel.webview.onDidReceiveMessage(resolve));`,
    },
    'settles a request that a view provider keeps in a map': {
      verdict: 'waits',
      top: `
      class Questions implements vscode.WebviewViewProvider {
        private readonly pending = new Map<string, (answer: string) => void>();
        resolveWebviewView(view: vscode.WebviewView) {
          view.webview.onDidReceiveMessage(({ id, answer }) => this.pending.get(id)?.(answer));
        }
        ask() {
          return new Promise<string>((resolve) => this.pending.set(String(Date.now()), resolve)); //> blocks
        }
      }`,
      activate: `
      const questions = new Questions();
      window.registerWebviewViewProvider('sample.questions', questions);`,
      invoke: `await questions.ask();`,
    },
    'is not awaited': {
      verdict: 'never-waits',
      invoke: `
      const panel = window.createWebviewPanel('report', 'Report', vscode.ViewColumn.One);
      panel.webview.onDidReceiveMessage(() => panel.dispose());
      await panel.webview.postMessage({ rows: [] });`,
    },
  },
  { marks: (route) => effectMarks(route).filter(([, mark]) => mark !== 'none'), runs: false },
);

routes(
  'UI that asks nothing',
  {
    'progress runs its task inline': {
      verdict: 'waits',
      runs: true,
      invoke: `
      await window.withProgress({ location: vscode.ProgressLocation.Notification }, async () => { //> none
        await window.showInputBox(); //> blocks
      });`,
    },
    "progress gives its task's result": {
      verdict: 'never-waits',
      runs: true,
      invoke: `
      const isReady = await window.withProgress({ location: vscode.ProgressLocation.Notification }, async () => true); //> none
      if (!isReady) await window.showInputBox();`,
    },
    'an editor': {
      verdict: 'never-waits',
      invoke: `await window.showTextDocument(await workspace.openTextDocument('a')); //> none`,
    },
    'a picker that is never shown': {
      verdict: 'never-waits',
      invoke: `window.createQuickPick().dispose();`,
    },
    'a log': {
      verdict: 'never-waits',
      invoke: `window.createOutputChannel('Sample').appendLine('Started.');`,
    },
  },
  { runs: false },
);

routes(
  'processes',
  {
    'a child process, awaited through its events': {
      verdict: 'never-waits',
      top: `import { spawn } from 'node:child_process';`,
      invoke: `
      const child = spawn('git', ['status']); //> process
      await new Promise((resolve, reject) => child.on('close', resolve).on('error', reject));`,
    },
    'a promisified exec': {
      verdict: 'never-waits',
      top: `
      import * as cp from 'child_process';
      import { promisify } from 'util';
      const exec = promisify(cp.exec);`,
      invoke: `await exec('git status'); //> process`,
    },
    'a synchronous one': {
      verdict: 'never-waits',
      invoke: `require('child_process').execFileSync('git', ['status']); //> process`,
    },
    'a prompt after a process fails': {
      verdict: 'can-wait',
      top: `import { execFile } from 'node:child_process';`,
      invoke: `
      await new Promise((resolve) => {
        execFile('git', ['status'], (error) => resolve(error && window.showErrorMessage('No git.'))); //> process; blocks
      });`,
    },
  },
  { runs: false },
);

routes(
  'terminals and tasks',
  {
    'text sent to a terminal': {
      verdict: 'never-waits',
      invoke: `
      const terminal = window.createTerminal('Build');
      terminal.show();
      terminal.sendText('make'); //> process`,
    },
    'a task, awaited to its end': {
      verdict: 'never-waits',
      invoke: `
      const task = new vscode.Task({ type: 'shell' }, vscode.TaskScope.Workspace, 'build', 'sample', new vscode.ShellExecution('make'));
      await vscode.tasks.executeTask(task); //> process
      await new Promise((resolve) => vscode.tasks.onDidEndTaskProcess(resolve));`,
    },
  },
  {
    marks: (route) =>
      effectMarks(route, ({ kind, wait }) => (kind === 'ui' ? wait : kind)).filter(([, mark]) => mark !== 'none'),
    runs: false,
  },
);

routes(
  'writes',
  {
    'a setting, by its full key': {
      verdict: 'never-waits',
      invoke: `await workspace.getConfiguration('sample').update('paths.default', 'a'); //> setting sample.paths.default`,
    },
    'stored state': {
      verdict: 'never-waits',
      invoke: `
      await context.workspaceState.update('selected', 'a'); //> storage selected
      await context.secrets.store('token', 'a'); //> storage token
      context.globalState.get('selected');`,
    },
    files: {
      verdict: 'never-waits',
      top: `import { promises as fs, readFileSync, rmSync } from 'node:fs';`,
      invoke: `
      await workspace.fs.writeFile(vscode.Uri.file('a'), new Uint8Array()); //> file
      await workspace.applyEdit(new vscode.WorkspaceEdit()); //> file
      await fs.writeFile('a', readFileSync('b')); //> file
      rmSync('b'); //> file`,
    },
  },
  { runs: false },
);
