import type { ts } from 'ts-morph';
import { type FileTree, UnreadableFile } from '../checkout/file-tree.ts';
import { fromCompilerPath } from './compiler-paths.ts';
import type { ModuleResolver } from './module-resolver.ts';
import { type ParsedModule, parseModule } from './parse.ts';

/** The modules of one extension. Each is read and parsed once, when it is first asked for. */
export class Modules {
  readonly tree: FileTree;
  readonly resolver: ModuleResolver;
  /** Why a file was left out, by its path. */
  readonly skipped = new Map<string, string>();
  readonly #parsed = new Map<string, ParsedModule | undefined>();
  readonly #imported = new Map<ts.SourceFile, Map<string, ParsedModule | undefined>>();

  constructor(tree: FileTree, resolver: ModuleResolver) {
    this.tree = tree;
    this.resolver = resolver;
  }

  at(path: string): ParsedModule | undefined {
    if (!this.#parsed.has(path)) this.#parsed.set(path, this.#parse(path));
    return this.#parsed.get(path);
  }

  importedBy(from: ts.SourceFile, specifier: string): ParsedModule | undefined {
    const known = this.#imported.get(from) ?? new Map<string, ParsedModule | undefined>();
    if (!known.has(specifier)) {
      const path = this.resolver.resolve(specifier, fromCompilerPath(from.fileName));
      this.#imported.set(from, known.set(specifier, path === undefined ? undefined : this.at(path)));
    }
    return known.get(specifier);
  }

  /** The given modules and all that they load, nearest first. */
  loadedFrom(paths: string[]): ParsedModule[] {
    const reached = new Set(paths.flatMap((path) => this.at(path) ?? []));
    for (const { file, loads } of reached) {
      for (const specifier of loads) {
        const module = this.importedBy(file, specifier);
        if (module && !module.file.isDeclarationFile) reached.add(module);
      }
    }
    return [...reached];
  }

  #parse(path: string): ParsedModule | undefined {
    try {
      return parseModule(path, this.tree.read(path));
    } catch (error) {
      if (!(error instanceof UnreadableFile)) throw error;
      this.skipped.set(path, error.message);
      return undefined;
    }
  }
}
