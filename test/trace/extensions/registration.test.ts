import { registrations } from '../support/registrations.ts';

registrations('direct', {
  'with literals': {
    entry: `context.subscriptions.push(vscode.lm.registerTool('asks', new AsksTool()), vscode.lm.registerTool('quiet', new QuietTool()));`,
  },
  'with names from an enum and a record': {
    entry: `
      enum Names { Asks = 'asks' }
      const MORE = { tools: { quiet: 'quiet' } } as const;
      export function activate() {
        vscode.lm.registerTool(Names.Asks, new AsksTool());
        vscode.lm.registerTool(MORE.tools.quiet, new QuietTool());
      }`,
  },
  'with names that are put together': {
    entry: `
      const nameOf = (...parts: string[]) => parts.join('').toLowerCase();
      vscode.lm.registerTool(nameOf('As', 'Ks'), new AsksTool());
      vscode.lm.registerTool(\`\${'x_qui'.replace(/^x_/, '')}et\`, new QuietTool());`,
  },
  'with names read from the manifest': {
    entry: `
      const [first, second] = context.extension.packageJSON.contributes.languageModelTools;
      vscode.lm.registerTool(first.name, new AsksTool());
      vscode.lm.registerTool(second.name, new QuietTool());`,
  },
  'behind checks that the API exists': {
    entry: `
      const api = (vscode as any).lm;
      if (!('lm' in vscode) || typeof api?.registerTool !== 'function') return;
      try {
        api.registerTool('asks', new AsksTool());
        api?.registerTool?.('quiet', new QuietTool());
      } catch {}`,
  },
  'behind a setting': {
    entry: `
      if (!vscode.workspace.getConfiguration('sample').get('tools.enabled')) return;
      vscode.lm.registerTool('asks', new AsksTool());
      vscode.lm.registerTool('quiet', new QuietTool());`,
  },
  'after a timer and a promise that activation does not await': {
    entry: `
      setTimeout(() => vscode.lm.registerTool('asks', new AsksTool()), 100);
      void vscode.workspace.findFiles('*.json').then(() => vscode.lm.registerTool('quiet', new QuietTool()));`,
  },
  'only in an event listener, and only in a command': {
    entry: `
      vscode.workspace.onDidGrantWorkspaceTrust(() => vscode.lm.registerTool('asks', new AsksTool()));
      vscode.commands.registerCommand('sample.enable', () => vscode.lm.registerTool('quiet', new QuietTool()));`,
  },
  'from modules that are loaded on demand': {
    entry: `
      const { AsksTool } = await import('./asks');
      vscode.lm.registerTool('asks', new AsksTool());
      import('./quiet.js').then((module) => vscode.lm.registerTool('quiet', new module.QuietTool()));`,
  },
  'as object literals': {
    entry: `
      import asks from './asks';
      import quiet from './quiet';
      export const activate = () => [vscode.lm.registerTool('asks', asks), vscode.lm.registerTool('quiet', quiet)];`,
    tool: `export default { invoke: async () => { WORK } } satisfies vscode.LanguageModelTool<object>;`,
  },
  'as whole modules': {
    entry: `
      import * as asks from './asks';
      import * as quiet from './quiet';
      export function activate() {
        for (const tool of [asks, quiet]) vscode.lm.registerTool(tool.name, tool);
      }`,
    tool: `
      export const name = 'NAME';
      export async function invoke() { WORK }`,
  },
  "in the tool's own constructor": {
    entry: `context.subscriptions.push(new AsksTool(), new QuietTool());`,
    tool: `
      export class CLASS {
        private readonly registration = vscode.lm.registerTool('NAME', this);
        async invoke() { WORK }
        dispose() { this.registration.dispose(); }
      }`,
  },
  'in a callback given to a package': {
    entry: `
      import { withTelemetry } from 'telemetry-kit';
      export const activate = withTelemetry('start', async () => {
        vscode.lm.registerTool('asks', new AsksTool());
        vscode.lm.registerTool('quiet', new QuietTool());
      });`,
  },
});

