import type { ts } from 'ts-morph';
import type { ExtensionSource } from '../source/extension-source.ts';
import { append, cached } from './cached.ts';

/** The files of a monorepo's other packages that have no access to `vscode`, each with its package's folder. */
export const librariesOf = cached((source: ExtensionSource): Map<ts.Node, string> => {
  const home = source.info.manifest.file.split('/').slice(0, -1);
  const byFolder = new Map<string, ts.SourceFile[]>();
  for (const file of home.length > 0 ? source.files : []) {
    const parts = source.locate(file).file.split('/');
    const shared = home.findIndex((part, index) => parts[index] !== part);
    if (shared >= 0) append(byFolder, parts.slice(0, shared + 1).join('/'), file);
  }
  const isLibrary = [...byFolder.values()].flat().every((file) => !source.imports('vscode', file));
  return new Map(
    isLibrary ? [...byFolder].flatMap(([folder, files]) => files.map((file) => [file, folder] as const)) : [],
  );
});
