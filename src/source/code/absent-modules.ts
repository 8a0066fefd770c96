import { ts } from 'ts-morph';
import { fromCompilerPath } from './compiler-paths.ts';
import { LIBRARY_FOLDER } from './library.ts';
import type { Modules } from './modules.ts';
import { PARSE_OPTIONS, type ParsedModule } from './parse.ts';

const ASSET = /\.(json|html?|s?css|svg|png|md|txt|ya?ml|sh|ps1|py|wasm)(\?.*)?$/;

/**
 * Declares as `any` the checkout's own modules that are missing or were left out, and whatever `require` gives.
 * The checker would else type them like a package that is not installed, which is taken not to prompt.
 */
export function declareAbsentModules(loaded: ParsedModule[], modules: Modules): ts.SourceFile {
  const absent = loaded.flatMap(({ file, loads }) =>
    loads.filter(
      (specifier) =>
        !ASSET.test(specifier) &&
        !modules.importedBy(file, specifier) &&
        modules.resolver.isOwn(specifier, fromCompilerPath(file.fileName)),
    ),
  );
  // A relative name can be declared only as a pattern.
  const declarations = [...new Set(absent)].map((specifier) => `declare module ${JSON.stringify(`*${specifier}`)};`);
  const text = ['declare function require(id: string): any;', ...declarations].join('\n');
  return ts.createSourceFile(`${LIBRARY_FOLDER}/absent.d.ts`, text, PARSE_OPTIONS, true);
}
