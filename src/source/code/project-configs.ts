import { posix } from 'node:path';
import { ts } from 'ts-morph';
import type { FileTree } from '../checkout/file-tree.ts';
import { tryReadJson } from '../manifest/json-file.ts';
import { fromCompilerPath, resolutionHost, toCompilerPath } from './compiler-paths.ts';

const USUAL_NAMES = [
  'tsconfig.json',
  'jsconfig.json',
  'tsconfig.extension.json',
  'tsconfig.build.json',
  'tsconfig.base.json',
];

/** The compiler options that a checkout declares. An `extends` that is not there is passed over. */
export class ProjectConfigs {
  readonly #tree: FileTree;
  readonly #byFolder = new Map<string, ts.CompilerOptions[]>();

  constructor(tree: FileTree) {
    this.#tree = tree;
  }

  /** Those of a folder and of the projects they refer to, then those of the folders around it. */
  around(folder: string): ts.CompilerOptions[] {
    let configs = this.#byFolder.get(folder);
    if (!configs) {
      const isRoot = folder === '' || folder === '.';
      configs = [...this.#declaredIn(folder), ...(isRoot ? [] : this.around(posix.dirname(folder)))];
      this.#byFolder.set(folder, configs);
    }
    return configs;
  }

  #declaredIn(folder: string): ts.CompilerOptions[] {
    const configs: ts.CompilerOptions[] = [];
    const paths = new Set(USUAL_NAMES.map((name) => posix.join(folder, name)));
    for (const path of paths) {
      const json = tryReadJson(this.#tree, path);
      if (typeof json !== 'object' || json === null) continue;
      const file = toCompilerPath(path);
      const { options, projectReferences = [] } = ts.parseJsonConfigFileContent(
        { ...json },
        resolutionHost(this.#tree),
        posix.dirname(file),
        undefined,
        file,
      );
      configs.push(options);
      for (const reference of projectReferences) paths.add(fromCompilerPath(ts.resolveProjectReferencePath(reference)));
    }
    return configs;
  }
}
