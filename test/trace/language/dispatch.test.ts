import { routes } from '../support/routes.ts';

routes('classes', {
  'an inherited method calls the override of this class only': {
    verdict: 'never-waits',
    top: `
      abstract class Action {
        run() { return this.perform(); }
        protected abstract perform(): Promise<unknown>;
      }
      class Guided extends Action { protected async perform() { return window.showInputBox(); } }
      class Quick extends Action { protected async perform() {} }`,
    activate: `commands.registerCommand('sample.guided', () => new Guided().run());`,
    invoke: `await new Quick().run();`,
  },
  'super, through two levels': {
    verdict: 'waits',
    top: `
      class Base {
        async run() {
          await window.showInputBox(); //> blocks
        }
      }
      class Middle extends Base {}
      class Leaf extends Middle { async run() { await super.run(); } }`,
    invoke: `await new Leaf().run();`,
  },
  'a field that a subclass overrides': {
    verdict: 'never-waits',
    top: `
      class Base {
        protected interactive = true;
        async run() { if (this.interactive) await window.showInputBox(); }
      }
      class Headless extends Base { protected interactive = false; }`,
    invoke: `await new Headless().run();`,
  },
  'two instances with their own fields': {
    verdict: 'never-waits',
    top: `
      class Installer {
        constructor(private readonly interactive: boolean) {}
        async run() { if (this.interactive) await window.showInputBox(); }
      }
      const [guided, quiet] = [new Installer(true), new Installer(false)];`,
    invoke: `await quiet.run();`,
  },
  'private names, arrow fields, getters and statics': {
    verdict: 'waits',
    top: `
      class Dialogs {
        static #instance?: Dialogs;
        static get current() { return (this.#instance ??= new Dialogs()); }
        readonly ask = () => this.#show();
        #show() {
          return window.showInputBox(); //> blocks
        }
      }`,
    invoke: `
      const { ask } = Dialogs.current;
      await ask();`,
  },
  'a mixin': {
    verdict: 'waits',
    top: `
      const Confirming = <T extends new (...args: any[]) => object>(Base: T) =>
        class extends Base {
          confirm() {
            return window.showInputBox(); //> blocks
          }
        };
      class Installer extends Confirming(class {}) {}`,
    invoke: `await new Installer().confirm();`,
  },
  'a constructor function with a prototype': {
    verdict: 'waits',
    top: `
      function Dialogs(this: any) { this.enabled = true; }
      Dialogs.prototype.ask = function () {
        return this.enabled && window.showInputBox(); //> blocks
      };`,
    invoke: `await new (Dialogs as any)().ask();`,
  },
  'a pass-through decorator': {
    verdict: 'waits',
    top: `
      function timed(_target: object, _key: string, descriptor: PropertyDescriptor) {
        const original = descriptor.value;
        descriptor.value = function (...args: unknown[]) { return original.apply(this, args); };
      }
      class Installer {
        @timed
        async run() {
          await window.showInputBox(); //> blocks
        }
      }`,
    invoke: `await new Installer().run();`,
  },
  'a decorator that asks first': {
    verdict: 'waits',
    top: `
      function confirmed(_target: object, _key: string, descriptor: PropertyDescriptor) {
        const original = descriptor.value;
        descriptor.value = async function (...args: unknown[]) {
          await window.showWarningMessage('Go on?', { modal: true }); //> blocks
          return original.apply(this, args);
        };
      }
      class Installer {
        @confirmed
        async run() {}
      }`,
    invoke: `await new Installer().run();`,
  },
});

