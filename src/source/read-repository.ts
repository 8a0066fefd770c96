import { InputError } from '../model/input-error.ts';
import type { Checkout, Problem } from '../model/map.ts';
import { FileTree } from './checkout/file-tree.ts';
import type { OpenedFolder } from './checkout/open.ts';
import type { Revision } from './checkout/revision.ts';
import { ModuleResolver } from './code/module-resolver.ts';
import { Modules } from './code/modules.ts';
import type { ExtensionSource } from './extension-source.ts';
import { commandsOf } from './manifest/contributions.ts';
import { findExtensions, offersTools } from './manifest/find-extensions.ts';
import { tryReadJson } from './manifest/json-file.ts';
import type { ManifestFile } from './manifest/read-manifest.ts';
import { PackageJson } from './manifest/schema.ts';
import { type ExtensionCode, problemsOf, readCode, toExtensionSource } from './read-extension.ts';

/** A folder that the user asked for, and what they called it. */
export type GivenFolder = OpenedFolder & { name: string };

export interface Repository {
  name: string;
  tree: FileTree;
  checkout: Checkout;
  extensions: ExtensionSource[];
  problems: Problem[];
}

/** Reads the extensions in some folders of one repository. */
export function readRepository(folders: [GivenFolder, ...GivenFolder[]]): Repository {
  const [{ root, revision, name }] = folders;
  const tree = new FileTree(root);
  const resolver = new ModuleResolver(tree);
  const found = folders.map((given) => {
    const extensions = findExtensions(tree, given.folder);
    if (extensions.length > 0) return extensions;
    throw new InputError(
      `${given.name} holds no VS Code extension: no package.json in it has "engines.vscode". Give the folder of an extension, or the root of its repository.`,
    );
  });
  const code = chooseExtensions(found, (extension) => readCode(extension, new Modules(tree, resolver)));
  const id = checkoutId(tree, code);
  return {
    name,
    tree,
    checkout: { id, commit: revision?.commit, ...revision?.remote, dirty: !!revision && isDirty(revision, code) },
    extensions: code.map((one) => toExtensionSource(one, id)),
    problems: code.flatMap((one) => problemsOf(one, id)),
  };
}

/** Of a monorepo's extensions, those that offer tools, and those whose id or commands their code mentions. */
function chooseExtensions(found: ManifestFile[][], read: (extension: ManifestFile) => ExtensionCode): ExtensionCode[] {
  const wanted = found.flatMap((group) => (group.some(offersTools) ? group.filter(offersTools) : group));
  const chosen = new Map(wanted.map((extension) => [extension.folder, extension]));
  const code: ExtensionCode[] = [];
  for (const extension of chosen.values()) {
    const own = read(extension);
    code.push(own);
    const taken = new Set([...chosen.values()].flatMap((other) => [other.id, ...commandsOf(other)]));
    const others = found.flat().filter((other) => other.manifest.main && !taken.has(other.id));
    if (others.length === 0) continue;
    const words = new Set(own.loaded.flatMap(({ file }) => file.text.match(/(?<=['"`])[\w.-]+(?=['"`])/g) ?? []));
    const named = new Set([...words].filter((word) => !taken.has(word)).map((word) => word.toLowerCase()));
    for (const other of others) {
      const isNamed = [other.id, ...commandsOf(other)].some((word) => named.has(word.toLowerCase()));
      if (isNamed && !taken.has(other.id)) chosen.set(other.folder, other);
      if (isNamed) taken.add(other.id);
    }
  }
  return code.sort((a, b) => (a.extension.id < b.extension.id ? -1 : 1));
}

/** From the content alone, so that it is the same in every clone, and with no git at all. */
function checkoutId(tree: FileTree, code: ExtensionCode[]): string {
  const ids = code.map(({ extension }) => extension.id);
  const rootName = ids.length > 1 && PackageJson.safeParse(tryReadJson(tree, 'package.json')).data?.name;
  return rootName || (ids[0] ?? '');
}

/** An untracked file counts only where it was analysed, so that build output and the map's own pages do not. */
function isDirty({ modified, tracked }: Revision, code: ExtensionCode[]): boolean {
  const analysed = code.flatMap(({ extension, loaded }) => [extension.file.path, ...loaded.map(({ path }) => path)]);
  // A submodule is tracked as its folder.
  const isTracked = (path: string): boolean =>
    tracked.has(path) || (path.includes('/') && isTracked(path.replace(/\/[^/]*$/, '')));
  return modified || !analysed.every(isTracked);
}
