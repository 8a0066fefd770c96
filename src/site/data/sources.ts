import { fileKey } from '../../diagram/places.ts';
import { allSteps } from '../../model/flow.ts';
import { type Location, locationKey } from '../../model/location.ts';
import type { ToolMap } from '../../model/map.ts';
import { EXCERPT_RADIUS } from '../excerpt-range.ts';
import type { SourceFile } from '../page-data.ts';

function symbolsByLine({ flows }: ToolMap): Map<string, string> {
  const symbols = new Map<string, string>();
  for (const { symbol, steps, tool } of Object.values(flows)) {
    for (const step of allSteps(steps)) {
      if (!('at' in step)) continue;
      // The flow of a whole tool call is the host's: its steps stand at the methods that the host calls.
      if (!tool) symbols.set(locationKey(step.at), symbol);
      else if (step.kind === 'call' && !symbols.has(locationKey(step.at)))
        symbols.set(locationKey(step.at), 'Chat host');
    }
  }
  return symbols;
}

export const isPlace = (value: unknown): value is Location =>
  typeof value === 'object' && value !== null && 'checkout' in value;

function placesIn(root: object): Iterable<Location> {
  const places = new Map<string, Location>();
  const holders = new Set([root]);
  for (const holder of holders) {
    for (const value of Object.values(holder)) {
      if (isPlace(value)) places.set(locationKey(value), value);
      else if (typeof value === 'object' && value !== null) holders.add(value);
    }
  }
  return places.values();
}

/** The lines around every place that the page cites, and the function that holds it. */
export function sourcesFor(map: ToolMap, citing: object): Map<string, SourceFile> {
  const symbols = symbolsByLine(map);
  const files = new Map<string, SourceFile>();
  for (const at of placesIn(citing)) {
    const file = files.get(fileKey(at)) ?? { lines: {}, symbols: {} };
    files.set(fileKey(at), file);
    const symbol = symbols.get(locationKey(at));
    if (symbol) file.symbols[at.line] = symbol;
    for (let line = at.line - EXCERPT_RADIUS; line <= at.line + EXCERPT_RADIUS; line++) {
      const text = map.excerpts[fileKey(at)]?.[line];
      if (text !== undefined) file.lines[line] = text;
    }
  }
  return new Map([...files].sort(([a], [b]) => (a < b ? -1 : 1)));
}