routes('registries', {
  'instances, found by a constant field': {
    verdict: 'never-waits',
    top: `
      interface Provider { id: string; create(): Promise<unknown> }
      class Guided implements Provider { id = 'guided'; async create() { return window.showInputBox(); } }
      class Quick implements Provider { id = 'quick'; async create() {} }
      const providers: Provider[] = [];`,
    activate: `providers.push(new Guided(), new Quick());`,
    invoke: `await providers.find(({ id }) => id === 'quick')?.create();`,
  },
  'instances and literals, found by an input': {
    verdict: 'can-wait',
    top: `
      interface Provider { id: string; create(): Promise<unknown> }
      class Quick implements Provider { id = 'b'; async create() {} }
      const providers = new Map<string, Provider>();
      const register = (provider: Provider) => providers.set(provider.id, provider);`,
    activate: `
      register(new Quick());
      register({ id: 'a', create: async () => window.showInputBox() }); //> blocks`,
    invoke: `await providers.get(options.input.name ?? 'b')?.create();`,
  },
  'a wrapper class around an optional method': {
    verdict: 'never-waits',
    top: `
      interface Backend { list(): Promise<unknown>; create?(): Promise<unknown> }
      class Guarded {
        constructor(private readonly inner: Backend) {}
        create() { return this.inner.create ? this.inner.create() : Promise.resolve(); }
      }
      const system = new Guarded({ list: async () => [] });
      const custom = new Guarded({ list: async () => [], create: async () => window.showInputBox() });`,
    invoke: `await system.create();`,
  },
  'a record of handlers, by an input': {
    verdict: 'can-wait',
    top: `
      const handlers: Record<string, () => Promise<unknown>> = {
        a: async () => window.showInputBox(), //> blocks
        b: async () => undefined,
      };`,
    invoke: `await handlers[options.input.name ?? 'b']();`,
  },
  'every entry of a record': {
    verdict: 'waits',
    top: `
      const checks = {
        disk: async () => undefined,
        login: async () => window.showInputBox(), //> blocks
      };`,
    invoke: `for (const [, check] of Object.entries(checks)) await check();`,
  },
  'a set of hooks': {
    verdict: 'waits',
    top: `const hooks = new Set<() => unknown>();`,
    activate: `hooks.add(() => window.showInputBox()); //> blocks`,
    invoke: `await Promise.all([...hooks].map((hook) => hook()));`,
  },
  'a chain of middleware': {
    verdict: 'waits',
    top: `
      type Middleware = (next: () => Promise<void>) => Promise<void>;
      const pass: Middleware = (next) => next();
      const confirm: Middleware = async (next) => {
        if (await window.showInputBox()) await next(); //> blocks
      };
      const run = ([first, ...rest]: Middleware[]): Promise<void> => (first ? first(() => run(rest)) : Promise.resolve());`,
    invoke: `await run([pass, confirm, pass]);`,
  },
  'an object-literal API given to a constructor': {
    verdict: 'waits',
    top: `
      class Client {
        constructor(private readonly api: { choose(): Thenable<unknown>; list(): string[] }) {}
        run() { return this.api.choose(); }
      }`,
    activate: `
      const client = new Client({
        list: () => [],
        choose: () => window.showQuickPick(['a']), //> blocks
      });`,
    invoke: `await client.run();`,
  },
});

routes('wizards', {
  'steps as linked closures': {
    verdict: 'can-wait',
    top: `
      class Node {
        next?: Node;
        constructor(readonly step: () => Promise<boolean>) {}
        static async run(first: Node) {
          let node: Node | undefined = first;
          while (node) node = (await node.step()) ? node.next : undefined;
        }
      }`,
    invoke: `
      const folder = new Node(async () => options.input.flag === true);
      const name = new Node(async () => Boolean(await window.showInputBox())); //> blocks
      folder.next = name;
      await Node.run(folder);`,
  },
  'steps that return the next step': {
    verdict: 'waits',
    top: `
      type Step = (state: { name?: string }) => Promise<Step | undefined>;
      const pickKind: Step = async () => ((await window.showQuickPick(['a'])) ? askName : undefined); //> blocks
      const askName: Step = async (state) => {
        state.name = await window.showInputBox(); //> blocks
        return undefined;
      };
      const unused: Step = async () => void (await window.showOpenDialog());
      async function run(first: Step) {
        for (let step: Step | undefined = first; step; ) step = await step({});
      }`,
    invoke: `await run(pickKind);`,
  },
  'one runner, nested three deep': {
    verdict: 'waits',
    top: `
      async function run(...steps: (() => Thenable<unknown>)[]) {
        for (const step of steps) await step();
      }`,
    invoke: `await run(() => run(() => run(() => window.showInputBox()))); //> blocks`,
  },
});

