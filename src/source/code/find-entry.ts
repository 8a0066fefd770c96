import { posix } from 'node:path';
import { pathFrom } from '../manifest/find-extensions.ts';
import type { ManifestFile } from '../manifest/read-manifest.ts';
import { isBuildOutput, isCode, isTestPath, withoutExtension } from '../path-kinds.ts';
import type { Modules } from './modules.ts';

const EXPORTS_ACTIVATE =
  /\bexport\s+((async\s+)?function|const|let|var)\s+activate\b|\bexports\.activate\s*=|\b(export(\s+(const|default)|\s*=)?|module\.exports\s*=)\s*\{([^}]|\{[^{}]*\}){0,2000}?\bactivate\b/;
const MAY_EXPORT_ACTIVATE = /\bactivate\b|\bexport\s*(\*|=)|\bmodule\.exports\s*=/;
const BUILD_SCRIPT = /(esbuild|webpack|rspack|rollup|rolldown|tsup|tsdown|vite\.|bundle|build\.)[^/]*$/;
const FOR_THE_WEB = /(^|[^a-z])(web|browser|worker|webworker)([^a-z]|$)/i;

const depth = (path: string) => path.split('/').length;

/** The source of the module that VS Code loads. It is the same whether or not the extension has been built. */
export function findEntry(extension: ManifestFile, modules: Modules): string | undefined {
  const main = (extension.manifest.main ?? extension.manifest.browser)?.replaceAll('\\', '/');
  if (!main) return undefined;
  const entry = sourceOfMain(posix.join(extension.folder, main), extension, modules);
  return entry && behindLoader(entry, modules);
}

/** An extension's own code files, leaving out tests and build output. */
export const codeFiles = ({ folder }: ManifestFile, { tree }: Modules): string[] =>
  tree.list(folder).filter((path) => {
    const inner = folder ? path.slice(folder.length + 1) : path;
    return isCode(inner) && !isTestPath(inner) && !isBuildOutput(inner);
  });

function sourceOfMain(main: string, extension: ManifestFile, modules: Modules): string | undefined {
  const { tree, resolver } = modules;
  const matches = (pattern: RegExp) => (path: string) => pattern.test(tree.tryRead(path) ?? '');
  const compiledFrom = resolver.sourcesOf(main, extension.folder).find(matches(MAY_EXPORT_ACTIVATE));
  const asNamed = resolver.moduleAt(main);
  const isBuilt = compiledFrom || isBuildOutput(pathFrom(extension.folder, main));
  if (asNamed && !isBuilt) return asNamed;

  const wantsWeb = !extension.manifest.main;
  const fitsPlatform = (path: string) => FOR_THE_WEB.test(pathFrom(extension.folder, path)) === wantsWeb;
  const hasSameStem = (path: string) =>
    posix.basename(withoutExtension(path)) === posix.basename(withoutExtension(main));
  const rank = (path: string) => (fitsPlatform(path) ? 0 : 1000) + (hasSameStem(path) ? 0 : 100) + depth(path);
  const best = (paths: string[]) => paths.filter(matches(EXPORTS_ACTIVATE)).sort((a, b) => rank(a) - rank(b))[0];

  const bundled = namedByBuildScripts(extension, modules);
  if (compiledFrom && bundled.includes(compiledFrom)) return compiledFrom;
  // Scripts also bundle renderers and workers, deeper in the tree, that have an `activate` of their own.
  const mayWrap = (path: string) => !compiledFrom || (fitsPlatform(path) && depth(path) <= depth(compiledFrom));
  return best(bundled.filter(mayWrap)) ?? compiledFrom ?? best(codeFiles(extension, modules)) ?? asNamed;
}

/** Build scripts are only read as text, for anything that looks like the path of a module. */
function namedByBuildScripts(extension: ManifestFile, modules: Modules): string[] {
  const { folder, manifest } = extension;
  const own = new Set(codeFiles(extension, modules));
  const isScript = (inner: string) =>
    BUILD_SCRIPT.test(inner) && !inner.startsWith('src/') && inner.split('/').length <= 3;
  const scripts = [...own].filter((path) => isScript(pathFrom(folder, path)));
  const text = [...scripts.map((path) => modules.tree.tryRead(path)), ...Object.values(manifest.scripts)].join('\n');
  const words = new Set(text.replace(/['"]\s*,\s*['"](?=[\w.-]+['"])/g, '/').match(/[\w./-]+/g));
  const paths = [...words, ...(text.match(/[\w./-]+/g) ?? [])].filter((word) => word.includes('/') || isCode(word));
  const named = paths.flatMap(
    (word) => modules.resolver.moduleAt(posix.join(folder || '.', word.replace(/^(\.\.\/)+/, ''))) ?? [],
  );
  return [...new Set(named)].filter((path) => own.has(path) && !scripts.includes(path));
}

/** Some extensions start from a stub whose only job is to load the real bundle. */
function behindLoader(entry: string, modules: Modules): string {
  const stub = modules.at(entry);
  const loaded = stub?.loadsUnbundled.map((specifier) => modules.importedBy(stub.file, specifier));
  return loaded?.find((module) => module && EXPORTS_ACTIVATE.test(module.file.text))?.path ?? entry;
}
