// Waits that reach VS Code by way of a task, a stored value, another extension or a provider's second method.
import { type RouteCase, routes } from '../support/routes.ts';

const indirect = (title: string, cases: Record<string, RouteCase>) => routes(title, cases, { runs: false });

const ENDS = 'await new Promise((resolve) => vscode.tasks.onDidEndTask(resolve));';
const making = (execution: string) =>
  `export const task = () => new vscode.Task({ type: 'a' }, 2, 'A', 'a', ${execution});`;
const custom = (open: string) => making(`new vscode.CustomExecution(async () => ({ async open() { ${open} } }))`);

indirect('the end of a task', {
  'that asks in its own terminal': {
    verdict: 'not-known',
    top: custom('await window.showInputBox();'),
    invoke: `${ENDS} //> unsettled-promise`,
  },
  'whose command line has an input': {
    verdict: 'not-known',
    top: making(`new vscode.ShellExecution('make \${input:target}')`),
    invoke: `${ENDS} //> unsettled-promise`,
  },
  'that only works': { verdict: 'never-waits', top: custom(`await fetch('/');`), invoke: ENDS },
});

const polling = (test: string): RouteCase => ({
  verdict: 'not-known',
  invoke: `while (!(await ${test})) await sleep(50); //> unsettled-promise`,
});

indirect('a poll of what a person can change', {
  'a secret': polling(`context.secrets.get('key')`),
  'stored state': polling(`context.globalState.get('accepted')`),
  'a session': polling(`vscode.authentication.getSession('github', [], { silent: true })`),
});

const OTHER = `extensions.getExtension('acme.absent')!.exports`;

indirect('events and entrances', {
  'an event of the secrets that is handed to a helper': {
    verdict: 'not-known',
    top: 'const next = (event) => new Promise((resolve) => event(resolve));',
    invoke: 'await next(context.secrets.onDidChange); //> unsettled-promise',
  },
  'an event of an extension that is not mapped': {
    verdict: 'not-known',
    invoke: `await new Promise((resolve) => ${OTHER}.onDidSignIn(resolve)); //> unsettled-promise`,
  },
  'the same, by its name': {
    verdict: 'not-known',
    invoke: `await new Promise((resolve) => ${OTHER}.once('signIn', resolve)); //> unsettled-promise`,
  },
  'an extension that is found in the list of all': {
    verdict: 'not-known',
    invoke: `await extensions.all.find(({ id }) => id.endsWith('.cloud'))!.exports.signIn(); //> missing-extension`,
  },
  'a run of tests': {
    verdict: 'waits',
    activate: `const tests = vscode.tests.createTestController('a', 'A');`,
    invoke: `await new Promise((resolve) => tests.createRunProfile('Run', 1, resolve)); //> blocks`,
  },
});

const lenses = (mark: string) => `vscode.languages.registerCodeLensProvider('*', {
  provideCodeLenses: () => [],
  resolveCodeLens: () => window.showInputBox(), ${mark}
});`;
const execute = (id: string, more = '') =>
  `await commands.executeCommand('${id}', vscode.Uri.file('/a'), ${more}); //> command ${id}`;

indirect('further methods of providers', {
  'lenses that are to be resolved': {
    verdict: 'can-wait',
    activate: lenses('//> blocks'),
    invoke: execute('vscode.executeCodeLensProvider', '5'),
  },
  'lenses that are not': {
    verdict: 'never-waits',
    activate: lenses(''),
    invoke: execute('vscode.executeCodeLensProvider'),
  },
  'a formatter of ranges, for a whole document': {
    verdict: 'can-wait',
    activate: `vscode.languages.registerDocumentRangeFormattingEditProvider('*', {
      provideDocumentRangeFormattingEdits: () => window.showInputBox(), //> blocks
    });`,
    invoke: execute('vscode.executeFormatDocumentProvider'),
  },
  'a task that is configured and has to be resolved': {
    verdict: 'can-wait',
    activate: `vscode.tasks.registerTaskProvider('own', { provideTasks: () => [], resolveTask: () => window.showInputBox() }); //> blocks`,
    invoke: 'await vscode.tasks.fetchTasks();',
  },
});
