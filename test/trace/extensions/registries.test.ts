import { registrations } from '../support/registrations.ts';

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
