import { describeEffect, effectMarks } from '../support/marks.ts';
import { routes } from '../support/routes.ts';

const marks = (route) =>
  effectMarks(route, (effect) => describeEffect(effect) + (effect.until ? ` until ${effect.until}` : '')).filter(
    ([, mark]) => !mark.startsWith('none'),
  );

routes(
  'events that only a person causes',
  {
    'trust is granted': {
      verdict: 'can-wait',
      invoke: `if (!workspace.isTrusted) await new Promise((resolve) => workspace.onDidGrantWorkspaceTrust(resolve)); //> blocks`,
    },
    'a standing listener for trust is no part of a call': {
      verdict: 'never-waits',
      top: `let finish: () => void;`,
      activate: `workspace.onDidGrantWorkspaceTrust(async () => { await window.showInputBox(); finish(); });`,
      invoke: `
      await new Promise<void>((resolve) => {
        finish = resolve;
        workspace.findFiles('*').then(() => finish()); //> unknown-callee detached
      });`,
    },
    'a terminal is closed': {
      verdict: 'waits',
      invoke: `await new Promise((resolve) => window.onDidCloseTerminal(resolve)); //> blocks until a terminal is closed`,
    },
    'a document is saved': {
      verdict: 'waits',
      invoke: `await new Promise((resolve) => workspace.onDidSaveTextDocument(() => resolve(true))); //> blocks until a document is saved`,
    },
    'a document is saved, or a timer ends the wait': {
      verdict: 'never-waits',
      invoke: `
      await new Promise((resolve) => { //> bounded until a document is saved
        workspace.onDidSaveTextDocument(resolve);
        setTimeout(resolve, 500);
      });`,
    },
    'an event that is handed to a helper': {
      verdict: 'waits',
      top: `const next = (event: vscode.Event<unknown>) => new Promise((resolve) => event(resolve)); //> blocks until the panel is closed`,
      invoke: `await next(window.createWebviewPanel('form', 'Form', vscode.ViewColumn.One).onDidDispose);`,
    },
    'an item of a view that was made at the start': {
      verdict: 'waits',
      activate: `const view = window.createTreeView('sample.items', { treeDataProvider: { getChildren: () => [], getTreeItem: (item) => item } });`,
      invoke: `await new Promise((resolve) => view.onDidChangeSelection(resolve)); //> blocks until an item of the view is clicked`,
    },
    'a setting changes, perhaps by a person': {
      verdict: 'not-known',
      invoke: `await new Promise((resolve) => workspace.onDidChangeConfiguration(resolve)); //> unsettled-promise`,
    },
    'an event of a later version': {
      verdict: 'not-known',
      invoke: `await new Promise((resolve) => (window as any).onDidWave(resolve)); //> unsettled-promise`,
    },
    'a closed terminal only stands in for the end of its command': {
      verdict: 'never-waits',
      invoke: `
      await new Promise((resolve) => {
        window.onDidEndTerminalShellExecution(resolve);
        window.onDidCloseTerminal(resolve);
      });`,
    },
    'the end of the command is listened for on some paths only': {
      verdict: 'not-known',
      invoke: `
      await new Promise((resolve) => { //> unsettled-promise
        if (options.input.flag) window.onDidEndTerminalShellExecution(resolve);
        window.onDidCloseTerminal(resolve);
      });`,
    },
    'a closed terminal is raced against work': {
      verdict: 'never-waits',
      top: `const closed = () => new Promise((resolve) => window.onDidCloseTerminal(resolve)); //> detached until a terminal is closed`,
      invoke: `await Promise.race([workspace.findFiles('*'), closed()]);`,
    },
    "an emitter that a webview's message fires": {
      verdict: 'waits',
      top: `
      class Form {
        readonly submitted = new vscode.EventEmitter<unknown>();
        open() {
          const panel = window.createWebviewPanel('form', 'Form', vscode.ViewColumn.One); //> blocks
          panel.webview.onDidReceiveMessage((message) => this.submitted.fire(message));
        }
      }
      const form = new Form();`,
      invoke: `
      form.open();
      await new Promise((resolve) => form.submitted.event(resolve));`,
    },
  },
  { marks, runs: false },
);

