// Each tool has a feature of its own: a chain of services that ends in a command, a process and, for some, a prompt.
// All features share one registry of providers and one module of helpers, so that growth there shows too.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const SERVICES_PER_TOOL = 20;
const METHODS_PER_SERVICE = 12;

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

const SHARED = `import * as vscode from 'vscode';
import { execFile } from 'node:child_process';

export interface Request { name?: string; quiet: boolean; items: string[] }
export interface Provider { id: string; describe(request: Request): Promise<string> }

export const providers: Provider[] = [];
export const pick = (items: string[], title: string) => vscode.window.showQuickPick(items, { title });
export const run = (program: string, args: string[]) =>
  new Promise<string>((resolve, reject) => execFile(program, args, (error, out) => (error ? reject(error) : resolve(out))));
export const reply = (text: string) => new vscode.LanguageModelToolResult([new vscode.LanguageModelTextPart(text)]);
`;

const method = (number) => `
  private check${number}(request: Request): string[] {
    const kept: string[] = [];
    for (const item of request.items) {
      if (item.length > ${number} && !this.seen.has(item)) {
        this.seen.set(item, ${number});
        kept.push(item.trim());
      }
    }
    return kept.filter((item) => item !== request.name);
  }
`;

function service(tool, level) {
  const isLast = level === SERVICES_PER_TOOL - 1;
  const finish = `const name = request.name ?? (request.quiet ? 'first' : await pick(items, 'Choose for feature ${tool}'));
    if (!name) throw new vscode.CancellationError();
    await vscode.commands.executeCommand('generated.refresh${tool}', name);
    return run('feature${tool}', [name]);`;
  const delegate = `try {
      return await this.next.handle({ ...request, items });
    } finally {
      this.seen.clear();
    }`;
  return `import * as vscode from 'vscode';
import { pick, type Request, run } from '../shared';
${isLast ? '' : `import { Service${level + 1} } from './service${level + 1}';`}

export class Service${level} {
  private readonly seen = new Map<string, number>();
  ${isLast ? '' : `private readonly next = new Service${level + 1}();`}

  async handle(request: Request): Promise<string> {
    const items = [${times(METHODS_PER_SERVICE, (number) => `...this.check${number}(request)`).join(', ')}];
    ${isLast ? finish : delegate}
  }
${times(METHODS_PER_SERVICE, method).join('')}}
`;
}

const feature = (tool) => `import * as vscode from 'vscode';
import { type Provider, providers, reply, type Request, run } from '../shared';
import { Service0 } from './service0';

class FeatureProvider implements Provider {
  readonly id = 'feature${tool}';
  describe(request: Request) {
    return run('describe${tool}', request.items);
  }
}

class FeatureTool implements vscode.LanguageModelTool<{ name?: string; items: string[] }> {
  constructor(private readonly service: Service0) {}

  async invoke({ input }: vscode.LanguageModelToolInvocationOptions<{ name?: string; items: string[] }>) {
    const request = { ...input, quiet: ${tool % 2 === 0} };
    const description = await providers.find((provider) => provider.id === 'feature${tool}')?.describe(request);
    return reply(\`\${description}: \${await this.service.handle(request)}\`);
  }
}

export function register${tool}(context: vscode.ExtensionContext) {
  providers.push(new FeatureProvider());
  context.subscriptions.push(
    vscode.lm.registerTool('tool_${tool}', new FeatureTool(new Service0())),
    vscode.commands.registerCommand('generated.refresh${tool}', (name: string) => {
      void vscode.window.showInformationMessage(\`Refreshed \${name}\`);
    }),
  );
}
`;

const entry = (tools) => `import * as vscode from 'vscode';
${times(tools, (tool) => `import { register${tool} } from './feature${tool}/register';`).join('\n')}

export function activate(context: vscode.ExtensionContext) {
${times(tools, (tool) => `  register${tool}(context);`).join('\n')}
}
`;

const manifest = (tools) => ({
  name: 'generated',
  publisher: 'bench',
  engines: { vscode: '^1.100.0' },
  main: './out/extension.js',
  contributes: {
    languageModelTools: times(tools, (tool) => ({
      name: `tool_${tool}`,
      displayName: `Tool ${tool}`,
      modelDescription: `Runs feature ${tool}.`,
      inputSchema: { type: 'object', properties: { name: { type: 'string' }, items: { type: 'array' } } },
    })),
  },
});

/** Writes the extension, and gives the size of its code. */
export function generateExtension(folder, tools) {
  const code = [
    ['src/extension.ts', entry(tools)],
    ['src/shared.ts', SHARED],
    ...times(tools, (tool) => [
      [`src/feature${tool}/register.ts`, feature(tool)],
      ...times(SERVICES_PER_TOOL, (level) => [`src/feature${tool}/service${level}.ts`, service(tool, level)]),
    ]).flat(),
  ];
  for (const [path, text] of [...code, ['package.json', JSON.stringify(manifest(tools), null, 2)]]) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return { files: code.length, lines: code.reduce((sum, [, text]) => sum + text.split('\n').length, 0) };
}
