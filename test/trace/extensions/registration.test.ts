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

registrations('through registries and factories', {
  'a registry that is filled, and then registered': {
    entry: `
      class Registry {
        private readonly tools = new Map<string, any>();
        add(tool: { name: string }) { this.tools.set(tool.name, tool); return this; }
        registerAll() { return Array.from(this.tools, ([name, tool]) => vscode.lm.registerTool(name, tool)); }
      }
      new Registry().add(new AsksTool()).add(new QuietTool()).registerAll();`,
  },
  'a registry that modules fill as they load': {
    files: {
      'src/registry.ts': `
        export const Registry = new (class {
          private readonly classes: any[] = [];
          add(type: unknown) { this.classes.push(type); }
          all(): readonly any[] { return this.classes; }
        })();`,
    },
    entry: `
      import './asks';
      import './quiet';
      import { Registry } from './registry';
      export function activate() {
        for (const Tool of Registry.all()) vscode.lm.registerTool(Tool.toolName, new Tool());
      }`,
    tool: `
      import { Registry } from './registry';
      class CLASS {
        static toolName = 'NAME';
        async invoke() { WORK }
      }
      Registry.add(CLASS);`,
  },
  'a factory function for each tool': {
    entry: `
      import { create as asks } from './asks';
      import { create as quiet } from './quiet';
      export function activate(context: vscode.ExtensionContext) {
        for (const [name, create] of Object.entries({ asks, quiet })) vscode.lm.registerTool(name, create(context));
      }`,
    tool: `export const create = (_context: unknown): vscode.LanguageModelTool<object> => ({ async invoke() { WORK } });`,
  },
  'definitions with a handler, and one factory': {
    files: {
      'src/define.ts': `
        export const defineTool = <T>(definition: T) => ({ readOnly: false, ...definition });
        export const toTool = ({ handler }: any) => ({ invoke: async ({ input }: any) => handler(input) });`,
    },
    entry: `
      import { definition as asks } from './asks';
      import { definition as quiet } from './quiet';
      import { toTool } from './define';
      export function activate() {
        for (const definition of [asks, quiet]) vscode.lm.registerTool(definition.name, toTool(definition));
      }`,
    tool: `
      import { defineTool } from './define';
      export const definition = defineTool({ name: 'NAME', handler: async () => { WORK } });`,
  },
  'a builder': {
    files: {
      'src/builder.ts': `
        export const built: Builder[] = [];
        export class Builder {
          name = '';
          run: any;
          named(name: string) { this.name = name; return this; }
          runs(run: unknown) { this.run = run; return this; }
          build() { built.push(this); }
        }`,
    },
    entry: `
      import './asks';
      import './quiet';
      import { built } from './builder';
      export const activate = () => built.map(({ name, run }) => vscode.lm.registerTool(name, { invoke: run }));`,
    tool: `
      import { Builder } from './builder';
      new Builder().named('NAME').runs(async () => { WORK }).build();`,
  },
  'instances from an Inversify container': {
    entry: `
      import { Container } from 'inversify';
      export function activate() {
        const container = new Container();
        container.bind(AsksTool).toSelf();
        container.bind(QuietTool).toSelf();
        for (const Tool of [AsksTool, QuietTool]) vscode.lm.registerTool(Tool.toolName, container.get(Tool));
      }`,
  },
});

registrations('through decorators and base classes', {
  'a class decorator that takes the name': {
    files: {
      'src/decorator.ts': `
        export const declared: { name: string; type: any }[] = [];
        export const tool = (name: string): ClassDecorator => (type) => { declared.push({ name, type }); };`,
    },
    entry: `
      import './asks';
      import './quiet';
      import { declared } from './decorator';
      export function activate() {
        for (const { name, type } of declared) vscode.lm.registerTool(name, new type());
      }`,
    tool: `
      import { tool } from './decorator';
      @tool('NAME')
      export class CLASS { async invoke() { WORK } }`,
  },
  'a class decorator that sets a static': {
    files: {
      'src/decorator.ts': `export const tool = (meta: { name: string }) => (type: any) => { type.meta = meta; return type; };`,
    },
    entry: `for (const Tool of [AsksTool, QuietTool] as any[]) vscode.lm.registerTool(Tool.meta.name, new Tool());`,
    tool: `
      import { tool } from './decorator';
      @tool({ name: 'NAME' })
      export class CLASS { async invoke() { WORK } }`,
  },
  'a method decorator': {
    files: {
      'src/decorator.ts': `
        export const methods = new Map<string, any>();
        export const tool = (name: string) => (_target: object, _key: string, descriptor: PropertyDescriptor) => {
          methods.set(name, descriptor.value);
        };`,
    },
    entry: `
      import './asks';
      import './quiet';
      import { methods } from './decorator';
      export function activate() {
        for (const [name, invoke] of methods) vscode.lm.registerTool(name, { invoke });
      }`,
    tool: `
      import { tool } from './decorator';
      export class CLASS {
        @tool('NAME')
        async run() { WORK }
      }`,
  },
  'a base class whose method registers it': {
    files: {
      'src/base.ts': `
        export abstract class Base implements vscode.LanguageModelTool<object> {
          abstract readonly name: string;
          register(context: vscode.ExtensionContext) { context.subscriptions.push(vscode.lm.registerTool(this.name, this)); }
          invoke() { return this.call(); }
          protected abstract call(): Promise<vscode.LanguageModelToolResult>;
        }`,
    },
    entry: `
      new AsksTool().register(context);
      new QuietTool().register(context);`,
    tool: `
      import { Base } from './base';
      export class CLASS extends Base {
        readonly name = 'NAME';
        protected async call() { WORK }
      }`,
  },
  'a base class whose constructor registers it': {
    files: {
      'src/base.ts': `
        export abstract class Base extends vscode.Disposable {
          constructor(name: string) {
            super(() => {});
            vscode.lm.registerTool(name, { invoke: () => this.call() });
          }
          protected abstract call(): Promise<vscode.LanguageModelToolResult>;
        }`,
    },
    entry: `context.subscriptions.push(new AsksTool(), new QuietTool());`,
    tool: `
      import { Base } from './base';
      export class CLASS extends Base {
        constructor() { super('NAME'); }
        protected async call() { WORK }
      }`,
  },
  'an inherited static method': {
    files: {
      'src/base.ts': `
        export class Base {
          static id: string;
          static register() { return vscode.lm.registerTool(this.id, new this() as any); }
        }`,
    },
    entry: `
      AsksTool.register();
      QuietTool.register();`,
    tool: `
      import { Base } from './base';
      export class CLASS extends Base {
        static id = 'NAME';
        async invoke() { WORK }
      }`,
  },
});

