import { readFileSync } from 'node:fs';
import { ts } from 'ts-morph';
import { hasModifier } from '../index/syntax.ts';
import { isFile } from '../model/is-file.ts';
import type { Problem } from '../model/map.ts';
import { packagePath } from '../model/package-root.ts';
import { parseModel } from '../source/code/models.ts';
import type { ExtensionSource } from '../source/extension-source.ts';
import type { Profile } from './schema/profile.ts';
import type { Mistake } from './yaml-file.ts';

/** The first name that is imported from `toolflow/model`, and that it does not declare. */
function unknownHelper({ statements }: ts.SourceFile): string | undefined {
  const { file } = parseModel('toolflow', readFileSync(packagePath('models/toolflow.d.ts'), 'utf8'));
  const helpers = file.statements
    .filter(ts.isModuleDeclaration)
    .flatMap(({ body }) => (body as ts.ModuleBlock).statements)
    .filter(ts.isFunctionDeclaration)
    .map(({ name }) => name?.text);
  return statements
    .filter(ts.isImportDeclaration)
    .filter(({ moduleSpecifier }) => ts.isStringLiteral(moduleSpecifier) && moduleSpecifier.text === 'toolflow/model')
    .flatMap(({ importClause }) => (importClause?.namedBindings as ts.NamedImports | undefined)?.elements ?? [])
    .map(({ propertyName, name }) => (propertyName ?? name).text)
    .find((name) => !helpers.includes(name));
}

const isExport = (statement: ts.Statement): boolean =>
  ts.isExportDeclaration(statement) ||
  ts.isExportAssignment(statement) ||
  hasModifier(statement, ts.SyntaxKind.ExportKeyword);

function faultOf(name: string, path: string, text: string): string | undefined {
  const { file, syntaxError, loads } = parseModel(name, text);
  const relative = loads.find((specifier) => ts.isExternalModuleNameRelative(specifier));
  if (relative) return `${path} imports ${relative}. A model is one file, and imports only packages`;
  const helper = unknownHelper(file);
  if (helper) return `${path} imports \`${helper}\`, which toolflow/model does not have. See models/toolflow.d.ts`;
  // The last statement is not the author's.
  const isEmpty = !file.statements.slice(0, -1).some(isExport);
  if (!syntaxError) return isEmpty ? `${path} has no \`export\`. A model is an ES module in TypeScript` : undefined;
  const line = Math.min(file.getLineAndCharacterOfPosition(syntaxError.start).line + 1, text.split('\n').length);
  const cause = ts.flattenDiagnosticMessageText(syntaxError.messageText, ' ').replace(/\.$/, '');
  return `${path}:${line} has a syntax error (${cause})`;
}

/** The stand-ins that a profile brings for packages. They are read as text, and never run. */
export function readModels(
  profile: Profile,
  locate: (name: string, given: string) => string,
): { models: Map<string, string>; mistakes: Mistake[] } {
  const models = new Map<string, string>();
  const mistakes: Mistake[] = [];
  for (const [name, given] of Object.entries(profile.models)) {
    const path = locate(name, given);
    const text = isFile(path) ? readFileSync(path, 'utf8') : undefined;
    const message =
      name === 'vscode' || ts.isExternalModuleNameRelative(name)
        ? `A model stands in for a package, and \`${name}\` is not one. Use the name that the code imports`
        : text === undefined
          ? `There is no file at ${path}`
          : faultOf(name, path, text);
    if (message) mistakes.push({ path: ['models', name], message });
    else models.set(name, text ?? '');
  }
  return { models, mistakes };
}

/** A model under a wrong name would leave its package to the general rule, with nothing to show for it. */
export const unusedModels = (
  profile: { models: Map<string, string> } | undefined,
  sources: ExtensionSource[],
): Problem[] =>
  [...(profile?.models.keys() ?? [])]
    .filter((name) => !sources.some((source) => source.imports(name)))
    .map((name) => ({
      kind: 'stale',
      message: `No mapped code imports \`${name}\`, so its model is not used. Name it as the code imports it, with any subpath.`,
    }));
