import { effectMarks } from '../support/marks.ts';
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

routes('races and timers', {
  'a race with a timer': {
    verdict: 'never-waits',
    invoke: `await Promise.race([window.showInputBox(), sleep(500)]); //> bounded`,
  },
  'a race with a timer that rejects': {
    verdict: 'never-waits',
    invoke: `
      const expiry = new Promise((_, reject) => setTimeout(() => reject(new Error('Too slow.')), 500));
      await Promise.race([window.showInputBox(), expiry]); //> bounded`,
  },
  'a race with the timer of node:timers/promises': {
    verdict: 'never-waits',
    runs: false,
    top: `import { setTimeout as delay } from 'node:timers/promises';`,
    invoke: `await Promise.race([window.showInputBox(), delay(500)]); //> bounded`,
  },
  'a timeout helper': {
    verdict: 'never-waits',
    invoke: `await withTimeout(window.showInputBox(), 500); //> bounded`,
  },
  'a timeout that is set only if asked for': {
    verdict: 'waits',
    top: `
      function limit<T>(work: Thenable<T>, ms?: number) {
        return new Promise((resolve) => {
          if (ms) setTimeout(resolve, ms);
          work.then(resolve);
        });
      }`,
    invoke: `await limit(window.showInputBox()); //> blocks`,
  },
  'a timer that is cleared before the prompt': {
    verdict: 'waits',
    invoke: `
      await new Promise((resolve) => {
        const timer = setTimeout(resolve, 500);
        clearTimeout(timer);
        window.showInputBox().then(resolve); //> blocks
      });`,
  },
  'a timer that only logs': {
    verdict: 'waits',
    invoke: `
      await new Promise((resolve) => {
        setTimeout(() => console.assert(true, 'Still waiting.'), 500);
        window.showInputBox().then(resolve); //> blocks
      });`,
  },
  'a timer that leads to another prompt': {
    verdict: 'waits',
    invoke: `
      await Promise.race([
        window.showInputBox(), //> blocks
        sleep(500).then(() => window.showQuickPick(['a'])), //> blocks
      ]);`,
  },
  'awaited again after a race': {
    verdict: 'waits',
    invoke: `
      const answer = window.showInputBox(); //> blocks
      await Promise.race([answer, sleep(500)]);
      await answer;`,
  },
  'a timer in Promise.all bounds nothing': {
    verdict: 'waits',
    invoke: `await Promise.all([window.showInputBox(), sleep(500)]); //> blocks`,
  },
  'a timer that rejects bounds nothing in Promise.any': {
    verdict: 'waits',
    invoke: `
      const expiry = new Promise((_, reject) => setTimeout(() => reject(new Error('Too slow.')), 500));
      await Promise.any([window.showInputBox(), expiry]); //> blocks`,
  },
  'a race with cancellation bounds nothing': {
    verdict: 'waits',
    invoke: `await raceCancellation(window.showInputBox(), token); //> blocks`,
  },
  'a race of a rest parameter with cancellation': {
    verdict: 'waits',
    top: `
      function untilCancelled<T>(token: vscode.CancellationToken, ...work: Thenable<T>[]) {
        const cancelled = new Promise((_, reject) => token.onCancellationRequested(() => reject(new vscode.CancellationError())));
        return Promise.race([cancelled, ...work]);
      }`,
    invoke: `await untilCancelled(token, window.showInputBox()); //> blocks`,
  },
  'polling for an answer': {
    verdict: 'waits',
    invoke: `
      let answered = false;
      window.showInputBox().then(() => { answered = true; }); //> blocks
      while (!answered) await sleep(100);`,
  },
});

