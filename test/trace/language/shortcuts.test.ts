import { lines } from '../support/bulk.ts';
import { routes } from '../support/routes.ts';

const FROM_A_CONTAINER = `import { Container } from 'inversify';
  const lookUp = async <T>(): Promise<T> => new Container().get<T>('key');`;

routes('a name does not make code quiet', {
  'an awaited dispose on a service that is known by its type': {
    verdict: 'waits',
    runs: false,
    top: `${FROM_A_CONTAINER}
      interface Draft { dispose(): Promise<void> }
      class UnsavedDraft implements Draft {
        async dispose() { await window.showWarningMessage('Discard?', 'Yes'); } //> blocks
      }
      export const kinds = [UnsavedDraft];`,
    invoke: 'await (await lookUp<Draft>()).dispose();',
  },
  'a dispose that gives a promise, though its interface says that it gives nothing': {
    verdict: 'waits',
    runs: false,
    top: `${FROM_A_CONTAINER}
      interface Draft { dispose(): void }
      class UnsavedDraft implements Draft {
        async dispose() { await window.showWarningMessage('Discard?', 'Yes'); } //> blocks
      }
      export const kinds = [UnsavedDraft];`,
    invoke: 'await (await lookUp<Draft>()).dispose();',
  },
  "a method that is named like an injector's, and returns a prompt's promise": {
    verdict: 'waits',
    top: `
      const runner = {
        invokeFunction: (work: () => void) => window.showInputBox().then(work), //> blocks
      };`,
    invoke: 'await runner.invokeFunction(() => {});',
  },
  'an awaited call of lost code that is named like a subscription': {
    verdict: 'not-known',
    invoke: `
      const get = (target: any, key: PropertyKey) => (key === 'onSave' ? () => window.showSaveDialog() : target[key]);
      const store: any = new Proxy({}, { get, has: () => true });
      await store.onSave(() => {}); //> unknown-callee`,
  },
  'an awaited call of lost code that is named like a method of a set': {
    verdict: 'waits',
    runs: false,
    invoke: `
      const get = (target: any, key: PropertyKey) => (key === 'add' ? (job: any) => job() : target[key]);
      const queue: any = new Proxy({}, { get, has: () => true });
      const ask = () => window.showInputBox(); //> blocks
      await queue.add(ask); //> unknown-callee`,
  },
  "a factory's method that is named like an injector's": {
    verdict: 'waits',
    top: `
      class Server {}
      const servers = {
        createInstance: (type: new () => Server) => window.showInputBox().then(() => new type()), //> blocks
      };`,
    invoke: 'await servers.createInstance(Server);',
  },
  "an injector of the extension's own that hands out another class than it is asked for": {
    verdict: 'waits',
    top: `
      class Server { async start(): Promise<unknown> { return 1; } }
      class GuardedServer extends Server { start() { return Promise.resolve(window.showInputBox()); } } //> blocks
      const overrides = { Server: GuardedServer };
      const injector = { createInstance: (_type: typeof Server): Server => new overrides.Server() };`,
    invoke: 'await injector.createInstance(Server).start();',
  },
  'an injector that starts a prompt, which the new instance waits for': {
    verdict: 'waits',
    top: `
      class Server { constructor(readonly ready?: Thenable<unknown>) {} }
      const injector = { instantiate: (type: typeof Server) => new type(window.showInputBox()) }; //> blocks`,
    invoke: `
      const server = injector.instantiate(Server);
      await server.ready;`,
  },
  'a look-up by a key that is only named like a type': {
    verdict: 'waits',
    runs: false,
    top: `${FROM_A_CONTAINER}
      const IDialogs = 'dialogs';
      interface Source { get(key: string): { answer: unknown } }
      class Asking implements Source {
        get() { return { answer: window.showInputBox() }; } //> blocks
      }
      export const kinds = [Asking];`,
    invoke: `
      const found = (await lookUp<Source>()).get(IDialogs);
      await found.answer;`,
  },
  'a dispose that nobody awaits, on a service that is known by its type': {
    verdict: 'never-waits',
    runs: false,
    top: `${FROM_A_CONTAINER}
      interface Draft { dispose(): void }
      class UnsavedDraft implements Draft {
        dispose() { void window.showWarningMessage('Discard?', 'Yes'); } //> detached
      }
      export const kinds = [UnsavedDraft];`,
    invoke: '(await lookUp<Draft>()).dispose();',
  },
  'one that can be any of several disposables is not followed into each': {
    verdict: 'never-waits',
    runs: false,
    top: `${FROM_A_CONTAINER}
      interface Closable { close(): void | Promise<void> }
      class Draft implements Closable { close() { void window.showWarningMessage('Discard?', 'Yes'); } }
      class Log implements Closable { close() {} }
      export const kinds = [Draft, Log];`,
    invoke: '(await lookUp<Closable>()).close();',
  },
  'an untyped call of lost code that is given a value with the name of a type': {
    verdict: 'not-known',
    top: `
      const Answer = { kind: 'text' };
      type Answer = string;`,
    invoke: `
      const get = (target: any, key: PropertyKey) => (key === 'ask' ? () => window.showInputBox() : target[key]);
      const dialogs: any = new Proxy({}, { get, has: () => true });
      const answer = dialogs.ask(Answer); //> unknown-callee
      await answer;`,
  },
  'an awaited call that need give nothing, of a function that a record holds by its name': {
    verdict: 'can-wait',
    runs: false,
    top: `${FROM_A_CONTAINER}
      interface Hook { run(): void | Promise<void> }
      const ask = async () => { await window.showInputBox(); }; //> blocks
      export const hooks: Hook[] = [{ run: ask }, { run() {} }];`,
    invoke: 'await (await lookUp<Hook>()).run();',
  },
  'a decorator that waits for a helper': {
    verdict: 'waits',
    runs: false,
    top: `
      const unlock = () => window.showInputBox({ password: true }); //> blocks
      function locked(_target: object, _key: string, descriptor: PropertyDescriptor) {
        const method = descriptor.value;
        descriptor.value = function (this: object) { return unlock().then(() => method.call(this)); };
      }
      class Vault { @locked async read() {} }`,
    invoke: 'await new Vault().read();',
  },
  'a decorator that keeps the promise of a helper, which it gives the receiver': {
    verdict: 'waits',
    runs: false,
    top: `
      const unlock = (_owner: object) => window.showInputBox({ password: true }); //> blocks
      function locked(_target: object, _key: string, descriptor: PropertyDescriptor) {
        const method = descriptor.value;
        descriptor.value = async function (this: object) { const open = unlock(this); await open; return method.call(this); };
      }
      class Vault { @locked async read() {} }`,
    invoke: 'await new Vault().read();',
  },
  'a hook that a module stores as it loads': {
    verdict: 'waits',
    top: `
      const checks: (() => Thenable<unknown>)[] = [];
      const into = <T>(list: T[], item: T) => list.push(item);
      const position = into(checks, () => window.showInputBox()); //> blocks`,
    invoke: 'for (const check of checks) await check();',
  },
  'a function that is called through Reflect': {
    verdict: 'waits',
    top: 'const askFor = () => window.showInputBox(); //> blocks',
    invoke: 'await Reflect.apply(askFor, undefined, []);',
  },
  "a queue's job whose promise is kept, and awaited later": {
    verdict: 'waits',
    runs: false,
    top: `import Queue from 'some-queue';\nconst jobs = new Queue();`,
    invoke: `
      const job = jobs.add(() => window.showInputBox()); //> blocks
      await job;`,
  },
  'a package whose name holds that of a quiet one': {
    verdict: 'not-known',
    top: `import { approve } from '@acme/vscode-telemetry-consent';`,
    invoke: 'await approve(); //> ui-package',
  },
  "another extension's command that ends as a view's does": {
    verdict: 'not-known',
    invoke: "await commands.executeCommand('other.setup.open'); //> command other.setup.open; unknown-command",
  },
  'the command that VS Code adds for a contributed view': {
    verdict: 'never-waits',
    runs: false,
    manifest: { contributes: { views: { explorer: [{ id: 'sample.tree', name: 'Tree' }] } } },
    invoke: "await commands.executeCommand('sample.tree.focus'); //> command sample.tree.focus",
  },
});