registrations('in loops', {
  'over instances': {
    entry: `for (const tool of [new AsksTool(), new QuietTool()]) vscode.lm.registerTool(tool.name, tool);`,
  },
  'over classes': {
    entry: `context.subscriptions.push(...[AsksTool, QuietTool].map((Tool) => vscode.lm.registerTool(Tool.toolName, new Tool())));`,
  },
  'over pairs, by index': {
    entry: `
      const pairs: [string, any][] = [['asks', new AsksTool()], ['quiet', new QuietTool()]];
      for (let index = 0; index < pairs.length; index++) vscode.lm.registerTool(...pairs[index]);`,
  },
  'over the entries of a record': {
    entry: `Object.entries({ asks: AsksTool, quiet: QuietTool }).forEach(([name, Tool]) => vscode.lm.registerTool(name, new Tool()));`,
  },
  'over the keys of a record': {
    entry: `
      const tools: Record<string, any> = { asks: new AsksTool(), quiet: new QuietTool() };
      for (const name in tools) vscode.lm.registerTool(name, tools[name]);`,
  },
  'over a map': {
    entry: `new Map([new AsksTool(), new QuietTool()].map((tool) => [tool.name, tool])).forEach((tool, name) => vscode.lm.registerTool(name, tool));`,
  },
  'over the values of an enum, with a switch': {
    entry: `
      enum Name { Asks = 'asks', Quiet = 'quiet' }
      function create(name: Name) {
        switch (name) {
          case Name.Asks: return new AsksTool();
          case Name.Quiet: return new QuietTool();
        }
      }
      export function activate() {
        for (const name of Object.values(Name)) vscode.lm.registerTool(name, create(name));
      }`,
  },
  'over the exports of a module': {
    files: {
      'src/tools.ts': `
        export * from './asks';
        export { QuietTool } from './quiet';`,
    },
    entry: `
      import * as tools from './tools';
      export function activate() {
        for (const Tool of Object.values(tools)) vscode.lm.registerTool(Tool.toolName, new Tool());
      }`,
  },
  'over groups that are flattened and filtered': {
    entry: `
      const groups = [{ tools: [new AsksTool()] }, { tools: [new QuietTool()] }];
      const disabled = vscode.workspace.getConfiguration('sample').get<string[]>('disabled', []);
      groups
        .flatMap(({ tools }) => tools)
        .filter(({ name }) => !disabled.includes(name))
        .forEach((tool) => vscode.lm.registerTool(tool.name, tool));`,
  },
  'over a generator': {
    entry: `
      function* all() {
        yield new AsksTool();
        yield* [new QuietTool()];
      }
      for (const tool of all()) vscode.lm.registerTool(tool.name, tool);`,
  },
  "over the manifest's entries": {
    entry: `
      const tools: Record<string, any> = { asks: new AsksTool(), quiet: new QuietTool() };
      for (const { name } of context.extension.packageJSON.contributes.languageModelTools) vscode.lm.registerTool(name, tools[name]);`,
  },
});

registrations('through wrappers and adapters', {
  'a function that registers': {
    entry: `
      const add = (name: string, tool: vscode.LanguageModelTool<object>) => context.subscriptions.push(vscode.lm.registerTool(name, tool));
      add('asks', new AsksTool());
      add('quiet', new QuietTool());`,
  },
  'a literal around the tool': {
    entry: `
      const measured = (tool: any) => ({
        prepareInvocation: tool.prepareInvocation?.bind(tool),
        async invoke(...args: unknown[]) {
          const start = Date.now();
          try { return await tool.invoke(...args); } finally { console.log(Date.now() - start); }
        },
      });
      vscode.lm.registerTool('asks', measured(new AsksTool()));
      vscode.lm.registerTool('quiet', measured(new QuietTool()));`,
  },
  'an adapter class around another interface': {
    entry: `
      interface Action { id: string; execute(input: unknown): Promise<vscode.LanguageModelToolResult> }
      class Adapter implements vscode.LanguageModelTool<unknown> {
        constructor(private readonly action: Action) {}
        invoke(options: vscode.LanguageModelToolInvocationOptions<unknown>) { return this.action.execute(options.input); }
      }
      export function activate() {
        for (const action of [new AsksTool(), new QuietTool()]) vscode.lm.registerTool(action.id, new Adapter(action));
      }`,
    tool: `
      export class CLASS {
        get id() { return 'NAME'; }
        async execute() { WORK }
      }`,
  },
  'one dispatcher for all names': {
    entry: `
      const tools = new Map<string, any>([['asks', new AsksTool()], ['quiet', new QuietTool()]]);
      const dispatch = (name: string, input: unknown) => tools.get(name).invoke(input);
      for (const name of tools.keys()) vscode.lm.registerTool(name, { invoke: ({ input }) => dispatch(name, input) });`,
  },
  'a tool that is loaded on its first call': {
    entry: `
      const lazy = (load: () => Promise<any>) => ({ invoke: async (...args: unknown[]) => (await load()).invoke(...args) });
      vscode.lm.registerTool('asks', lazy(async () => new (await import('./asks')).AsksTool()));
      vscode.lm.registerTool('quiet', lazy(async () => new (await import('./quiet')).QuietTool()));`,
  },
  'a method that is replaced in place': {
    entry: `
      for (const tool of [new AsksTool(), new QuietTool()]) {
        const original = tool.invoke.bind(tool);
        tool.invoke = async () => await original();
        vscode.lm.registerTool(tool.name, tool);
      }`,
  },
});

registrations('through objects that stand for the tools', {
  'a proxy': {
    entry: `
      const watched = (tool: any) => new Proxy(tool, { get: (target, key) => Reflect.get(target, key) });
      vscode.lm.registerTool('asks', watched(new AsksTool()));
      vscode.lm.registerTool('quiet', watched(new QuietTool()));`,
  },
  'a proxy that wraps each method': {
    entry: `
      const logged = (tool: any) =>
        new Proxy(tool, {
          get(target, key) {
            const member = target[key];
            return typeof member === 'function' ? (...args: any[]) => { console.log(key); return member.apply(target, args); } : member;
          },
        });
      vscode.lm.registerTool('asks', logged(new AsksTool()));
      vscode.lm.registerTool('quiet', logged(new QuietTool()));`,
  },
  'every binding of a key in an Inversify container': {
    files: {
      'src/types.ts': `export interface ITool extends vscode.LanguageModelTool<object> { name: string }`,
    },
    entry: `
      import { Container } from 'inversify';
      import type { ITool } from './types';
      export function activate() {
        const container = new Container();
        container.bind<ITool>('tool').to(AsksTool);
        container.bind<ITool>('tool').to(QuietTool);
        for (const tool of container.getAll<ITool>('tool')) vscode.lm.registerTool(tool.name, tool);
      }`,
    tool: `
      import type { ITool } from './types';
      export class CLASS implements ITool {
        readonly name = 'NAME';
        async invoke() { WORK }
      }`,
  },
});
