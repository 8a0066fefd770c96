import { ts } from 'ts-morph';
import type { Location } from '../model/location.ts';
import type { Problem } from '../model/map.ts';
import { declareAbsentModules } from './code/absent-modules.ts';
import { fromCompilerPath } from './code/compiler-paths.ts';
import { codeFiles, findEntry } from './code/find-entry.ts';
import { LIBRARY_FOLDER, VSCODE_TYPES } from './code/library.ts';
import { isInModel, Models, nameOf } from './code/models.ts';
import type { Modules } from './code/modules.ts';
import type { ParsedModule } from './code/parse.ts';
import { createProgram } from './code/program.ts';
import type { ExtensionSource } from './extension-source.ts';
import { describeContributions } from './manifest/contributions.ts';
import type { ManifestFile } from './manifest/read-manifest.ts';

/** Extensions keep copies of the proposed APIs that they use. */
const PROPOSED_API = /(^|\/)vscode\.proposed\.[^/]*d\.ts$/;

export interface ExtensionCode {
  extension: ManifestFile;
  modules: Modules;
  entry: ParsedModule | undefined;
  loaded: ParsedModule[];
}

export function readCode(extension: ManifestFile, modules: Modules): ExtensionCode {
  const path = findEntry(extension, modules);
  const entry = path === undefined ? undefined : modules.at(path);
  return {
    extension,
    modules,
    entry,
    loaded: modules.loadedFrom(entry ? [entry.path] : codeFiles(extension, modules)),
  };
}

export function toExtensionSource(
  { extension, modules, entry, loaded }: ExtensionCode,
  checkout: string,
): ExtensionSource {
  const files = loaded.map(({ file }) => file);
  const proposedApis = () =>
    modules.tree.list(extension.folder).flatMap((path) => (PROPOSED_API.test(path) && modules.at(path)?.file) || []);
  const models = new Models();
  let checker: ts.TypeChecker | undefined;
  return {
    ...describeContributions(extension, checkout),
    entry: entry?.file,
    files,
    models,
    imports: (specifier, from) =>
      loaded.some(({ file, loads }) => file === (from ?? file) && loads.map(nameOf).includes(nameOf(specifier))),
    modelFiles: () => models.loadedBy(loaded),
    checker: () =>
      (checker ??= createProgram(
        [...files, ...models.loadedBy(loaded), ...proposedApis(), declareAbsentModules(loaded, modules)],
        modules,
      ).getTypeChecker()),
    resolveImport: (specifier, from) => modules.importedBy(from, specifier)?.file,
    isOwnModule: (specifier, from) => modules.resolver.isOwn(specifier, fromCompilerPath(from.fileName)),
    originOf: ({ fileName, isDeclarationFile }) => {
      if (!isDeclarationFile) return 'project';
      if (fileName === VSCODE_TYPES || PROPOSED_API.test(fileName)) return 'vscode';
      return fileName.startsWith(LIBRARY_FOLDER) ? 'language' : 'project';
    },
    locate: (given) => {
      const node = isInModel(given) ? importOf(given, loaded, models) : given;
      const file = node.getSourceFile();
      return locationIn(checkout, file, node.getStart(file));
    },
  };
}

/** The first import through which the extension's own code loads a model. */
function importOf(node: ts.Node, loaded: ParsedModule[], models: Models): ts.Node {
  const loadsIt = (module: ParsedModule): boolean => models.loadedBy([module]).includes(node.getSourceFile());
  const module = loaded.find(loadsIt) as ParsedModule;
  const specifier = module.loads.find((one) => loadsIt({ ...module, loads: [one] }));
  const imports = module.file.statements.filter(ts.isImportDeclaration);
  return imports.find(({ moduleSpecifier }) => (moduleSpecifier as ts.StringLiteral).text === specifier) ?? module.file;
}

export function problemsOf({ extension, modules, entry, loaded }: ExtensionCode, checkout: string): Problem[] {
  const problems: Problem[] = [];
  if (!entry && loaded.length > 0) {
    problems.push({
      kind: 'setup',
      message: `The module that activates ${extension.id} was not found, so all of its code but the tests was read.`,
      at: { checkout, file: extension.file.path, line: extension.file.lineOf(['main']) },
    });
  }
  for (const { path, file, syntaxError } of loaded) {
    if (!syntaxError) continue;
    const cause = ts.flattenDiagnosticMessageText(syntaxError.messageText, ' ').replace(/\.$/, '');
    const message = `${path} has a syntax error (${cause}). It was read as far as it parses.`;
    problems.push({ kind: 'syntax', message, at: locationIn(checkout, file, syntaxError.start) });
  }
  for (const [file, reason] of modules.skipped) {
    problems.push({ kind: 'skipped', message: `${reason}, so it was left out.`, at: { checkout, file, line: 1 } });
  }
  return problems;
}

const locationIn = (checkout: string, file: ts.SourceFile, position: number): Location => ({
  checkout,
  file: fromCompilerPath(file.fileName),
  line: file.getLineAndCharacterOfPosition(position).line + 1,
});
