import { posix } from 'node:path';
import type { FileTree } from '../checkout/file-tree.ts';
import { isBuildOutput, isTestPath } from '../path-kinds.ts';
import { type ManifestFile, readManifest } from './read-manifest.ts';

/** The folders of the packages under a folder, other than test fixtures and copies in build output. */
export function packageFolders(tree: FileTree, folder: string): string[] {
  const folders = tree
    .list(folder)
    .filter((file) => posix.basename(file) === 'package.json' && !isTestPath(file.slice(folder.length)))
    .map((file) => posix.dirname(file).replace(/^\.$/, ''));
  const isCopy = (inner: string) => [folder, ...folders].some((outer) => isBuildOutput(`${pathFrom(outer, inner)}/`));
  return folders.filter((inner) => !isCopy(inner));
}

export const pathFrom = (folder: string, path: string): string => posix.relative(`/${folder}`, `/${path}`);

/** The extension in a folder, or else those under it. */
export function findExtensions(tree: FileTree, folder: string): ManifestFile[] {
  const own = readManifest(tree, folder);
  const isWorkspaceRoot = own?.manifest.workspaces && !own.manifest.main && !own.manifest.browser && !offersTools(own);
  if (own && !isWorkspaceRoot) return [own];
  // Only what may be an extension has to parse: a monorepo can hold templates and deliberately broken packages.
  const mayBeExtension = (inner: string) =>
    /"(vscode|contributes)"\s*:/.test(tree.tryRead(posix.join(inner, 'package.json')) ?? '"vscode":');
  return packageFolders(tree, folder)
    .filter((inner) => inner !== folder && mayBeExtension(inner))
    .flatMap((inner) => readManifest(tree, inner) ?? []);
}

export const offersTools = ({ manifest: { contributes } }: ManifestFile): boolean =>
  contributes.languageModelTools.length + contributes.mcpServerDefinitionProviders.length > 0;