routes(
  "other ways in which a person's act reaches the code",
  {
    'a URI handler fires an emitter': {
      verdict: 'waits',
      top: `const received = new vscode.EventEmitter<vscode.Uri>();`,
      activate: `window.registerUriHandler({ handleUri: (uri) => received.fire(uri) });`,
      invoke: `await new Promise((resolve) => received.event(resolve)); //> blocks until a link to the extension is opened`,
    },
    'a URI handler that is a class keeps requests by key': {
      verdict: 'waits',
      top: `
      class Callbacks implements vscode.UriHandler {
        private readonly open = new Map<string, (code: string) => void>();
        handleUri(uri: vscode.Uri) { this.open.get(uri.path)?.(uri.query); }
        expect(path: string) { return new Promise<string>((resolve) => this.open.set(path, resolve)); } //> blocks until a link to the extension is opened
      }`,
      activate: `
      const callbacks = new Callbacks();
      window.registerUriHandler(callbacks);`,
      invoke: `await callbacks.expect('/done');`,
    },
    'a URI handler that the call registers': {
      verdict: 'waits',
      invoke: `await new Promise((resolve) => window.registerUriHandler({ handleUri: resolve })); //> blocks until a link to the extension is opened`,
    },
    'either of two commands, in another module, settles a stored promise': {
      verdict: 'waits',
      top: `import { decide, review } from './review';`,
      files: {
        'src/review.ts': `
        let pending: ((isKept: boolean) => void) | undefined;
        export function decide(isKept: boolean) { pending?.(isKept); pending = undefined; }
        export function review() {
          pending?.(false); //> unknown-callee detached
          return new Promise<boolean>((resolve) => { pending = resolve; }); //> blocks until a command is run
        }`,
      },
      activate: `
      commands.registerCommand('sample.keep', () => decide(true));
      commands.registerCommand('sample.undo', () => decide(false));`,
      invoke: `if (!(await review())) await window.showInputBox(); //> blocks`,
    },
    'a command is a method of the object that holds a deferred': {
      verdict: 'waits',
      top: `
      class Review {
        private current?: ReturnType<typeof createDeferred<boolean>>;
        constructor() { commands.registerCommand('sample.keep', this.keep, this); }
        keep() { this.current?.resolve(true); }
        async start() {
          this.current = createDeferred<boolean>();
          await this.current.promise; //> blocks until a command is run
        }
      }`,
      activate: `const review = new Review();`,
      invoke: `await review.start();`,
    },
    'a command that the call registers': {
      verdict: 'waits',
      invoke: `await new Promise((resolve) => commands.registerCommand('sample.go', resolve)); //> blocks until a command is run`,
    },
    'a command only stops work that ends by itself': {
      verdict: 'never-waits',
      top: `let stop: (() => void) | undefined;`,
      activate: `commands.registerCommand('sample.stop', () => stop?.());`,
      invoke: `
      await new Promise<void>((resolve) => {
        stop = resolve;
        workspace.findFiles('*').then(() => resolve());
      });`,
    },
    'a standing listener for a closed document': {
      verdict: 'waits',
      top: `const open = new Map<string, () => void>();`,
      activate: `workspace.onDidCloseTextDocument(({ fileName }) => open.get(fileName)?.());`,
      invoke: `await new Promise<void>((resolve) => open.set('notes', resolve)); //> blocks until a document is closed`,
    },
    "a standing listener for a program's event": {
      verdict: 'not-known',
      top: `const open = new Map<string, () => void>();`,
      activate: `vscode.tasks.onDidEndTask(({ execution }) => open.get(execution.task.name)?.());`,
      invoke: `await new Promise<void>((resolve) => open.set('build', resolve)); //> unsettled-promise`,
    },
    'a line is typed in a terminal of its own': {
      verdict: 'waits',
      invoke: `
      await new Promise((resolve) => { //> blocks until something is typed in the terminal
        const pty = { onDidWrite: new vscode.EventEmitter<string>().event, open() {}, close() {}, handleInput: (key: string) => key === '\\r' && resolve(key) };
        window.createTerminal({ name: 'Ask', pty });
      });`,
    },
    'a terminal of its own does its work when it opens': {
      verdict: 'never-waits',
      invoke: `
      await new Promise<void>((resolve) => {
        window.createTerminal({ name: 'Log', pty: { onDidWrite: new vscode.EventEmitter<string>().event, open: () => resolve(), close: resolve } });
      });`,
    },
    'only the Cancel button of a progress': {
      verdict: 'waits',
      invoke: `
      await window.withProgress({ location: 15, cancellable: true }, async (_, stop) => {
        await new Promise((resolve) => stop.onCancellationRequested(resolve)); //> blocks until the progress is cancelled
      });`,
    },
    'that button, raced against work': {
      verdict: 'never-waits',
      invoke: `
      await window.withProgress({ location: 15, cancellable: true }, (_, stop) =>
        Promise.race([workspace.findFiles('*'), new Promise((resolve) => stop.onCancellationRequested(resolve))]),
      );`,
    },
  },
  { marks, runs: false },
);

const HTTP = `import { once } from 'node:events'; import * as http from 'node:http';`;

