import { stringify } from 'devalue';
import { locationKey } from '../../model/location.ts';
import type { PageData } from '../page-data.ts';
import { isPlace } from './sources.ts';

interface Shared {
  id: number;
  value: unknown;
}

/**
 * Makes equal values one object, which devalue then writes once: routes repeat the same places, paths and steps.
 * It also makes the text depend on values alone, so a saved map gives the same bytes as a fresh one.
 */
function share(root: unknown): unknown {
  const byContent = new Map<string, Shared>();
  const seen = new Map<unknown, Shared>();
  let ids = 0;

  function rebuild(value: object): Shared {
    const entries = (value instanceof Map ? [...value] : Object.entries(value)).filter(
      ([, part]) => part !== undefined,
    );
    let content = Object.prototype.toString.call(value);
    for (const entry of entries) {
      const part = visit(entry[1]);
      content += ` ${visit(entry[0]).id}:${part.id}`;
      entry[1] = part.value;
    }
    let shared = byContent.get(content);
    if (!shared) {
      const list = Array.isArray(value) && entries.map(([, part]) => part);
      shared = { id: ids++, value: list || (value instanceof Map ? new Map(entries) : Object.fromEntries(entries)) };
      byContent.set(content, shared);
    }
    return shared;
  }

  function visit(value: unknown): Shared {
    // Most objects are places, which have a quicker key.
    const key = isPlace(value) ? `\0${locationKey(value)}` : value;
    let shared = seen.get(key);
    if (!shared) {
      shared = typeof value === 'object' && value !== null ? rebuild(value) : { id: ids++, value };
      seen.set(key, shared);
    }
    return shared;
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
