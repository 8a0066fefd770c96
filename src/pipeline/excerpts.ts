import type { Location } from '../model/location.ts';
import type { ToolMap } from '../model/map.ts';
import type { Sources } from '../source/read-sources.ts';

const LINES_BEFORE = 2;
const LINES_AFTER = 3;
const MAX_LINE_LENGTH = 200;
const MAX_CHARACTERS = 1_500_000;

interface Excerpt {
  key: string;
  source: string[];
  /** The lines whose surroundings are kept. A map cites most of them many times. */
  cited: Set<number>;
  kept: Record<number, string>;
}

/** The lines around every place that a map cites, within a fixed size. What a reader opens first comes first. */
export function collectExcerpts(map: Omit<ToolMap, 'excerpts'>, { textOf }: Sources): ToolMap['excerpts'] {
  const checkouts = new Map<string, Map<string, Excerpt>>();
  function excerptOf({ checkout, file }: Location): Excerpt {
    const files = checkouts.get(checkout) ?? new Map<string, Excerpt>();
    if (files.size === 0) checkouts.set(checkout, files);
    let excerpt = files.get(file);
    if (!excerpt) {
      const source = textOf(checkout, file)?.trimEnd().split('\n') ?? [];
      excerpt = { key: `${checkout}:${file}`, source, cited: new Set(), kept: {} };
      files.set(file, excerpt);
    }
    return excerpt;
  }
  let size = 0;
  visitLocations([map.findings, map.narrative, map.tools, map.flows], (at) => {
    if (size > MAX_CHARACTERS) return;
    const { source, cited, kept } = excerptOf(at);
    if (cited.has(at.line)) return;
    cited.add(at.line);
    for (let number = at.line - LINES_BEFORE; number <= at.line + LINES_AFTER; number++) {
      const text = source[number - 1];
      if (text === undefined || number in kept) continue;
      kept[number] = text.length > MAX_LINE_LENGTH ? `${text.slice(0, MAX_LINE_LENGTH)}…` : text;
      size += Math.min(text.length, MAX_LINE_LENGTH);
    }
  });
  const excerpts = [...checkouts.values()].flatMap((files) => [...files.values()]);
  return Object.fromEntries(excerpts.sort((a, b) => (a.key < b.key ? -1 : 1)).map(({ key, kept }) => [key, kept]));
}

/** These hold JSON from a manifest or a profile, where an object may look like a location and not be one. */
const FOREIGN = new Set(['inputSchema', 'schemaDefault', 'input', 'settings']);

function visitLocations(value: unknown, visit: (at: Location) => void): void {
  if (typeof value !== 'object' || value === null) return;
  if (Array.isArray(value)) for (const item of value) visitLocations(item, visit);
  else if ('checkout' in value && 'line' in value) visit(value as Location);
  else for (const key in value) if (!FOREIGN.has(key)) visitLocations(value[key as keyof object], visit);
}