routes('a count does not make code quiet', {
  'the twentieth instance of a class': {
    verdict: 'can-wait',
    runs: false,
    top: `${FROM_A_CONTAINER}
      class Step {
        constructor(private readonly work: () => Thenable<unknown>) {}
        async perform() { await this.work(); }
      }`,
    activate: `${lines(19, (index) => `new Step(async () => ${index});`)}
      new Step(() => window.showInputBox()); //> blocks`,
    invoke: 'await (await lookUp<Step>()).perform();',
  },
  'the twentieth instance, which differs only deep inside its fields': {
    verdict: 'can-wait',
    runs: false,
    top: `${FROM_A_CONTAINER}
      class Step {
        constructor(private readonly plan: { a: { b: { c: { d: { asks: boolean } } } } }) {}
        async perform() { if (this.plan.a.b.c.d.asks) await window.showInputBox(); } //> blocks
      }`,
    activate: lines(20, (index) => `new Step({ a: { b: { c: { d: { asks: ${index === 19} } } } } });`),
    invoke: 'await (await lookUp<Step>()).perform();',
  },
  'the one of thirty implementers that gives a promise, where the interface gives nothing': {
    verdict: 'can-wait',
    runs: false,
    top: `${FROM_A_CONTAINER}
      interface Part { close(): void }
      ${lines(29, (index) => `export class Part${index} implements Part { close() {} }`)}
      class Draft implements Part {
        async close() { await window.showWarningMessage('Discard?', 'Yes'); } //> blocks
      }
      export const kinds = [Draft];`,
    invoke: 'await (await lookUp<Part>()).close();',
  },
  'a large function that hands its argument to one that changes it': {
    verdict: 'waits',
    top: `
      const turnOn = (settings: object) => Object.assign(settings, { confirm: true });
      function applyDefaults(settings: object) {
        ${lines(200, (index) => `const part${index} = Date.now() * ${index};`)}
        turnOn(settings);
      }`,
    invoke: `const settings = { confirm: false };
      applyDefaults(settings);
      if (settings.confirm) await window.showInputBox(); //> blocks`,
  },
  'the fifth call of a large function that changes its argument': {
    verdict: 'waits',
    top: `
      function applyDefaults(settings: object, level: number) {
        ${lines(200, (index) => `const part${index} = level * ${index};`)}
        Object.assign(settings, { confirm: true });
      }`,
    invoke: `${lines(4, (index) => `applyDefaults({}, ${index});`)}
      const settings = { confirm: false };
      applyDefaults(settings, 5);
      if (settings.confirm) await window.showInputBox(); //> blocks`,
  },
});

