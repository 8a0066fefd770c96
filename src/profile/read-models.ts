import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { ts } from 'ts-morph';
import { parseModel } from '../source/code/models.ts';
import type { Profile } from './schema/profile.ts';
import type { Mistake } from './yaml-file.ts';

function faultOf(name: string, path: string, text: string): string | undefined {
  const { file, syntaxError, loads } = parseModel(name, text);
  const relative = loads.find((specifier) => ts.isExternalModuleNameRelative(specifier));
  if (relative) return `${path} imports ${relative}. A model is one file, and imports only packages`;
  if (!syntaxError) return undefined;
  const line = Math.min(file.getLineAndCharacterOfPosition(syntaxError.start).line + 1, text.split('\n').length);
  const cause = ts.flattenDiagnosticMessageText(syntaxError.messageText, ' ').replace(/\.$/, '');
  return `${path}:${line} has a syntax error (${cause})`;
}

/** The stand-ins that a profile brings for packages. They are read as text, and never run. */
export function readModels(profile: Profile, folder: string): { models: Map<string, string>; mistakes: Mistake[] } {
  const models = new Map<string, string>();
  const mistakes: Mistake[] = [];
  for (const [name, given] of Object.entries(profile.models)) {
    const path = join(folder, given);
    const text = statSync(path, { throwIfNoEntry: false })?.isFile() ? readFileSync(path, 'utf8') : undefined;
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