routes('modules', {
  're-exports, aliases and a default export': {
    verdict: 'waits',
    files: {
      'src/ui/index.ts': `export * from './all';`,
      'src/ui/all.ts': `export * as dialogs from './named';`,
      'src/ui/named.ts': `export { default as ask } from './ask';`,
      'src/ui/ask.ts': `
        import { window as ui } from 'vscode';
        export default () => ui.showInputBox(); //> blocks`,
    },
    top: `import { dialogs } from './ui';`,
    invoke: `await dialogs.ask();`,
  },
  'a module that is loaded on demand': {
    verdict: 'waits',
    files: {
      'src/wizard.ts': `
        const { window } = require('vscode');
        export const start = () => window.showInputBox(); //> blocks`,
    },
    invoke: `
      const { start } = await import('./wizard');
      await start();`,
  },
  'modules that import each other': {
    verdict: 'waits',
    files: {
      'src/first.ts': `
        import { second } from './second';
        export const ASK = true;
        export const first = () => second();`,
      'src/second.ts': `
        import * as vscode from 'vscode';
        import { ASK } from './first';
        export const second = () => ASK && vscode.window.showInputBox(); //> blocks`,
    },
    top: `import { first } from './first';`,
    invoke: `await first();`,
  },
  'the API under another name': {
    verdict: 'waits',
    top: `
      const ui = { ask: window.showInputBox.bind(window) };
      const { showQuickPick } = window;`,
    invoke: `
      await ui.ask(); //> blocks
      await showQuickPick(['a']); //> blocks
      await window[options.input.flag ? 'showOpenDialog' : 'showSaveDialog'](); //> blocks; blocks`,
  },
  "the extension's own function with the name of a prompt": {
    verdict: 'never-waits',
    top: `const fake = { window: { showInputBox: async () => 'a' } };`,
    invoke: `
      const { window } = fake;
      await window.showInputBox();`,
  },
});

routes("a prompt is placed at the feature's own call", {
  'outside a wrapper, once for each caller': {
    verdict: 'waits',
    top: `const ask = (title: string) => window.showInputBox({ title });`,
    invoke: `
      await ask('Name'); //> blocks
      void ask('Nickname'); //> detached`,
  },
  'outside two wrappers around a picker': {
    verdict: 'waits',
    top: `
      function pick(items: vscode.QuickPickItem[]) {
        const picker = window.createQuickPick();
        const done = createDeferred<unknown>();
        picker.items = items;
        picker.onDidAccept(() => done.resolve(picker.selectedItems[0]));
        picker.onDidHide(() => done.resolve(undefined));
        picker.show();
        return done.promise;
      }
      class Shell { choose(items: vscode.QuickPickItem[]) { return pick(items); } }`,
    invoke: `await new Shell().choose([{ label: 'a' }]); //> blocks`,
  },
  'inside a function that has its own wording': {
    verdict: 'waits',
    top: `
      async function confirmRemoval(name?: string) {
        await window.showWarningMessage(\`Remove \${name}?\`, { modal: true }, 'Remove'); //> blocks
      }`,
    invoke: `await confirmRemoval(options.input.name);`,
  },
  "on the line of the callee's name": {
    verdict: 'waits',
    invoke: `
      await vscode.window
        .showQuickPick( //> blocks
          ['a'],
        );`,
  },
});

routes('a message with fixed buttons', {
  'is placed at each caller that supplies its text': {
    verdict: 'waits',
    top: `const confirm = async (question: string) => (await window.showWarningMessage(question, { modal: true }, 'Yes')) === 'Yes';`,
    invoke: `
      await confirm('Replace the database?'); //> blocks
      await confirm('Remove its backups?'); //> blocks`,
  },
});

routes(
  'a text that came out of lost code',
  {
    'is not the callback that the code was given': {
      verdict: 'never-waits',
      top: `import { dirname } from 'node:path';
      const lost: any = new Proxy({}, { has: () => true });`,
      invoke: `
      const file: string = lost.pick(() => true); //> unknown-callee detached
      dirname(file);`,
    },
  },
  { runs: false },
);
