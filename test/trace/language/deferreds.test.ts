import { routes } from '../support/routes.ts';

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
    verdict: 'waits',
    runs: false,
    top: `let proceed: (() => void) | undefined;`,
    activate: `commands.registerCommand('sample.proceed', () => proceed?.());`,
    invoke: `await new Promise<void>((resolve) => { proceed = resolve; }); //> blocks`,
  },
});

routes('work that other code finishes', {
  'a queue that settles its callers, and may hold earlier jobs': {
    verdict: 'can-wait',
    really: 'waits',
    top: `
      const jobs: { work(): Thenable<unknown>; resolve(value: unknown): void }[] = [];
      async function drain() {
        for (let job = jobs.shift(); job; job = jobs.shift()) job.resolve(await job.work()); //> unknown-callee detached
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
            this.waiting.shift()?.(); //> unknown-callee detached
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

routes(
  'a promise that nothing settles is marked once',
  {
    'where it is awaited twice': {
      verdict: 'not-known',
      invoke: `
      const open = createDeferred();
      await open.promise; //> unsettled-promise
      await open.promise;`,
    },
    'where it is awaited beside what follows from it': {
      verdict: 'not-known',
      top: 'const open = createDeferred();',
      invoke: `
      await Promise.all([
        open.promise.then(() => 1), //> unsettled-promise
        open.promise,
      ]);`,
    },
  },
  { runs: false },
);
