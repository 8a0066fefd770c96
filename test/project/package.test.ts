import { readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { subset } from 'semver';
import { ts } from 'ts-morph';
import { expect, test } from 'vitest';
import { packagePath } from '../../src/model/package-root.ts';
import { readFiles } from '../support/extension.ts';

const json = (path: string) => JSON.parse(readFileSync(packagePath(path), 'utf8'));

test('the API exports this and no more', async () => {
  const api = await import('../../src/api/index.ts');
  expect(Object.keys(api).sort()).toEqual(['InputError', 'diff', 'loadMap', 'map', 'render']);
});

test('every package that the installed code imports is a dependency', () => {
  const imported = Object.entries(readFiles(packagePath('src')))
    .filter(([path]) => path.endsWith('.ts') && !path.startsWith('site/browser/'))
    .flatMap(([path]) =>
      ts
        .preProcessFile(readFileSync(packagePath(`dist/${path.replace(/ts$/, 'js')}`), 'utf8'))
        // That one module runs inside VS Code, which supplies `vscode`.
        .importedFiles.filter(({ fileName }) => fileName !== 'vscode' || path !== 'replay/vscode/agent/extension.ts'),
    )
    .flatMap(({ fileName }) => (isBuiltin(fileName) ? [] : (/^(@[^/]+\/)?\w[^/]*/.exec(fileName)?.[0] ?? [])));
  expect(imported).toContain('ts-morph');
  expect(imported.filter((name) => !json('package.json').dependencies[name])).toEqual([]);
});

test('the lockfile names no registry, and no package that downloads a browser', () => {
  const packages = Object.entries<{ resolved?: string; name?: string }>(json('package-lock.json').packages);
  expect(packages.filter(([, { resolved }]) => resolved)).toEqual([]);
  expect(packages.filter(([path]) => path.endsWith('/puppeteer')).map(([, { name }]) => name)).toEqual([
    'puppeteer-core',
  ]);
});

test('every Node that `engines` admits is one that the locked packages run on', () => {
  const { node } = json('package.json').engines;
  const packages = Object.entries<{ optional?: true; engines?: { node?: string } }>(json('package-lock.json').packages);
  const narrower = packages.filter(([, { optional, engines }]) => !optional && !subset(node, engines?.node ?? '*'));
  expect(narrower.map(([path]) => path)).toEqual([]);
});