registrations('in plain JavaScript', {
  'CommonJS classes': {
    suffix: 'js',
    entry: `
      const vscode = require('vscode');
      const { AsksTool } = require('./asks');
      const QuietTool = require('./quiet.js').QuietTool;
      function activate() {
        vscode.lm.registerTool('asks', new AsksTool());
        vscode.lm.registerTool('quiet', new QuietTool());
      }
      module.exports = { activate, deactivate() {} };`,
    tool: `
      const vscode = require('vscode');
      class CLASS { async invoke() { WORK } }
      module.exports = { CLASS };`,
  },
  'CommonJS modules that are one function each': {
    suffix: 'cjs',
    entry: `
      const { lm } = require('vscode');
      exports.activate = function () {
        [require('./asks.cjs'), require('./quiet.cjs')].forEach(function (run) {
          lm.registerTool(run.toolName, { invoke: run });
        });
      };`,
    tool: `
      const vscode = require('vscode');
      module.exports = async function () { WORK };
      module.exports.toolName = 'NAME';`,
  },
  'modules that are handed the API': {
    suffix: 'js',
    entry: `
      module.exports.activate = () => {
        require('./asks')(require('vscode'));
        require('./quiet')(require('vscode'));
      };`,
    tool: `module.exports = (vscode) => vscode.lm.registerTool('NAME', { async invoke() { WORK } });`,
  },
  'constructor functions': {
    suffix: 'js',
    entry: `
      var vscode = require('vscode');
      exports.activate = function () {
        var tools = [new (require('./asks'))(), new (require('./quiet'))()];
        for (var i = 0; i < tools.length; i++) vscode.lm.registerTool(tools[i].name, tools[i]);
      };`,
    tool: `
      var vscode = require('vscode');
      function CLASS() { this.name = 'NAME'; }
      CLASS.prototype.invoke = async function () { WORK };
      module.exports = CLASS;`,
  },
  'the output of a compiler': {
    suffix: 'js',
    entry: `
      var __importDefault = (this && this.__importDefault) || function (mod) { return mod && mod.__esModule ? mod : { default: mod }; };
      Object.defineProperty(exports, '__esModule', { value: true });
      exports.activate = void 0;
      const vscode_1 = require('vscode');
      const asks_1 = __importDefault(require('./asks'));
      const quiet_1 = __importDefault(require('./quiet'));
      function activate() {
        (0, vscode_1.lm.registerTool)('asks', new asks_1.default());
        vscode_1.lm.registerTool('quiet', new quiet_1.default());
      }
      exports.activate = activate;`,
    tool: `
      Object.defineProperty(exports, '__esModule', { value: true });
      const vscode = require('vscode');
      class CLASS { async invoke() { WORK } }
      exports.default = CLASS;`,
  },
  'ES modules': {
    suffix: 'mjs',
    entry: `
      import vscode from 'vscode';
      import asks from './asks.mjs';
      import quiet from './quiet.mjs';
      export function activate() {
        for (const tool of [asks, quiet]) vscode.lm.registerTool(tool.name, tool);
      }`,
    tool: `
      import { createRequire } from 'node:module';
      const vscode = createRequire(import.meta.url)('vscode');
      export default { name: 'NAME', async invoke() { WORK } };`,
  },
});

registrations('while modules load', {
  'by the initializer of a constant': {
    files: {
      'src/define.ts': `
        export const all: any[] = [];
        export function defineTool<T>(tool: T) { all.push(tool); return tool; }`,
    },
    entry: `
      import './asks';
      import './quiet';
      import { all } from './define';
      export const activate = () => all.map((tool) => vscode.lm.registerTool(tool.name, tool));`,
    tool: `
      import { defineTool } from './define';
      export const tool = defineTool({ name: 'NAME', async invoke() { WORK } });`,
  },
});
