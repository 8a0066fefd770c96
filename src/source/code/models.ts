// A model is a short TypeScript file that stands in for a package, and is traced like the extension's own source.
import { readFileSync } from 'node:fs';
import { globSync } from 'tinyglobby';
import type { ts } from 'ts-morph';
import { packagePath } from '../../model/package-root.ts';
import { fromCompilerPath, toCompilerPath } from './compiler-paths.ts';
import { packageOf } from './package-names.ts';
import { type ParsedModule, parseModule } from './parse.ts';

/** No file of a checkout has a path that begins so. */
const FOLDER = '<models>/';
const PREFIX = toCompilerPath(FOLDER);

export const isInModel = (node: ts.Node): boolean => node.getSourceFile().fileName.startsWith(PREFIX);

/** What is imported to get the model that holds a node. */
export const modelledBy = (node: ts.Node): string =>
  fromCompilerPath(node.getSourceFile().fileName).slice(FOLDER.length, -'.ts'.length);

/** Whatever a model does not export comes from the package itself, which is not read. */
export const parseModel = (specifier: string, text: string): ParsedModule =>
  parseModule(`${FOLDER}${specifier}.ts`, `${text}\nexport * from ${JSON.stringify(specifier)};\n`);

/** A module is imported with its ending or without. */
export const nameOf = (specifier: string): string => specifier.replace(/\.js$/, '');

let bundled: Set<string> | undefined;

function bundledText(specifier: string): string | undefined {
  bundled ??= new Set(globSync('**/*.ts', { cwd: packagePath('models'), ignore: '*.d.ts' }));
  return bundled.has(`${specifier}.ts`) ? readFileSync(packagePath(`models/${specifier}.ts`), 'utf8') : undefined;
}

/** The models of the packages that one extension imports. */
export class Models {
  /** The text of each model that a profile brings, by what is imported. These come before the bundled ones. */
  readonly #added = new Map<string, string>();
  readonly #parsed = new Map<string, ParsedModule | undefined>();

  add(texts: Iterable<[string, string]>): void {
    for (const [specifier, text] of texts) this.#added.set(nameOf(specifier), text);
  }

  /** Inside a model, the name of its own package means the package itself. */
  of(specifier: string, from: ts.SourceFile): ts.SourceFile | undefined {
    const name = nameOf(specifier);
    return isInModel(from) && modelledBy(from) === name ? undefined : this.#parse(name)?.file;
  }

  /** The models that some modules load, and those that these load in turn. */
  loadedBy(modules: ParsedModule[]): ts.SourceFile[] {
    const reached = new Set(modules);
    for (const { loads } of reached) {
      for (const name of loads.flatMap((specifier) => [nameOf(specifier), packageOf(specifier)])) {
        const model = name.startsWith('.') ? undefined : this.#parse(name);
        if (model) reached.add(model);
      }
    }
    return [...reached].slice(modules.length).map(({ file }) => file);
  }

  #parse(name: string): ParsedModule | undefined {
    if (!this.#parsed.has(name)) {
      const text = this.#added.get(name) ?? bundledText(name);
      this.#parsed.set(name, text === undefined ? undefined : parseModel(name, text));
    }
    return this.#parsed.get(name);
  }
}
