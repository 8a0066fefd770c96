import type { ToolMap } from './map.ts';

/** Deep enough for a line per route and per step, which keeps a large map small and a diff of it readable. */
const INDENTED_LEVELS = 4;

export const serializeMap = (map: ToolMap): string => `${stringify(map, 0)}\n`;

function stringify(value: unknown, level: number): string {
  if (level >= INDENTED_LEVELS || typeof value !== 'object' || value === null || 'line' in value)
    return JSON.stringify(value);
  const isList = Array.isArray(value);
  const entries = Object.entries(value).filter(([, item]) => item !== undefined);
  if (entries.length === 0) return JSON.stringify(value);
  const indent = '  '.repeat(level);
  const lines = entries.map(
    ([key, item]) => `${indent}  ${isList ? '' : `${JSON.stringify(key)}: `}${stringify(item, level + 1)}`,
  );
  return `${isList ? '[' : '{'}\n${lines.join(',\n')}\n${indent}${isList ? ']' : '}'}`;
}
