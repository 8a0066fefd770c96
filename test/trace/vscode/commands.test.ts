import { routes } from '../support/routes.ts';

routes('commands', {
  'to a handler, with its arguments': {
    verdict: 'never-waits',
    activate: `commands.registerCommand('sample.create', async (given?: { quick: boolean }) => given?.quick || window.showInputBox());`,
    invoke: `await commands.executeCommand('sample.create', { quick: true }); //> command sample.create`,
  },
  'not awaited': {
    verdict: 'never-waits',
    activate: `commands.registerCommand('sample.create', () => window.showInputBox()); //> detached`,
    invoke: `void commands.executeCommand('sample.create'); //> command sample.create detached`,
  },
  'a handler that drops its promise': {
    verdict: 'never-waits',
    activate: `
      commands.registerCommand('sample.create', () => {
        window.showInputBox(); //> detached
      });`,
    invoke: `await commands.executeCommand('sample.create'); //> command sample.create`,
  },
  'by a constant, through a manager, to a bound method': {
    verdict: 'waits',
    top: `
      namespace Ids { export const Select = 'sample.select'; export const Other = 'sample.other'; }
      class Manager {
        register(id: string, handler: (...args: any[]) => unknown, self?: unknown) { commands.registerCommand(id, handler, self); }
        run(id: string, ...rest: unknown[]) { return commands.executeCommand(id, ...rest); }
      }
      class Selector {
        constructor(manager: Manager) {
          manager.register(Ids.Select, this.select.bind(this));
          manager.register(Ids.Other, this.other, this);
        }
        select() {
          return window.showQuickPick(['a']); //> blocks
        }
        other() { return window.showInputBox(); }
      }`,
    activate: `
      const manager = new Manager();
      new Selector(manager);`,
    invoke: `await manager.run(Ids.Select); //> command sample.select`,
  },
  'registered in a loop, under computed ids': {
    verdict: 'waits',
    top: `
      const handlers = {
        ask: () => window.showInputBox(), //> blocks
        pick: () => window.showQuickPick(['a']),
      };`,
    activate: `for (const [name, handler] of Object.entries(handlers)) commands.registerCommand(\`sample.\${name}\`, handler);`,
    invoke: `await commands.executeCommand('sample.ask'); //> command sample.ask`,
  },
  'a handler with a this argument': {
    verdict: 'waits',
    top: `
      class Selector {
        interactive = true;
        select() {
          return this.interactive && window.showQuickPick(['a']); //> blocks
        }
      }`,
    activate: `
      const selector = new Selector();
      commands.registerCommand('sample.select', selector.select, selector);`,
    invoke: `await commands.executeCommand('sample.select'); //> command sample.select`,
  },
  'the result of a handler': {
    verdict: 'never-waits',
    activate: `commands.registerCommand('sample.isReady', () => true);`,
    invoke: `
      const isReady = await commands.executeCommand('sample.isReady'); //> command sample.isReady
      if (!isReady) await window.showInputBox();`,
  },
  'of another extension': {
    verdict: 'waits',
    other: `
      export function activate() {
        commands.registerCommand('other.create', () => window.showInputBox()); //> blocks
      }`,
    invoke: `await commands.executeCommand('other.create'); //> command other.create`,
  },
  'of VS Code, and quiet': {
    verdict: 'never-waits',
    runs: false,
    invoke: `
      await commands.executeCommand('setContext', 'sample.busy', true); //> command setContext
      await commands.executeCommand('vscode.executeDocumentSymbolProvider'); //> command vscode.executeDocumentSymbolProvider`,
  },
});

routes('nested tools', {
  'by a static name, with its input': {
    verdict: 'waits',
    tools: ['inner'],
    top: `
      class Inner implements vscode.LanguageModelTool<Input> {
        static readonly toolName = 'inner';
        async invoke({ input }: vscode.LanguageModelToolInvocationOptions<Input>) {
          if (input.name) await window.showQuickPick(['a']);
          if (input.flag) await window.showInputBox(); //> blocks
          return new vscode.LanguageModelToolResult([]);
        }
      }`,
    activate: `lm.registerTool(Inner.toolName, new Inner());`,
    invoke: `await lm.invokeTool(Inner.toolName, { ...options, input: { flag: true } }, token); //> tool inner`,
  },
  "a prompt in the inner tool's prepareInvocation": {
    verdict: 'waits',
    tools: ['inner'],
    activate: `
      lm.registerTool('inner', {
        async prepareInvocation() {
          await window.showInputBox(); //> blocks
          return {};
        },
        invoke: () => new vscode.LanguageModelToolResult([]),
      });`,
    invoke: `await lm.invokeTool('inner', options, token); //> tool inner`,
  },
});

routes('the exports of another extension', {
  'cast to a copy of their interface': {
    verdict: 'waits',
    top: `interface OtherApi { create(quick: boolean): Promise<void> }`,
    other: `
      class Api {
        async create(quick: boolean) {
          if (quick) await window.showInputBox(); //> blocks
          else await window.showQuickPick(['a']);
        }
      }
      export const activate = async () => new Api();`,
    invoke: `
      const api = (await extensions.getExtension('acme.other')?.activate()) as OtherApi;
      await api.create(true);`,
  },
  'supplied through a deferred, and kept in a variable': {
    verdict: 'waits',
    top: `
      interface OtherApi { create(): Promise<void> }
      let cached: OtherApi | undefined;
      async function getApi() {
        if (cached) return cached;
        const extension = extensions.getExtension<OtherApi>('acme.other');
        if (!extension) throw new Error('Not installed.');
        if (!extension.isActive) await extension.activate();
        cached = extension.exports;
        return cached;
      }`,
    other: `
      let supply: (api: object) => void;
      const api = new Promise<object>((resolve) => { supply = resolve; });
      export async function activate() {
        supply({ create: () => window.showInputBox() }); //> blocks
        return await api;
      }`,
    invoke: `await (await getApi()).create();`,
  },
  'behind a versioned getter': {
    verdict: 'never-waits',
    other: `
      export const activate = () => ({
        getAPI: (version: number) => ({ list: async () => [version], create: () => window.showInputBox() }),
      });`,
    invoke: `await extensions.getExtension('acme.other')?.exports.getAPI(1).list();`,
  },
});
