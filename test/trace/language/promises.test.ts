import { routes } from '../support/routes.ts';

routes('a prompt holds the call only if its promise is awaited all the way up', {
  'returned through plain functions': {
    verdict: 'waits',
    top: `
      const inner = () => window.showInputBox(); //> blocks
      function outer() { return inner(); }`,
    invoke: `await outer();`,
  },
  'dropped halfway': {
    verdict: 'never-waits',
    top: `
      async function inner() {
        await window.showInputBox(); //> detached
      }
      async function outer() { inner(); }`,
    invoke: `await outer();`,
  },
  'dropped once and awaited once': {
    verdict: 'waits',
    top: `
      async function ask() {
        await window.showInputBox(); //> blocks
      }`,
    invoke: `
      void ask();
      await ask();`,
  },
  'stored, and awaited later': {
    verdict: 'waits',
    invoke: `
      const answer = window.showInputBox(); //> blocks
      await sleep(10);
      await answer;`,
  },
  'stored, and awaited on one path': {
    verdict: 'can-wait',
    invoke: `
      const answer = window.showInputBox(); //> blocks
      if (options.input.flag) await answer;`,
  },
  'stored in a field, and awaited by another method': {
    verdict: 'waits',
    top: `
      class Login {
        private pending?: Thenable<unknown>;
        begin() {
          this.pending = window.showInputBox(); //> blocks
        }
        async finish() { await this.pending; }
      }`,
    invoke: `
      const login = new Login();
      login.begin();
      await login.finish();`,
  },
  'collected in a list': {
    verdict: 'can-wait',
    invoke: `
      const pending: Thenable<unknown>[] = [];
      for (const item of options.input.items ?? []) pending.push(window.showInputBox()); //> blocks
      await Promise.all(pending);`,
  },
  'mapped, with no Promise.all': {
    verdict: 'never-waits',
    invoke: `await ['a'].map(async () => window.showInputBox()); //> detached`,
  },
  'chained by reduce': {
    verdict: 'waits',
    invoke: `
      await ['a', 'b'].reduce(async (before) => {
        await before;
        await window.showInputBox(); //> blocks
      }, Promise.resolve());`,
  },
  'used as a condition': {
    verdict: 'never-waits',
    top: `const confirm = async () => Boolean(await window.showInputBox()); //> detached`,
    invoke: `if (!confirm()) throw new Error('Refused.');`,
  },
  'a follow-up in the then of a dropped notification': {
    verdict: 'never-waits',
    invoke: `
      window.showInformationMessage('Created.', 'Rename').then(async (choice) => { //> detached
        if (choice) await window.showInputBox(); //> detached
      });`,
  },
  'started by a constructor': {
    verdict: 'never-waits',
    top: `
      class Setup {
        constructor() { this.start(); }
        async start() {
          await window.showInputBox(); //> detached
        }
      }`,
    invoke: `new Setup();`,
  },
  'in the async executor of a promise that is already resolved': {
    verdict: 'never-waits',
    invoke: `
      await new Promise<void>(async (resolve) => {
        resolve();
        await window.showInputBox(); //> detached
      });`,
  },
  'in the async executor of a promise that is resolved after it': {
    verdict: 'waits',
    invoke: `
      await new Promise<void>(async (resolve) => {
        await window.showInputBox(); //> blocks
        resolve();
      });`,
  },
  'returned by a finally callback': {
    verdict: 'waits',
    invoke: `await Promise.resolve().finally(() => window.showInputBox()); //> blocks`,
  },
  "a thenable of the extension's own": {
    verdict: 'waits',
    invoke: `await { then: (resolve: (value: unknown) => void) => void window.showInputBox().then(resolve) }; //> blocks`,
  },
  'detached by setImmediate, queueMicrotask and nextTick': {
    verdict: 'never-waits',
    invoke: `
      setImmediate(() => window.showInputBox()); //> detached
      queueMicrotask(() => window.showInputBox()); //> detached
      process.nextTick(() => window.showInputBox()); //> detached`,
  },
  'detached by a method added to Promise': {
    verdict: 'never-waits',
    files: {
      'src/promises.ts': `
        declare interface Promise<T> { ignoreErrors(): void }
        Promise.prototype.ignoreErrors = function (this: Promise<unknown>) { this.catch(() => {}); };`,
    },
    top: `
      import './promises';
      async function offer() {
        await window.showInputBox(); //> detached
      }`,
    invoke: `offer().ignoreErrors();`,
  },
  debounced: {
    verdict: 'never-waits',
    top: `
      function debounce(action: () => unknown) {
        let timer: any;
        return () => { clearTimeout(timer); timer = setTimeout(action, 100); };
      }
      const offer = debounce(() => window.showInputBox()); //> detached`,
    invoke: `await offer();`,
  },
  'an async generator that is iterated': {
    verdict: 'waits',
    top: `
      async function* answers() {
        yield await window.showInputBox(); //> blocks
      }`,
    invoke: `for await (const answer of answers()) console.assert(true, answer);`,
  },
});

routes(
  'promises in rarer forms',
  {
    'Promise.try': {
      verdict: 'waits',
      invoke: `await (Promise as any).try(() => window.showInputBox()); //> blocks`,
    },
    'Array.fromAsync': {
      verdict: 'waits',
      invoke: `await (Array as any).fromAsync(['a'], () => window.showInputBox()); //> blocks`,
    },
    'a tagged template': {
      verdict: 'waits',
      top: `const ask = (parts: TemplateStringsArray) => window.showInputBox({ title: 'Name' }); //> blocks`,
      invoke: `await ask\`name\`;`,
    },
    'a subclass of Promise': {
      verdict: 'waits',
      top: `class Abortable<T> extends Promise<T> {}`,
      invoke: `await new Abortable((resolve) => window.showInputBox().then(resolve)); //> blocks`,
    },
    'a generator that a helper drives': {
      verdict: 'waits',
      top: `
      var __awaiter = function (self: any, args: any, _: any, generator: any) {
        return new Promise(function (resolve, reject) {
          function step(result: any) { result.done ? resolve(result.value) : Promise.resolve(result.value).then((value) => step(generator.next(value)), reject); }
          step((generator = generator.apply(self, args || [])).next());
        });
      };`,
      invoke: `await __awaiter(this, void 0, void 0, function* () { yield window.showInputBox(); }); //> blocks`,
    },
    'a promise that a constructor stores': {
      verdict: 'waits',
      top: `
      class Client { ready: Promise<void>; constructor() { this.ready = this.init(); } async init() { await window.showInputBox(); } //> blocks
       async query() { await this.ready; } }`,
      invoke: `await new Client().query();`,
    },
    'an interval that polls for an answer': {
      verdict: 'waits',
      invoke: `
      let answered = false;
      window.showInputBox().then(() => { answered = true; }); //> blocks
      await new Promise<void>((resolve) => { const timer = setInterval(() => { if (answered) { clearInterval(timer); resolve(); } }, 100); });`,
    },
    "a promise of a quick pick's items": {
      verdict: 'waits',
      top: `const load = async () => [await window.showInputBox() ?? 'a']; //> blocks`,
      invoke: `await window.showQuickPick(load()); //> blocks`,
    },
  },
  { runs: false },
);

routes('an async generator that fails before its first value', {
  'ends the loop over it, and what follows': {
    verdict: 'never-waits',
    top: `async function* names(): AsyncGenerator<string> { throw new Error('Not supported.'); }`,
    invoke: `
      for await (const name of names()) break;
      await window.showInputBox();`,
  },
});
