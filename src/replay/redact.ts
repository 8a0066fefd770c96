import { existsSync } from 'node:fs';

export type Redact = (text: string) => string;

/** The start of an absolute path, and its first folder. One that follows a name, a `~` or a host is not absolute. */
const ABSOLUTE = /(?<=^|[^\w.~}/-]|file:\/\/)(\/[^\s/"'`]+)(?:\/[^\s/"'`]+)*(?=\/[^\s/"'`])/g;

/** Puts names in place of local folders. Of any other path that is on this machine, only the last part is kept. */
export function redactor(names: [folder: string, name: string][]): Redact {
  const longestFirst = names
    .flatMap(([folder, name]) => [folder, encodeURI(folder)].map((spelling) => [spelling, name] as const))
    .filter(([folder]) => folder.length > 1)
    .sort(([a], [b]) => b.length - a.length);
  return (text) =>
    longestFirst
      .reduce((rest, [folder, name]) => replaceFolder(rest, folder, name), text)
      .replace(ABSOLUTE, (folder, first) => (existsSync(first) ? '…' : folder));
}

function replaceFolder(text: string, folder: string, name: string): string {
  return text.replaceAll(folder, (found, at: number) => {
    const isPartOfAnother = /[\w.-]/.test(text[at - 1] ?? '') || /[\w-]/.test(text[at + found.length] ?? '');
    return isPartOfAnother ? found : name;
  });
}

/** A copy of JSON data with every string in it rewritten. */
export const mapStrings = <Data>(data: Data, rewrite: (text: string) => string): Data =>
  JSON.parse(JSON.stringify(data), (_, value) => (typeof value === 'string' ? rewrite(value) : value));
