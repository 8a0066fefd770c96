import { posix } from 'node:path';
import { exports as resolveExports } from 'resolve.exports';
import type { FileTree } from '../checkout/file-tree.ts';
import { packageFolders } from '../manifest/find-extensions.ts';
import { tryReadJson } from '../manifest/json-file.ts';
import { dependenciesOf, PackageJson } from '../manifest/schema.ts';

/** The packages of a monorepo, which an install would have linked into `node_modules`. */
export class WorkspacePackages {
  readonly #tree: FileTree;
  readonly #manifests = new Map<string, PackageJson | undefined>();
  #byName: Map<string | undefined, string> | undefined;

  constructor(tree: FileTree) {
    this.#tree = tree;
  }

  /** The package that a specifier names, and the paths that it may mean there, likeliest first. */
  find(specifier: string, fromFolder: string): { folder: string; targets: string[] } | undefined {
    const [, name = '', subpath = ''] = /^((?:@[^/]+\/)?[^/]+)(.*)$/.exec(specifier) ?? [];
    const folder = this.#folderOf(name, fromFolder);
    const json = folder === undefined ? undefined : this.#manifest(folder);
    if (folder === undefined || !json) return undefined;
    const legacy = subpath ? [subpath, `src${subpath}`] : [json.source, json.main, json.module, 'src/index', 'index'];
    const targets = [...exported(json, `.${subpath}`), ...legacy];
    return { folder, targets: targets.flatMap((target) => (target ? posix.join(folder || '.', target) : [])) };
  }

  #folderOf(name: string, fromFolder: string): string | undefined {
    const folders = fromFolder.split('/').map((_, index, all) => all.slice(0, all.length - index).join('/'));
    for (const folder of [...folders, '']) {
      const json = this.#manifest(folder);
      const version = json && dependenciesOf(json)[name];
      const linked = /^(?:file|link|portal):(.*)$/.exec(version ?? '')?.[1];
      if (linked) return posix.join(folder, linked.replaceAll('\\', '/'));
      const hasWorkspaces = ['pnpm-workspace.yaml', 'lerna.json'].some((file) =>
        this.#tree.file(posix.join(folder, file)),
      );
      if (hasWorkspaces || json?.workspaces || String(version).startsWith('workspace:')) return this.#named(name);
    }
    return undefined;
  }

  #named(name: string): string | undefined {
    this.#byName ??= new Map(
      packageFolders(this.#tree, '')
        .toReversed()
        .map((folder) => [this.#manifest(folder)?.name, folder]),
    );
    return this.#byName.get(name);
  }

  #manifest(folder: string): PackageJson | undefined {
    if (!this.#manifests.has(folder)) {
      this.#manifests.set(
        folder,
        PackageJson.safeParse(tryReadJson(this.#tree, posix.join(folder, 'package.json'))).data,
      );
    }
    return this.#manifests.get(folder);
  }
}

function exported({ name = '', exports }: PackageJson, subpath: string): string[] {
  return [false, true].flatMap((require) => {
    try {
      return resolveExports({ name, exports }, subpath, { require }) ?? [];
    } catch {
      return []; // the package does not export this path
    }
  });
}
