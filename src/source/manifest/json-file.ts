import { join } from 'node:path';
import * as jsonc from 'jsonc-parser';
import { InputError } from '../../model/input-error.ts';
import { type FileTree, UnreadableFile } from '../checkout/file-tree.ts';
import { MAX_JSON_DEPTH } from '../limits.ts';

export type JsonPath = (string | number)[];

export interface JsonFile {
  path: string;
  value: unknown;
  /** The line of the value at a path, or of the nearest thing around it. */
  lineOf(path: JsonPath): number;
}

/** Throws an `InputError` that names the file and the line. Comments and trailing commas pass. */
export function readJson(tree: FileTree, path: string): JsonFile {
  const text = readText(tree, path);
  const lineAt = (offset: number) => text.slice(0, offset).split('\n').length;
  const refuse = (offset: number, cause: string): never => {
    throw new InputError(`${join(tree.root, path)}:${lineAt(offset)} ${cause}. Correct the file and run again.`);
  };
  let depth = 0;
  const enter = (offset: number) => {
    if (++depth > MAX_JSON_DEPTH) refuse(offset, `is nested deeper than the limit of ${MAX_JSON_DEPTH} levels`);
  };
  const leave = () => void depth--;
  const options = { allowTrailingComma: true };
  const onError = (code: number, offset: number) =>
    refuse(
      offset,
      `is not valid JSON: ${jsonc
        .printParseErrorCode(code)
        .replace(/\B[A-Z]/g, ' $&')
        .toLowerCase()}`,
    );
  jsonc.visit(
    text,
    { onObjectBegin: enter, onArrayBegin: enter, onObjectEnd: leave, onArrayEnd: leave, onError },
    options,
  );

  const root = jsonc.parseTree(text, [], options);
  const lineOf = (at: JsonPath): number => {
    const node = root && jsonc.findNodeAtLocation(root, at);
    if (!node) return at.length > 0 ? lineOf(at.slice(0, -1)) : 1;
    return lineAt(node.parent?.type === 'property' ? node.parent.offset : node.offset);
  };
  return { path, value: root && jsonc.getNodeValue(root), lineOf };
}

function readText(tree: FileTree, path: string): string {
  try {
    return tree.read(path);
  } catch (error) {
    if (!(error instanceof UnreadableFile)) throw error;
    throw new InputError(`In ${tree.root}, ${error.message}. Check that it is the file you meant.`);
  }
}

/** For a file that only gives hints: one that is absent or broken gives none. */
export function tryReadJson(tree: FileTree, path: string): unknown {
  try {
    return tree.file(path) && readJson(tree, path).value;
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
