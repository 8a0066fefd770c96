import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { posix } from 'node:path';
import { getLibFiles } from '@ts-morph/common';
import { ts } from 'ts-morph';
import { PARSE_OPTIONS } from './parse.ts';

export const LIBRARY_FOLDER = '/library';
export const VSCODE_TYPES = `${LIBRARY_FOLDER}/vscode.d.ts`;

const parsed = new Map<string, ts.SourceFile | undefined>();

/** Our own copy of the `vscode` types, or a part of the ECMAScript library. All extensions share them. */
export function libraryFile(path: string): ts.SourceFile | undefined {
  if (!parsed.has(path)) {
    const text = libraryText(path);
    parsed.set(path, text === undefined ? undefined : ts.createSourceFile(path, text, PARSE_OPTIONS, true));
  }
  return parsed.get(path);
}

function libraryText(path: string): string | undefined {
  if (path === VSCODE_TYPES) {
    return readFileSync(createRequire(import.meta.url).resolve('@types/vscode/index.d.ts'), 'utf8');
  }
  const name = posix.basename(path);
  return /^lib\.(es|decorators)/.test(name) ? getLibFiles().find(({ fileName }) => fileName === name)?.text : undefined;
}
