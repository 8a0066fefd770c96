import type { ts } from 'ts-morph';
import type { FileTree } from '../checkout/file-tree.ts';
import { tryReadJson } from '../manifest/json-file.ts';

/** The compiler sees every checkout at this made-up place, whatever the platform and the folder's real name. */
const ROOT = '/checkout/';

export const toCompilerPath = (path: string): string => ROOT + path;

/** Something that is outside the checkout comes back as a path that no tree has. */
export const fromCompilerPath = (path: string): string =>
  `${path}/`.startsWith(ROOT) ? path.slice(ROOT.length) : '..';

/** The compiler reads only JSON through it. `clean` takes out what the compiler would trip over. */
export function resolutionHost(
  tree: FileTree,
  clean = (json: unknown) => json,
): ts.ModuleResolutionHost & ts.ParseConfigHost {
  // The compiler prefers declarations to the JavaScript beside them; the tracer needs the code.
  const describesCode = (path: string) =>
    /\.d\.[cm]?ts$/.test(path) && tree.file(path.replace(/d\.([cm]?)ts$/, '$1js'));
  return {
    useCaseSensitiveFileNames: true,
    fileExists: (path) => tree.file(fromCompilerPath(path)) !== undefined && !describesCode(fromCompilerPath(path)),
    directoryExists: (path) => tree.isFolder(fromCompilerPath(path)),
    readFile: (path) => JSON.stringify(clean(tryReadJson(tree, fromCompilerPath(path)))),
    readDirectory: () => [],
  };
}