routes(
  "a server of the extension's own",
  {
    'a browser returns to it': {
      verdict: 'not-known',
      top: HTTP,
      invoke: `
      await new Promise((resolve, reject) => { //> unsettled-promise
        const server = http.createServer((request) => resolve(request.url));
        server.on('error', reject).listen(0, () => server.address() ?? reject(new Error('No port.')));
      });`,
    },
    'its next request is awaited': {
      verdict: 'not-known',
      top: HTTP,
      invoke: `await once(http.createServer().unref().listen(0), 'request'); //> unsettled-promise`,
    },
    'its handler closes it': {
      verdict: 'not-known',
      top: HTTP,
      invoke: `
      const server = http.createServer(() => server.close());
      await new Promise((resolve) => server.listen(0).on('close', resolve)); //> unsettled-promise`,
    },
    'a handler that is added later closes it': {
      verdict: 'not-known',
      top: HTTP,
      invoke: `
      const server = http.createServer();
      server.on('request', () => server.close());
      await new Promise((resolve) => server.listen(0).on('close', resolve)); //> unsettled-promise`,
    },
    'it only finds a free port': {
      verdict: 'never-waits',
      top: HTTP,
      invoke: `
      await new Promise((resolve, reject) => {
        const server = http.createServer().on('error', reject);
        server.listen(0, () => server.close(resolve));
      });`,
    },
  },
  { runs: false },
);

const inProgress = (code: string) => `
  const pause = () => new Promise((resolve) => setTimeout(resolve, 100));
  await window.withProgress({ location: 15, cancellable: true }, async (_, stop) => {
    ${code}
  });`;

const FLAG = 'let over = false; stop.onCancellationRequested(() => { over = true; });';
const PANEL = `const panel = window.createWebviewPanel('form', 'Form', 1);`;

routes(
  'a loop that looks at what a person changes',
  {
    'whether a panel is visible': {
      verdict: 'not-known',
      invoke: `${PANEL} while (panel.visible) await sleep(100); //> unsettled-promise`,
    },
    'whether a document is dirty, by way of a variable': {
      verdict: 'not-known',
      invoke: `for (;;) {
        const isDirty = workspace.textDocuments[0].isDirty;
        if (!isDirty) break; //> unsettled-promise
        await sleep(100);
      }`,
    },
    'a flag that the closing of a panel sets': {
      verdict: 'not-known',
      invoke: `${PANEL} let isOpen = true; panel.onDidDispose(() => { isOpen = false; });
        while (isOpen) await sleep(100); //> unsettled-promise`,
    },
    'but not one that the end of a task sets too': {
      verdict: 'never-waits',
      invoke: `let over = false; const end = () => { over = true; };
        window.onDidCloseTerminal(end); vscode.tasks.onDidEndTask(end);
        while (!over) await sleep(100);`,
    },
    'nor for a few rounds': {
      verdict: 'never-waits',
      invoke: `${PANEL} for (let round = 0; round < 50 && panel.visible; round++) await sleep(100); //> unsettled-promise bounded`,
    },
  },
  { marks, runs: false },
);

