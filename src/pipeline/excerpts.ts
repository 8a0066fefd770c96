import type { Location } from '../model/location.ts';
import type { ToolMap } from '../model/map.ts';
import type { Sources } from '../source/read-sources.ts';

const LINES_BEFORE = 2;
const LINES_AFTER = 3;
const MAX_LINE_LENGTH = 200;
const MAX_CHARACTERS = 1_500_000;

/** The lines around every place that a map cites, within a fixed size. What a reader opens first comes first. */
export function collectExcerpts(map: Omit<ToolMap, 'excerpts'>, { textOf }: Sources): ToolMap['excerpts'] {
  const files = new Map<string, { source: string[]; kept: Record<number, string> }>();
  let size = 0;
  visitLocations([map.findings, map.narrative, map.tools, map.flows], ({ checkout, file, line }) => {
    if (size > MAX_CHARACTERS) return;
    const key = `${checkout}:${file}`;
    const entry = files.get(key) ?? { source: textOf(checkout, file)?.trimEnd().split('\n') ?? [], kept: {} };
    files.set(key, entry);
    for (let number = line - LINES_BEFORE; number <= line + LINES_AFTER; number++) {
      const text = entry.source[number - 1];
      if (text === undefined || number in entry.kept) continue;
      entry.kept[number] = text.length > MAX_LINE_LENGTH ? `${text.slice(0, MAX_LINE_LENGTH)}…` : text;
      size += Math.min(text.length, MAX_LINE_LENGTH);
    }
  });
  return Object.fromEntries([...files].sort(([a], [b]) => (a < b ? -1 : 1)).map(([key, { kept }]) => [key, kept]));
}

/** These hold JSON from a manifest or a profile, where an object may look like a location and not be one. */
const FOREIGN = new Set(['inputSchema', 'schemaDefault', 'input', 'settings']);

function visitLocations(value: unknown, visit: (at: Location) => void): void {
  if (typeof value !== 'object' || value === null) return;
  if ('checkout' in value && 'line' in value) {
    visit(value as Location);
    return;
  }
  for (const [key, item] of Object.entries(value)) if (!FOREIGN.has(key)) visitLocations(item, visit);
}
