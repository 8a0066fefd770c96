import { posix } from 'node:path';
import { ts } from 'ts-morph';
import { z } from 'zod';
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

const text = z.string().optional().catch(undefined);

/** The part of a tsconfig that says where modules are. A value of the wrong type counts as absent. */
const Config = z.object({
  extends: z.union([z.array(z.string()), text]),
  references: z.array(z.object({ path: z.string() })).catch([]),
  compilerOptions: z
    .object({
      baseUrl: text,
      outDir: text,
      rootDir: text,
      paths: z.record(z.string(), z.array(z.string()).catch([])).optional().catch(undefined),
    })
    .catch({}),
});
const cleanConfig = (json: unknown) => Config.safeParse(json).data;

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
      const json = cleanConfig(tryReadJson(this.#tree, path));
      if (!json) continue;
      const file = toCompilerPath(path);
      const { options, projectReferences = [] } = ts.parseJsonConfigFileContent(
        json,
        resolutionHost(this.#tree, cleanConfig),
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
