import { mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, sep } from 'node:path';

/** A new empty folder. The test run's temporary folder, and so this one, is removed when the run ends. */
export const tempFolder = () => realpathSync.native(mkdtempSync(join(tmpdir(), 'toolflow-test-')));

/** Writes files by their relative paths. Anything but text or bytes is written as JSON. */
export function writeFiles(folder: string, files: Record<string, unknown>) {
  for (const [path, content] of Object.entries(files)) {
    const isRaw = typeof content === 'string' || content instanceof Uint8Array;
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), isRaw ? content : `${JSON.stringify(content, null, 2)}\n`);
  }
  return folder;
}

/** The text of every file under a folder, by its relative path. */
export const readFiles = (folder: string): Record<string, string> =>
  Object.fromEntries(
    readdirSync(folder, { recursive: true, encoding: 'utf8' })
      .filter((path) => statSync(join(folder, path)).isFile())
      .sort()
      .map((path) => [path.replaceAll(sep, '/'), readFileSync(join(folder, path), 'utf8')]),
  );

/** A valid entry of `contributes.languageModelTools`. */
export const toolEntry = (name: string, fields: object = {}) => ({
  name,
  displayName: name,
  modelDescription: `Runs ${name}.`,
  ...fields,
});

/** The manifest of `acme.sample`, whose entry is src/extension.ts, with some fields replaced. */
export const manifestWith = (fields: object = {}) => ({
  name: 'sample',
  publisher: 'acme',
  version: '1.0.0',
  engines: { vscode: '^1.100.0' },
  main: './out/extension.js',
  ...fields,
});

/** Makes an extension in a temporary folder, and returns the folder. */
export const writeExtension = ({ manifest, files }: { manifest?: object; files: Record<string, unknown> }) =>
  writeFiles(tempFolder(), { 'package.json': manifestWith(manifest), ...files });
