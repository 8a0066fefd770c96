import { isBuiltin } from 'node:module';
import { posix } from 'node:path';
import { ts } from 'ts-morph';
import type { FileTree } from '../checkout/file-tree.ts';
import { pathFrom } from '../manifest/find-extensions.ts';
import { isBuildOutput, mayBeBuildOutput, withoutExtension } from '../path-kinds.ts';
import { fromCompilerPath, resolutionHost, toCompilerPath } from './compiler-paths.ts';
import { ProjectConfigs } from './project-configs.ts';
import { WorkspacePackages } from './workspace-packages.ts';

/** The most lenient of the compiler's modes: any extension, or none, and index files. */
const LENIENT: ts.CompilerOptions = {
  allowJs: true,
  jsx: ts.JsxEmit.Preserve,
  module: ts.ModuleKind.Preserve,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  resolveJsonModule: false,
  customConditions: ['node'],
};

interface Mode {
  options: ts.CompilerOptions;
  cache: ts.ModuleResolutionCache;
}

/** Finds the source file that a specifier names, as a build would, with nothing built and nothing installed. */
export class ModuleResolver {
  readonly #tree: FileTree;
  readonly #host: ts.ModuleResolutionHost;
  readonly #configs: ProjectConfigs;
  readonly #packages: WorkspacePackages;
  readonly #resolved = new Map<string, string | undefined>();
  readonly #owned = new Map<string, boolean>();
  /** Without it the compiler parses package.json again for every import. */
  readonly #manifests = ts.createModuleResolutionCache('/', (path) => path).getPackageJsonInfoCache();
  readonly #lenient = this.#mode({});
  readonly #modes = new Map<ts.CompilerOptions, Mode>();

  constructor(tree: FileTree) {
    this.#tree = tree;
    this.#host = resolutionHost(tree);
    this.#configs = new ProjectConfigs(tree);
    this.#packages = new WorkspacePackages(tree);
  }

  resolve(specifier: string, from: string): string | undefined {
    if (specifier === 'vscode' || isBuiltin(specifier)) return undefined;
    const folder = posix.dirname(from);
    const isRelative = ts.isExternalModuleNameRelative(specifier);
    const key = isRelative
      ? posix.join(folder, specifier) + (/(^|\/)\.\.?$/.test(specifier) ? '/' : '')
      : `${folder}\0${specifier}`;
    if (!this.#resolved.has(key)) {
      this.#resolved.set(key, isRelative ? this.#relative(key, folder) : this.#named(specifier, folder));
    }
    return this.#resolved.get(key);
  }

  /** Whether a specifier means code of the checkout, found or not, as opposed to an installed package. */
  isOwn(specifier: string, from: string): boolean {
    const key = `${from}\0${specifier}`;
    if (!this.#owned.has(key)) this.#owned.set(key, this.#isOwn(specifier, from));
    return this.#owned.get(key) === true;
  }

  #isOwn(specifier: string, from: string): boolean {
    if (specifier === 'vscode' || isBuiltin(specifier)) return false;
    if (ts.isExternalModuleNameRelative(specifier) || /^([#~]|@\/)/.test(specifier)) return true;
    const folder = posix.dirname(from);
    const aliases = this.#configs.around(folder).flatMap(({ paths = {} }) => Object.entries(paths));
    const isAlias = aliases.some(([pattern, targets]) => {
      const [prefix = '', suffix] = pattern.split('*');
      const matches = suffix === undefined ? specifier === prefix : prefix !== '' && specifier.startsWith(prefix);
      return matches && !String(targets).includes('node_modules');
    });
    return (
      isAlias || this.#packages.find(specifier, folder) !== undefined || this.resolve(specifier, from) !== undefined
    );
  }

  /** The module at a path that may lack its extension, or have that of the compiled file. */
  moduleAt(path: string): string | undefined {
    return this.#ask(`./${path}`, '', this.#lenient);
  }

  /** The sources that a file of a package may have been compiled from, likeliest first. */
  sourcesOf(path: string, packageFolder: string): string[] {
    const stem = withoutExtension(path);
    const declared = this.#configs.around(packageFolder).flatMap(({ outDir, rootDir }) => {
      const inner = outDir && pathFrom(fromCompilerPath(outDir), stem);
      if (!inner || inner.startsWith('..')) return [];
      const roots = rootDir ? [fromCompilerPath(rootDir)] : [posix.join(packageFolder, 'src'), packageFolder];
      return roots.map((root) => posix.join(root, inner));
    });
    const inner = pathFrom(packageFolder, stem);
    const segments = mayBeBuildOutput(inner) ? inner.split('/').slice(1) : [];
    const tails = segments.map((_, index) => segments.slice(index).join('/'));
    const usual = tails.flatMap((tail) => [posix.join(packageFolder, 'src', tail), posix.join(packageFolder, tail)]);
    return [...new Set([...declared, ...usual].flatMap((candidate) => this.moduleAt(candidate) ?? []))];
  }

  #relative(path: string, folder: string): string | undefined {
    // `../../core/dist/x` is the source of that file, whether or not someone has built it.
    const [, owner = '', built] = /^(|.*?\/)((?:dist|out)\/.*)$/.exec(path) ?? [];
    const reachesIntoBuild =
      built && !isBuildOutput(`${pathFrom(owner, folder)}/`) && this.#tree.file(`${owner}package.json`);
    return (reachesIntoBuild ? this.sourcesOf(path, owner)[0] : undefined) ?? this.moduleAt(path);
  }

  #named(specifier: string, folder: string): string | undefined {
    for (const config of this.#configs.around(folder)) {
      if (!config.paths && !config.baseUrl) continue;
      const mode = this.#modes.get(config) ?? this.#mode(config);
      this.#modes.set(config, mode);
      const found = this.#ask(specifier, folder, mode);
      if (found) return found;
    }
    if (specifier.startsWith('#')) return this.#ask(specifier, folder, this.#lenient);
    const { folder: owner = '', targets = [] } = this.#packages.find(specifier, folder) ?? {};
    return targets.map((target) => this.#inPackage(target, owner)).find(Boolean);
  }

  #inPackage(path: string, packageFolder: string): string | undefined {
    return this.sourcesOf(path, packageFolder)[0] ?? this.moduleAt(path);
  }

  #mode({ paths, pathsBasePath, baseUrl }: ts.CompilerOptions): Mode {
    const options = { ...LENIENT, paths, pathsBasePath, baseUrl };
    return { options, cache: ts.createModuleResolutionCache('/', (path) => path, options, this.#manifests) };
  }

  #ask(specifier: string, folder: string, { options, cache }: Mode): string | undefined {
    const from = toCompilerPath(posix.join(folder, 'index.ts'));
    const { resolvedModule } = ts.resolveModuleName(specifier, from, options, this.#host, cache);
    return resolvedModule && this.#tree.file(fromCompilerPath(resolvedModule.resolvedFileName));
  }
}