routes(
  'a loop that looks at a token',
  {
    'only the Cancel button ends it': {
      verdict: 'not-known',
      invoke: inProgress('while (!stop.isCancellationRequested) await pause(); //> unsettled-promise'),
    },
    'it works until then': {
      verdict: 'not-known',
      invoke: inProgress(`for (;;) {
        if (stop.isCancellationRequested) break; //> unsettled-promise
        await workspace.findFiles('*');
      }`),
    },
    'a helper looks at the button': {
      verdict: 'not-known',
      top: 'const isOver = (stop: vscode.CancellationToken) => stop.isCancellationRequested;',
      invoke: inProgress('while (!isOver(stop)) await pause(); //> unsettled-promise'),
    },
    'a getter does, through a helper': {
      verdict: 'not-known',
      top: 'function isOver(stop) { if (stop.isCancellationRequested) return true; return false; }',
      invoke: inProgress(`const job = { get goesOn() { return !isOver(stop); } };
        while (job.goesOn) await pause(); //> unsettled-promise`),
    },
    'a helper looks at a file too': {
      verdict: 'never-waits',
      top: `import { existsSync } from 'node:fs'; const isOver = (stop) => stop.isCancellationRequested || existsSync('a');`,
      invoke: inProgress('while (!isOver(stop)) await pause();'),
    },
    'an interval looks at the button': {
      verdict: 'not-known',
      invoke: `await window.withProgress({ location: 15, cancellable: true }, async (_, stop) => { //> unsettled-promise
        await new Promise<void>((resolve) => { setInterval(() => { if (stop.isCancellationRequested) resolve(); }, 100); });
      });`,
    },
    'only the button sets its flag': {
      verdict: 'not-known',
      invoke: inProgress(`${FLAG} while (!over) await pause(); //> unsettled-promise`),
    },
    'only the button and the chat set its field': {
      verdict: 'not-known',
      invoke: inProgress(`const state = { over: false };
        for (const one of [stop, token]) one.onCancellationRequested(() => { state.over = true; });
        while (!state.over) await workspace.findFiles('*'); //> unsettled-promise`),
    },
    'an interval looks at the flag': {
      verdict: 'not-known',
      invoke: `await window.withProgress({ location: 15, cancellable: true }, async (_, stop) => { //> unsettled-promise
        ${FLAG}
        await new Promise<void>((resolve) => { setInterval(() => { if (over) resolve(); }, 100); });
      });`,
    },
    'the button calls a method of the object that loops': {
      verdict: 'not-known',
      top: `class Job {
        over = false;
        stop() { this.over = true; }
        async run() { this.over = false; while (!this.over) await sleep(5); } //> unsettled-promise
      }`,
      invoke: inProgress('const job = new Job(); stop.onCancellationRequested(() => job.stop()); await job.run();'),
    },
    'a helper that was called before looks at the button, between pieces of work': {
      verdict: 'not-known',
      top: 'const isOver = (stop) => stop.isCancellationRequested;',
      invoke: inProgress(`if (isOver(stop)) return;
        while (!isOver(stop)) await workspace.findFiles('*'); //> unsettled-promise`),
    },
    'its caller sets another flag later': {
      verdict: 'never-waits',
      invoke: inProgress(`const state = { done: false };
        const spin = async () => { while (!state.done && !stop.isCancellationRequested) await pause(); };
        const spinning = spin(); await workspace.findFiles('*'); state.done = true; await spinning;`),
    },
    'work beside it sets the flag too': {
      verdict: 'never-waits',
      invoke: inProgress(`${FLAG} workspace.findFiles('*').then(() => { over = true; }); while (!over) await pause();`),
    },
    'its own work sets the flag too': {
      verdict: 'never-waits',
      invoke: inProgress(`${FLAG} const step = async () => { over = (await workspace.findFiles('*')).length > 0; };
        while (!over) { await step(); await pause(); }`),
    },
    'a count ends it beside the flag': {
      verdict: 'never-waits',
      invoke: inProgress(
        `${FLAG} let left = Number(options.input.name); while (left !== 0 && !over) { left--; await pause(); }`,
      ),
    },
    'its work ends it too': {
      verdict: 'never-waits',
      invoke: inProgress(
        `while (!stop.isCancellationRequested && !(await workspace.findFiles('*')).length) await pause();`,
      ),
    },
    'a part of what its work gives ends it too': {
      verdict: 'never-waits',
      invoke: inProgress(`while (!stop.isCancellationRequested) {
        const { length } = await workspace.findFiles('*');
        if (length) break;
      }`),
    },
    'a variable of a helper ends it too': {
      verdict: 'never-waits',
      top: `import { existsSync } from 'node:fs';
      function isOver(stop) { const isThere = existsSync('a'); return isThere || stop.isCancellationRequested; }`,
      invoke: inProgress('while (!isOver(stop)) await pause();'),
    },
    'its list ends it too': {
      verdict: 'never-waits',
      invoke: inProgress(
        `for (const _ of await workspace.findFiles('*')) { if (stop.isCancellationRequested) break; await pause(); }`,
      ),
    },
    'the answer to a prompt cancels the token': {
      verdict: 'waits',
      invoke: `
      const source = new vscode.CancellationTokenSource();
      window.showInputBox().then(() => source.cancel()); //> blocks
      while (!source.token.isCancellationRequested) await new Promise((resolve) => setTimeout(resolve, 100));`,
    },
  },
  { marks, runs: false },
);

const taskWith = (member: string) => `commands.registerCommand('sample.task', () =>
  new vscode.CustomExecution(async () => ({ onDidWrite: new vscode.EventEmitter<string>().event, open() {}, close() {}, ${member} })));`;

routes(
  'the end of a custom task',
  {
    'that reads what is typed': {
      verdict: 'not-known',
      activate: taskWith('handleInput() {}'),
      invoke: `await new Promise((resolve) => vscode.tasks.onDidEndTask(resolve)); //> unsettled-promise`,
    },
    'that reads nothing': {
      verdict: 'never-waits',
      activate: taskWith(''),
      invoke: `await new Promise((resolve) => vscode.tasks.onDidEndTask(resolve));`,
    },
  },
  { runs: false },
);

routes(
  'a search for what settles one promise',
  {
    'does not make a wait on a person of another, which start-up work settles too': {
      verdict: 'waits',
      top: `
        let finish: (() => void) | undefined;
        let markReady: () => void;
        const ready = new Promise<void>((resolve) => { markReady = resolve; });`,
      activate: `
        workspace.findFiles('*.json').then(() => markReady());
        window.createWebviewPanel('form', 'Form', 1).webview.onDidReceiveMessage(() => { markReady(); finish?.(); });`,
      invoke: `
        await new Promise<void>((resolve) => { finish = resolve; }); //> blocks
        await ready;`,
    },
  },
  { runs: false },
);
