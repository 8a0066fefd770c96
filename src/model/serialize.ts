import type { ToolMap } from './map.ts';

/** Deep enough for a line per route and per step, which keeps a large map small and a diff of it readable. */
const INDENTED_LEVELS = 4;

const MOST_BYTES_PER_CHARACTER = 3;

export const serializeMap = (map: ToolMap): string => new TextDecoder().decode(encodeMap(map));

/** The content of `map.json`. It is encoded piece by piece, as one string of a large map takes twice the room. */
export function encodeMap(map: ToolMap): Uint8Array<ArrayBuffer> {
  let bytes = Buffer.alloc(0);
  let size = 0;
  function append(piece: string): void {
    const needed = size + MOST_BYTES_PER_CHARACTER * piece.length;
    if (needed > bytes.length) {
      const larger = Buffer.alloc(2 * needed);
      bytes.copy(larger, 0, 0, size);
      bytes = larger;
    }
    size += bytes.write(piece, size);
  }
  write(map, 0, append);
  append('\n');
  return bytes.subarray(0, size);
}

function write(value: unknown, level: number, append: (piece: string) => void): void {
  const isOpen = level < INDENTED_LEVELS && typeof value === 'object' && value !== null && !('line' in value);
  const entries = isOpen ? Object.entries(value).filter(([, item]) => item !== undefined) : [];
  if (entries.length === 0) {
    append(JSON.stringify(value));
    return;
  }
  const isList = Array.isArray(value);
  const indent = '  '.repeat(level);
  let separator = isList ? '[' : '{';
  for (const [key, item] of entries) {
    append(`${separator}\n${indent}  ${isList ? '' : `${JSON.stringify(key)}: `}`);
    write(item, level + 1, append);
    separator = ',';
  }
  append(`\n${indent}${isList ? ']' : '}'}`);
}
