import { z } from 'zod';
import { InputError } from '../model/input-error.ts';
import { parseVersioned } from '../model/versioned.ts';

const RECORD_VERSION = 1;

/** Kept in the wiki: what the last run wrote there, as the id of each file's content. */
const WikiRecord = z.object({ formatVersion: z.literal(RECORD_VERSION), files: z.record(z.string(), z.string()) });

/** Ids of contents, by path. */
type Ids = Map<string, string>;

export interface WikiChange {
  action: 'add' | 'update' | 'remove';
  path: string;
}

export const recordPath = (prefix: string): string => `.toolflow/${prefix}.json`;

export function formatRecord(files: Ids): string {
  const sorted = [...files.keys()].sort().map((path) => [path, files.get(path)]);
  return `${JSON.stringify({ formatVersion: RECORD_VERSION, files: Object.fromEntries(sorted) }, null, 2)}\n`;
}

export function parseRecord(text: string, prefix: string): Ids {
  const { files } = parseVersioned(text, WikiRecord, {
    name: `The wiki's ${recordPath(prefix)}`,
    kind: 'record of published pages',
    version: RECORD_VERSION,
    remedy: "Restore it from the wiki's history.",
  });
  // Whoever edits the wiki can edit the record, so it has no say over what lies outside the prefix.
  const isUnderPrefix = (path: string): boolean =>
    path === `${prefix}.md` || path.startsWith(`${prefix}-`) || path.startsWith(`${prefix}/`);
  return new Map(Object.entries(files).filter(([path]) => isUnderPrefix(path)));
}

/** What turns the wiki's `current` files into the `wanted` ones. Refuses where someone's work would be lost. */
export function planChanges(wanted: Ids, current: Ids, recorded: Ids, overwrite: boolean): WikiChange[] {
  const changes = [...new Set([...wanted.keys(), ...recorded.keys()])]
    .filter((path) => wanted.get(path) !== current.get(path))
    .sort()
    .map((path): WikiChange => ({ path, action: !wanted.has(path) ? 'remove' : current.has(path) ? 'update' : 'add' }));

  const names = new Set([...wanted.keys()].flatMap((path) => [wikiName(path), ...foldersOf(path)]));
  const foreign = [...current.keys()].filter(
    (path) => !recorded.has(path) && wanted.get(path) !== current.get(path) && names.has(wikiName(path)),
  );
  if (foreign.length > 0) {
    throw new InputError(
      `The wiki has pages of the same names that toolflow did not write:\n${indented(foreign)}\n` +
        'Nothing was published. Rename them in the wiki, or choose another --prefix.',
    );
  }

  const edited = changes
    .filter(({ action, path }) => action !== 'add' && current.get(path) !== recorded.get(path))
    .map(({ path }) => path);
  if (edited.length > 0 && !overwrite) {
    throw new InputError(
      `These pages were edited in the wiki after toolflow wrote them:\n${indented(edited)}\n` +
        'Nothing was published. Move the edits into the profile or another page, then run again with --overwrite.',
    );
  }
  return changes;
}

const PAGE = /([^/]+)\.(?:md|markdown|mediawiki|wiki|textile|rdoc|org|creole|rst|asciidoc|adoc|pod)$/i;

/** A wiki finds a page by its name alone, whatever its folder, case or markup. */
function wikiName(path: string): string {
  const page = PAGE.exec(path)?.[1];
  return page ? `${page.toLowerCase().replaceAll(' ', '-')}.md` : path;
}

const foldersOf = (path: string): string[] => [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));

const indented = (paths: string[]): string => paths.map((path) => `  ${path}`).join('\n');
