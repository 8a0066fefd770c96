import { join, posix } from 'node:path';
import { z } from 'zod';
import { InputError } from '../../model/input-error.ts';
import type { FileTree } from '../checkout/file-tree.ts';
import { type JsonFile, readJson } from './json-file.ts';
import { ExtensionMark, Manifest } from './schema.ts';

export interface ManifestFile {
  /** publisher.name, in lower case. */
  id: string;
  folder: string;
  file: JsonFile;
  /** With `%key%` replaced by the text in package.nls.json. */
  manifest: Manifest;
}

const Message = z.union([z.string(), z.object({ message: z.string() }).transform(({ message }) => message)]);
const Messages = z.record(z.string(), Message.optional().catch(undefined)).catch({});
type Messages = z.infer<typeof Messages>;

/** Undefined where the folder has no package.json, or that of some other kind of package. */
export function readManifest(tree: FileTree, folder: string): ManifestFile | undefined {
  const path = posix.join(folder, 'package.json');
  if (!tree.file(path)) return undefined;
  const file = readJson(tree, path);
  if (!ExtensionMark.safeParse(file.value).success) return undefined;

  const nls = posix.join(folder, 'package.nls.json');
  const messages = tree.file(nls) ? Messages.parse(readJson(tree, nls).value) : {};
  const { data: manifest, error } = Manifest.safeParse(localise(file.value, messages));
  if (!manifest) {
    const at = (error.issues[0]?.path ?? []).filter((key) => typeof key !== 'symbol');
    const place = `${join(tree.root, path)}:${file.lineOf(at)}`;
    throw new InputError(
      `${place} has a wrong "${at.join('.')}" (${error.issues[0]?.message}). Correct it and run again.`,
    );
  }
  const id = `${manifest.publisher ?? 'undefined_publisher'}.${manifest.name}`.toLowerCase();
  return { id, folder, file, manifest };
}

function localise(value: unknown, messages: Messages): unknown {
  if (typeof value === 'string') {
    const key = /^%(.+)%$/.exec(value)?.[1];
    return (key && Object.hasOwn(messages, key) ? messages[key] : undefined) ?? value;
  }
  if (Array.isArray(value)) return value.map((item) => localise(item, messages));
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, localise(item, messages)]));
}