routes('a proxy', {
  'that passes reads through is its target': {
    verdict: 'waits',
    top: 'const actions = { ask: () => window.showInputBox() }; //> blocks',
    invoke: `
      const watched = new Proxy(actions, { get: (target: any, key) => target[key] });
      for (const action of Object.values<any>(watched)) await action();`,
  },
  'that answers for some keys itself is followed into its trap': {
    verdict: 'waits',
    invoke: `
      const get = (target: any, key: PropertyKey) => (key === 'save' ? () => window.showSaveDialog() : target[key]); //> blocks
      const store: any = new Proxy({ load() {} }, { get });
      store.load();
      await store.save();`,
  },
  'that binds the methods of its target runs only the one that is called': {
    verdict: 'never-waits',
    invoke: `
      const get = (target: any, key: PropertyKey) => target[key].bind(target);
      await new Proxy({ load() {}, save: () => window.showSaveDialog() }, { get }).load();`,
  },
  'passes a write on to its target': {
    verdict: 'waits',
    invoke: `
      const raw = { asks: false };
      new Proxy(raw, { get: (target: any, key) => target[key] ?? null }).asks = true;
      if (raw.asks) await window.showInputBox(); //> blocks`,
  },
  'that supplies `then` is awaited through it': {
    verdict: 'waits',
    invoke: `await new Proxy({}, { get: (_, key) => (...args: any[]) => (window.showInputBox() as any)[key](...args) }); //> blocks`,
  },
  'that a command assigns into can hold anything': {
    verdict: 'can-wait',
    runs: false,
    top: 'const settings: any = new Proxy({ asks: 0 }, { get: (target: any, key) => target[key] ?? 0 });',
    activate: `commands.registerCommand('sample.set', (given) => Object.assign(settings, given));`,
    invoke: 'if (settings.asks) await window.showInputBox(); //> blocks',
  },
  'that has another trap too is not known': {
    verdict: 'not-known',
    invoke: `
      const get = (target: any, key: PropertyKey) => (key === 'save' ? () => window.showSaveDialog() : target[key]);
      const store: any = new Proxy({}, { get, has: () => true });
      await store.save(); //> unknown-callee`,
  },
});

routes('a guard holds in the callee', {
  'a list that was rejected when empty, and is then copied': {
    verdict: 'never-waits',
    top: `
      async function install(given?: string[]) {
        const names = [...(given ?? [])];
        if (names.length === 0) await window.showInputBox();
      }`,
    invoke: `
      if (!options.input.items || options.input.items.length === 0) throw new Error('No items');
      await install(options.input.items);`,
  },
});
