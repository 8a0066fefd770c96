import { stringify } from 'devalue';
import type { PageData } from '../page-data.ts';

/**
 * Makes equal values one object, which devalue then writes once: routes repeat the same places, paths and steps.
 * It also makes the text depend on values alone, so a saved map gives the same bytes as a fresh one.
 */
function share(root: unknown): unknown {
  const byContent = new Map<string, { id: number; value: unknown }>();
  const seen = new Map<unknown, { id: number; value: unknown }>();

  function intern(content: string, value: unknown): { id: number; value: unknown } {
    const entry = byContent.get(content) ?? { id: byContent.size, value };
    byContent.set(content, entry);
    return entry;
  }

  function build(value: unknown): { id: number; value: unknown } {
    if (typeof value !== 'object' || value === null) return intern(`${typeof value} ${value}`, value);
    const parts = (value instanceof Map ? [...value] : Object.entries(value))
      .filter(([, inner]) => inner !== undefined)
      .map(([key, inner]) => [key, visit(inner)] as const);
    const entries = parts.map(([key, part]) => [key, part.value] as const);
    const content = JSON.stringify(parts.map(([key, { id }]) => [key, id]));
    if (Array.isArray(value))
      return intern(
        `list ${content}`,
        entries.map(([, inner]) => inner),
      );
    return value instanceof Map
      ? intern(`map ${content}`, new Map(entries))
      : intern(content, Object.fromEntries(entries));
  }

  function visit(value: unknown): { id: number; value: unknown } {
    const entry = seen.get(value) ?? build(value);
    seen.set(value, entry);
    return entry;
  }

  return visit(root).value;
}

/** What is given up, in this order, while the page is too large. */
const SAVINGS: [what: string, drop: (data: PageData) => void][] = [
  [
    'the lists of effects that no person must answer',
    ({ tools, scenarios }) => {
      for (const route of [...tools, ...scenarios].flatMap(({ routes }) => routes)) {
        route.facts = route.facts.filter(({ kind, blocks }) => blocks && /ui|unresolved|command/.test(kind));
      }
    },
  ],
  [
    'source lines',
    ({ sources }) => {
      for (const file of sources.values()) file.lines = {};
    },
  ],
];

/** The data as the text of a script element, within `limit` bytes if it can be. devalue escapes every `<`. */
export function pack(data: PageData, limit: number): string {
  let text = stringify(share(data));
  for (const [what, drop] of SAVINGS) {
    if (Buffer.byteLength(text) <= limit) break;
    drop(data);
    data.omitted.push(what);
    text = stringify(share(data));
  }
  return text;
}
