import { ts } from 'ts-morph';
import { fromCompilerPath } from './compiler-paths.ts';
import { LIBRARY_FOLDER, libraryFile, VSCODE_TYPES } from './library.ts';
import type { Modules } from './modules.ts';

/** The same for every extension, so that a tsconfig changes only how modules are found. */
const OPTIONS: ts.CompilerOptions = {
  target: ts.ScriptTarget.ESNext,
  module: ts.ModuleKind.Preserve,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  lib: ['lib.esnext.d.ts'],
  types: [],
  jsx: ts.JsxEmit.Preserve,
  strict: true,
  allowJs: true,
  allowImportingTsExtensions: true,
  experimentalDecorators: true,
  libReplacement: false,
  noEmit: true,
  skipLibCheck: true,
};

/** A program whose host serves parsed files from memory. The compiler never touches the disk. */
export function createProgram(roots: ts.SourceFile[], modules: Modules): ts.Program {
  const given = new Map(roots.map((file) => [file.fileName, file]));
  const getSourceFile = (path: string) => {
    if (given.has(path)) return given.get(path);
    if (path.startsWith(`${LIBRARY_FOLDER}/`)) return libraryFile(path);
    const inTree = fromCompilerPath(path);
    return modules.tree.file(inTree) === inTree ? modules.at(inTree)?.file : undefined;
  };
  const resolve = (specifier: string, from: ts.SourceFile): ts.ResolvedModuleFull | undefined => {
    const fileName = modules.importedBy(from, specifier)?.file.fileName;
    const extension = fileName && /(\.d)?\.([cm]?ts)$|\.\w+$/.exec(fileName)?.[0];
    return fileName && extension ? { resolvedFileName: fileName, extension } : undefined;
  };
  const host: ts.CompilerHost = {
    getSourceFile,
    resolveModuleNameLiterals: (literals, _path, _reference, _options, from) =>
      literals.map(({ text }) => ({ resolvedModule: resolve(text, from) })),
    getDefaultLibLocation: () => LIBRARY_FOLDER,
    getDefaultLibFileName: () => `${LIBRARY_FOLDER}/lib.esnext.d.ts`,
    getCurrentDirectory: () => '/',
    getCanonicalFileName: (path) => path,
    useCaseSensitiveFileNames: () => true,
    getNewLine: () => '\n',
    fileExists: () => false,
    readFile: () => undefined,
    writeFile: () => {},
  };
  // The compiler recurses along imports; with the farthest files first, a long chain does not exhaust the stack.
  return ts.createProgram([VSCODE_TYPES, ...[...given.keys()].reverse()], OPTIONS, host);
}
