import { readFileSync, realpathSync, statSync } from 'node:fs';
import { join, posix, sep } from 'node:path';
import querystring from 'node:querystring';
import { InputError } from '../model/input-error.ts';
import { relink } from './relink.ts';

/** Contents by path in the wiki's repository. */
export type WikiFiles = Map<string, Buffer>;

const INDEX = 'README.md';
const ELSEWHERE = /^(?:[a-z][a-z\d+.-]*:|[/#?]|$)/i;

/** The index and all that it leads to, in the wiki's form. Any other file in the folder stays private. */
export function wikiFiles(folder: string, prefix: string): WikiFiles {
  const files: WikiFiles = new Map();
  const sourceOfName = new Map<string, string>();
  const linkedFrom = new Map<string, string | undefined>([[INDEX, undefined]]);

  for (const [source, referrer] of linkedFrom) {
    const path = wikiPath(source, prefix);
    const namesake = sourceOfName.get(path.toLowerCase());
    if (namesake) throw new InputError(`${namesake} and ${source} would both be ${path} in the wiki. Rename one.`);
    sourceOfName.set(path.toLowerCase(), source);

    const content = readInside(folder, source, referrer);
    const retarget = (url: string): string | undefined => {
      if (ELSEWHERE.test(url)) return undefined;
      const [, file = '', fragment] = /^([^?#]*)[^#]*(#.*)?$/s.exec(url) ?? [];
      const target = posix.join(posix.dirname(source), querystring.unescape(file));
      if (!linkedFrom.has(target)) linkedFrom.set(target, source);
      return wikiPath(target, prefix).replace(/\.md$/, '') + (fragment ?? '');
    };
    files.set(
      path,
      source.endsWith('.md') ? Buffer.from(relink(new TextDecoder().decode(content), retarget)) : content,
    );
  }
  return files;
}

/** Page names are flat in a wiki. Pictures and other attachments may sit in a folder. */
function wikiPath(source: string, prefix: string): string {
  if (source === INDEX) return `${prefix}.md`;
  const plain = source.replace(/[^\w./-]/g, '-');
  return source.endsWith('.md') ? `${prefix}-${plain.replaceAll('/', '-')}` : `${prefix}/${plain}`;
}

function readInside(folder: string, source: string, referrer: string | undefined): Buffer {
  const file = join(folder, source);
  const subject = referrer ? `${join(folder, referrer)} links to ${source}, which` : file;
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) {
    throw new InputError(`${subject} is missing. Write the pages again with "toolflow map" or "toolflow render".`);
  }
  if (source.startsWith('../') || !realpathSync(file).startsWith(realpathSync(folder) + sep)) {
    throw new InputError(`${subject} lies outside ${folder}. Move it into that folder, or link to it by URL.`);
  }
  return readFileSync(file);
}