routes('promises that are settled by hand', {
  "a deferred class, settled by a picker's events": {
    verdict: 'waits',
    top: `
      class Deferred<T> {
        resolve!: (value: T) => void;
        readonly promise = new Promise<T>((resolve) => { this.resolve = resolve; });
      }`,
    invoke: `
      const done = new Deferred<boolean>();
      const picker = window.createQuickPick();
      picker.onDidAccept(() => done.resolve(true));
      picker.onDidHide(() => done.resolve(false));
      picker.show(); //> blocks
      await done.promise;`,
  },
  'a picker that is shown before its listeners are added': {
    verdict: 'waits',
    invoke: `
      const picker = window.createQuickPick();
      picker.show(); //> blocks
      await new Promise((resolve) => {
        picker.onDidChangeSelection(resolve);
        picker.onDidHide(resolve);
      });`,
  },
  'an event turned into a promise by a helper': {
    verdict: 'waits',
    top: `const once = <T>(event: vscode.Event<T>) => new Promise<T>((resolve) => { event(resolve); });`,
    invoke: `
      const box = window.createInputBox();
      box.show(); //> blocks
      await Promise.race([once(box.onDidAccept), once(box.onDidHide)]);`,
  },
  'a picker that nothing awaits': {
    verdict: 'never-waits',
    invoke: `
      const picker = window.createQuickPick();
      picker.onDidAccept(() => picker.dispose());
      picker.show(); //> detached`,
  },
  'a picker that a timer hides': {
    verdict: 'never-waits',
    invoke: `
      const picker = window.createQuickPick();
      await new Promise((resolve) => {
        picker.onDidAccept(resolve);
        picker.onDidHide(resolve);
        setTimeout(() => picker.hide(), 500);
        picker.show(); //> bounded
      });`,
  },
  "a second prompt in a picker's listener": {
    verdict: 'waits',
    invoke: `
      const picker = window.createQuickPick();
      await new Promise((resolve) => {
        picker.onDidAccept(async () => resolve(await window.showInputBox())); //> blocks
        picker.onDidHide(resolve);
        picker.show(); //> blocks
      });`,
  },
  'Promise.withResolvers': {
    verdict: 'waits',
    runs: false,
    invoke: `
      const { promise, resolve } = Promise.withResolvers();
      window.showInputBox().then(resolve); //> blocks
      await promise;`,
  },
  'a run-once deferred': {
    verdict: 'can-wait',
    runs: false,
    top: `
      class Manager {
        private ready?: ReturnType<typeof createDeferred<void>>;
        async initialize() {
          if (this.ready) return this.ready.promise;
          this.ready = createDeferred<void>();
          try {
            await window.showInputBox(); //> blocks
          } finally {
            this.ready.resolve();
          }
        }
      }
      const manager = new Manager();`,
    invoke: `await manager.initialize();`,
  },
  'a run-once deferred with no prompt': {
    verdict: 'never-waits',
    top: `
      class Manager {
        private ready?: ReturnType<typeof createDeferred<void>>;
        async initialize() {
          if (this.ready) return this.ready.promise;
          this.ready = createDeferred<void>();
          await sleep(10);
          this.ready.resolve();
        }
      }
      const manager = new Manager();`,
    invoke: `await manager.initialize();`,
  },
  'a deferred that activation resolves': {
    verdict: 'never-waits',
    top: `const ready = createDeferred<void>();`,
    activate: `setTimeout(() => ready.resolve(), 10);`,
    invoke: `await ready.promise;`,
  },
  "an emitter that a prompt's answer fires": {
    verdict: 'waits',
    invoke: `
      const answered = new vscode.EventEmitter<unknown>();
      const next = new Promise((resolve) => answered.event(resolve));
      window.showInputBox().then((answer) => answered.fire(answer)); //> blocks
      await next;`,
  },
  'a listener of an emitter is not awaited': {
    verdict: 'never-waits',
    top: `const created = new vscode.EventEmitter<void>();`,
    activate: `
      created.event(async () => {
        await window.showInputBox(); //> detached
      });`,
    invoke: `await created.fire();`,
  },
  'a promise that nothing settles': {
    verdict: 'not-known',
    invoke: `await new Promise(() => {}); //> unsettled-promise`,
  },
  'a promise that only a command settles': {
    verdict: 'not-known',
    top: `let proceed: (() => void) | undefined;`,
    activate: `commands.registerCommand('sample.proceed', () => proceed?.());`,
    invoke: `await new Promise<void>((resolve) => { proceed = resolve; }); //> unsettled-promise`,
  },
});

routes(
  'work that other code finishes',
  {
    'a queue that settles its callers, and may hold earlier jobs': {
      verdict: 'can-wait',
      really: 'waits',
      top: `
      const jobs: { work(): Thenable<unknown>; resolve(value: unknown): void }[] = [];
      async function drain() {
        for (let job = jobs.shift(); job; job = jobs.shift()) job.resolve(await job.work());
      }
      const enqueue = (work: () => Thenable<unknown>) => new Promise((resolve) => { jobs.push({ work, resolve }); void drain(); });`,
      invoke: `await enqueue(() => window.showInputBox()); //> blocks`,
    },
    'a lock around quiet work': {
      verdict: 'never-waits',
      top: `
      class Lock {
        private held = false;
        private readonly waiting: (() => void)[] = [];
        async run<T>(work: () => Promise<T>) {
          if (this.held) await new Promise<void>((resolve) => this.waiting.push(resolve));
          this.held = true;
          try {
            return await work();
          } finally {
            this.held = false;
            this.waiting.shift()?.();
          }
        }
      }
      const lock = new Lock();`,
      invoke: `await lock.run(() => sleep(10));`,
    },
    'polling a field that a dropped call sets after its prompt': {
      verdict: 'waits',
      top: `
      class Login {
        status = 'pending';
        async begin() {
          await window.showInputBox(); //> blocks
          this.status = 'done';
        }
      }`,
      invoke: `
      const login = new Login();
      void login.begin();
      while (login.status !== 'done') {
        await sleep(100);
      }`,
    },
    'work that is over at once, raced against cancellation': {
      verdict: 'never-waits',
      invoke: `await raceCancellation(Promise.resolve(), token);`,
    },
    'a prompt that a timer only delays': {
      verdict: 'waits',
      invoke: `
      await new Promise((resolve) => {
        setTimeout(() => resolve(window.showInputBox()), 100); //> blocks
      });`,
    },
  },
  { marks: (route) => effectMarks({ ...route, unresolved: [] }) },
);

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

routes('a race with work that is already over', {
  "leaves the other's prompt open, and its own": {
    verdict: 'never-waits',
    top: `
      async function announce() {
        void window.showInformationMessage('Started.'); //> detached
      }`,
    invoke: `await Promise.race([announce(), window.showInputBox()]); //> detached`,
  },
});

routes('an event with waitUntil', {
  'lets a listener from activation hold the call, if it still listens': {
    verdict: 'can-wait',
    really: 'waits',
    top: `const willCreate = new vscode.EventEmitter<{ waitUntil(work: Thenable<unknown>): void }>();`,
    activate: `willCreate.event((event) => event.waitUntil(window.showInputBox())); //> blocks`,
    invoke: `
      const pending: Thenable<unknown>[] = [];
      willCreate.fire({ waitUntil: (work) => pending.push(work) });
      await Promise.all(pending);`,
  },
});

routes('an async generator that fails before its first value', {
  'ends the loop over it, and what follows': {
    verdict: 'never-waits',
    top: `async function* names(): AsyncGenerator<string> { throw new Error('Not supported.'); }`,
    invoke: `
      for await (const name of names()) break;
      await window.showInputBox();`,
  },
});
