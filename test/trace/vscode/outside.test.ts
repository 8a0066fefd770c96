import { routes } from '../support/routes.ts';

routes(
  'work that is handed to a package or to Node',
  {
    "a package's queue": {
      verdict: 'waits',
      top: `
      import PQueue from 'p-queue';
      const queue = new PQueue({ concurrency: 1 });`,
      invoke: `await queue.add(() => window.showInputBox()); //> blocks`,
    },
    "a package's lock": {
      verdict: 'waits',
      top: `
      import { Mutex } from 'async-mutex';
      const mutex = new Mutex();`,
      invoke: `await mutex.runExclusive(() => window.showInputBox()); //> blocks`,
    },
    'a promise given to a package': {
      verdict: 'waits',
      top: `import cancellable from 'p-cancelable-kit';`,
      invoke: `await cancellable(window.showInputBox(), token); //> blocks`,
    },
    'a list of promises given to a package': {
      verdict: 'waits',
      top: `import { settle } from 'promise-kit';`,
      invoke: `await settle([window.showInputBox()]); //> blocks`,
    },
    'a list of functions given to a package': {
      verdict: 'waits',
      top: `import series from 'p-series';`,
      invoke: `await series([() => window.showInputBox()]); //> blocks`,
    },
    AsyncLocalStorage: {
      verdict: 'waits',
      top: `
      import { AsyncLocalStorage } from 'node:async_hooks';
      const storage = new AsyncLocalStorage();`,
      invoke: `await storage.run({}, () => window.showInputBox()); //> blocks`,
    },
    'once of node:events': {
      verdict: 'waits',
      top: `import { EventEmitter, once } from 'node:events';`,
      invoke: `
      const answers = new EventEmitter();
        const next = once(answers, 'answer');
      window.showInputBox().then((answer) => answers.emit('answer', answer)); //> blocks
      await next;`,
    },
  },
  { runs: false },
);

routes(
  'the API, held as a value',
  {
    'as a default parameter': {
      verdict: 'waits',
      top: `class Ui { constructor(private readonly host = vscode.window) {} ask() { return this.host.showInputBox(); } } //> blocks`,
      invoke: `await new Ui().ask();`,
    },
    'spread into a record': {
      verdict: 'waits',
      top: `const ui = { ...window };`,
      invoke: `await ui.showInputBox(); //> blocks`,
    },
    'behind a getter, with a name that is put together': {
      verdict: 'waits',
      top: `
      class Wrapper { get window() { return vscode.window; } }
      const show = (level: 'Error' | 'Warning') => new Wrapper().window[\`show\${level}Message\`]('Failed.'); //> blocks`,
      invoke: `await show('Error');`,
    },
    'with a name that is not known': {
      verdict: 'not-known',
      invoke: `await (window as any)[options.input.name!]('Failed.'); //> unknown-callee`,
    },
  },
  { runs: false },
);

const MODEL = 'const [model] = await vscode.lm.selectChatModels();';

routes(
  "a method that is taken from an object of VS Code's",
  {
    bound: {
      verdict: 'can-wait',
      invoke: `${MODEL} const send = model.sendRequest.bind(model);\nawait send([]); //> blocks`,
    },
    'passed to `Reflect.apply`': {
      verdict: 'can-wait',
      invoke: `${MODEL} await Reflect.apply(model.sendRequest, model, [[]]); //> blocks`,
    },
    'passed to a helper': {
      verdict: 'can-wait',
      top: 'const run = (method: Function, self: unknown) => method.call(self, []);',
      invoke: `${MODEL} await run(model.sendRequest, model); //> blocks`,
    },
    'taken out by a pattern': {
      verdict: 'can-wait',
      invoke: `${MODEL} const { sendRequest: send } = model;\nawait send.call(model, []); //> blocks`,
    },
    'only tested': {
      verdict: 'never-waits',
      invoke: `${MODEL} if (typeof model.sendRequest !== 'function') throw new Error('too old');`,
    },
    'data of the same name, which can be false': {
      verdict: 'can-wait',
      invoke: `const { save } = JSON.parse(String(options.input.name));\nif (!save) await window.showInputBox(); //> blocks`,
    },
    'called, without a type': {
      verdict: 'can-wait',
      invoke: `${MODEL} await (model as any).sendRequest.call(model, []); //> blocks`,
    },
    "behind an interface of the extension's": {
      verdict: 'can-wait',
      top: `interface Sender { sendRequest(messages: never[]): Thenable<unknown> }
      const send = (sender: Sender) => sender.sendRequest([]); //> blocks`,
      invoke: `${MODEL} await send(model);`,
    },
    "an object of the extension's behind that interface": {
      verdict: 'never-waits',
      top: `interface Sender { sendRequest(messages: never[]): Thenable<unknown> }
      const send = (sender: Sender) => sender.sendRequest([]);`,
      invoke: 'await send({ sendRequest: async () => 1 });',
    },
    'one that asks nothing': {
      verdict: 'never-waits',
      invoke: `${MODEL} await model.countTokens.bind(model)('text');`,
    },
  },
  { runs: false },
);
