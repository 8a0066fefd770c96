import { expect, test } from 'vitest';
import { traceSamples } from '../../support/sample.ts';

const NAMES = Array.from({ length: 45 }, (_, index) => `tool${index}`);

const toolModule = (name: string) => `
  import * as vscode from 'vscode';
  import { registry } from './registry';
  class Tool {
    static readonly key = '${name.toUpperCase()}';
    constructor(private readonly log: { info(text: string): void }) {}
    async invoke() { ${name === 'tool44' ? 'await vscode.window.showInputBox();' : ''} return { content: [] }; }
  }
  registry.push(Tool);`;

// The contribution is started by a container, the service is injected, and its table is built on first use.
const FILES = {
  'src/registry.ts': `
    export const registry: any[] = [];
    export enum Contributed { ${NAMES.map((name) => `${name.toUpperCase()} = '${name}'`).join(', ')} }
    export const contributedNames = new Map<string, string>();
    for (const [key, name] of Object.entries(Contributed)) contributedNames.set(key, name);`,
  'src/extension.ts': `
    import * as vscode from 'vscode';
    import { start } from 'some-container';
    import { contributedNames, registry } from './registry';
    ${NAMES.map((name) => `import './${name}';`).join('\n')}
    class Lazy<T> {
      private made?: T;
      constructor(private readonly make: () => T) {}
      get value(): T { if (!this.made) this.made = this.make(); return this.made; }
    }
    interface Injector { createInstance(type: any): any }
    interface ITools { readonly all: Map<string, any> }
    class Tools implements ITools {
      private readonly table: Lazy<Map<string, any>>;
      constructor(injector: Injector) {
        this.table = new Lazy(() => new Map(registry.map((type) => [type.key, injector.createInstance(type)] as const)));
      }
      get all() { return this.table.value; }
    }
    class Contribution {
      constructor(tools: ITools) {
        for (const [key, tool] of tools.all) vscode.lm.registerTool(contributedNames.get(key) ?? key, tool);
      }
    }
    export const activate = () => start([Tools, Contribution]);`,
  ...Object.fromEntries(NAMES.map((name) => [`src/${name}.ts`, toolModule(name)])),
};

test('each of many tools in an injected, lazy table keeps its own name and code', async () => {
  const { tools, problems } = await traceSamples([{ name: 'sample', tools: NAMES, files: FILES }]);
  expect(tools.map(({ name, implementation, routes }) => [name, implementation?.file, routes[0].verdict])).toEqual(
    NAMES.map((name) => [name, `src/${name}.ts`, name === 'tool44' ? 'waits' : 'never-waits']),
  );
  expect(problems).toEqual([]);
});
