import { readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import Handlebars from 'handlebars';
import { InputError } from '../model/input-error.ts';
import { packagePath } from '../model/package-root.ts';

const EXTENSION = '.hbs';

/** Values reach a template as finished Markdown, so Handlebars must not escape them as HTML. */
const OPTIONS = { noEscape: true, strict: true, preventIndent: true };

export type Render = (template: string, view: object) => string;

function templatesIn(folder: string): Map<string, string> {
  const files = readdirSync(folder).filter((file) => file.endsWith(EXTENSION));
  return new Map(files.sort().map((file) => [basename(file, EXTENSION), join(folder, file)]));
}

function overridesIn(folder: string, bundled: Map<string, string>): Map<string, string> {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
    throw new InputError(`--templates names ${folder}, which is not a folder. Give a folder of ${EXTENSION} files.`);
  }
  const overrides = templatesIn(folder);
  if ([...overrides.keys()].some((name) => bundled.has(name))) return overrides;
  const names = [...bundled.keys()].map((name) => name + EXTENSION).join(', ');
  throw new InputError(`${folder} replaces no template. Name a file in it after one of: ${names}.`);
}

/** The bundled templates, with those of a folder in their place. Each is also a partial under its name. */
export function loadTemplates(folder?: string): Render {
  const bundled = templatesIn(packagePath('templates'));
  const overrides = folder === undefined ? new Map<string, string>() : overridesIn(folder, bundled);
  const handlebars = Handlebars.create();
  const compiled = new Map<string, Handlebars.TemplateDelegate>();
  for (const [name, file] of new Map([...bundled, ...overrides])) {
    const text = new TextDecoder().decode(readFileSync(file)).replaceAll('\r\n', '\n');
    const template = handlebars.compile(text, OPTIONS);
    const named: Handlebars.TemplateDelegate = (view, options) => blaming(file, () => template(view, options));
    // Compiling is lazy, and a mistake should show even where this map needs no such page.
    if (overrides.has(name)) blaming(file, () => handlebars.parse(text));
    compiled.set(name, overrides.has(name) ? named : template);
  }
  handlebars.registerPartial(Object.fromEntries(compiled));
  return (name, view) => {
    const template = compiled.get(name);
    if (!template) throw new Error(`There is no template ${name}.`);
    return `${template(view)
      .replace(/\n{3,}/g, '\n\n')
      .trim()}\n`;
  };
}

function blaming<Result>(file: string, run: () => Result): Result {
  try {
    return run();
  } catch (error) {
    if (error instanceof InputError) throw error;
    const cause = (error as Error).message.replace(' in [object Object]', '');
    throw new InputError(`${file}: ${cause}\nCorrect the template. The bundled one shows which values it is given.`);
  }
}
