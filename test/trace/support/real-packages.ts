import { readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { build, type Plugin } from 'esbuild';
import { describe, expect, test } from 'vitest';
import { packagePath } from '../../../src/model/package-root.ts';
import { observe } from '../../differential/execute/observe.ts';
import type { SampleExtension } from '../../support/sample.ts';
import { extensionsOf } from './fixture.ts';
import { compareMarks, effectMarks } from './marks.ts';
import { type RouteCase, traceFixture } from './routes.ts';

const declared = readFileSync(packagePath('node_modules/@types/vscode/index.d.ts'), 'utf8');
const TYPES = [...declared.matchAll(/^\texport (?:class|enum) (\w+)/gm)].map(([, name]) => name);

/** Packages extend VS Code's classes and subscribe to its events as they load, so the stub gets idle ones. */
const WIDER_STUB = `
const stub = require('vscode');
const idle = (own = {}) => new Proxy(own, { get: (_, name) => own[name] ?? (String(name).startsWith('on') ? () => ({ dispose() {} }) : undefined) });
const channel = new Proxy({}, { get: (_, name) => (name === 'then' ? undefined : () => ({ dispose() {} })) });
for (const name of ${JSON.stringify(TYPES)}) exports[name] = class { static from() { return { dispose() {} }; } };
Object.assign(exports, stub, {
  version: '1.128.0',
  l10n: { t: (text) => text },
  env: { language: 'en' },
  languages: { createDiagnosticCollection: () => channel },
  window: idle({ ...stub.window, createQuickPick: () => idle(stub.window.createQuickPick()), createInputBox: () => idle(stub.window.createInputBox()),
    createOutputChannel: () => channel, visibleTextEditors: [], tabGroups: idle({ all: [] }) }),
  workspace: idle({ getConfiguration: () => ({ get: (_, fallback) => fallback }), textDocuments: [], notebookDocuments: [] }),
});`;

const inMemory = (files: SampleExtension['files']): Plugin => ({
  name: 'in-memory',
  setup({ onResolve, onLoad }) {
    const sources = {
      sample: files['src/extension.ts'],
      './shared': files['src/shared.ts'],
      './markup': files['src/markup.tsx'],
      vscode: WIDER_STUB,
    };
    onResolve({ filter: /^(sample|\.\/shared|\.\/markup|vscode)$/ }, ({ path, importer }) =>
      importer === 'vscode' ? { path, external: true } : { path, namespace: 'memory' },
    );
    onResolve({ filter: /^[\w/]+$/ }, ({ path }) =>
      isBuiltin(path) ? { path: `node:${path}`, external: true } : undefined,
    );
    onLoad({ filter: /./, namespace: 'memory' }, ({ path }) => ({
      contents: sources[path],
      loader: path === './markup' ? 'tsx' : 'ts',
      resolveDir: packagePath(''),
    }));
  },
});

async function withRealPackages(extension: SampleExtension): Promise<SampleExtension> {
  const { outputFiles } = await build({
    entryPoints: ['sample'],
    plugins: [inMemory(extension.files)],
    tsconfigRaw: { compilerOptions: { experimentalDecorators: true, useDefineForClassFields: false } },
    ...{ jsxFactory: 'vscpp', jsxFragment: 'vscppf' },
    ...{ bundle: true, write: false, platform: 'node', format: 'cjs', logLevel: 'silent' },
  });
  return { ...extension, files: { 'src/extension.ts': outputFiles[0].text } };
}

/** Each case must give its verdict and exactly its marks through the model, and that verdict when run with the package. */
export function modelled(title: string, imports: string, cases: Record<string, RouteCase>) {
  describe(title, () => {
    for (const [name, given] of Object.entries(cases)) {
      const fixture = { ...given, top: `${imports}\n${given.top ?? ''}` };
      test(name, async () => {
        const { extensions, route, result } = await traceFixture(fixture);
        const { expected, found } = compareMarks(extensions, effectMarks(route));
        expect([route.verdict, ...found]).toEqual([fixture.verdict, ...expected]);
        expect(JSON.stringify([result.tools, result.flows])).not.toContain('<models>');
      });
      if (fixture.runs === false) continue;
      test(`${name}, when run`, async () => {
        const { verdict } = await observe(await Promise.all(extensionsOf(fixture).map(withRealPackages)));
        expect(verdict).toBe(fixture.really ?? fixture.verdict);
      });
    }
  });
}
