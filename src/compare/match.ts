import { humaniseSymbol } from '../diagram/words.ts';
import type { Finding } from '../model/finding.ts';
import { groupBy } from '../summary/collections.ts';

/** Pairs each item of `after` with at most one of `before`: by the first key, then what is left by the next. */
export function matchBy<A, B>(before: B[], after: A[], keys: ((item: A | B) => string | undefined)[]): Map<A, B> {
  const pairs = new Map<A, B>();
  for (const key of keys) {
    const taken = new Set(pairs.values());
    const free = before.filter((item) => !taken.has(item) && key(item) !== undefined);
    const queues = new Map(groupBy(free, key).map((group) => [key(group[0]), group]));
    for (const item of after.filter((candidate) => !pairs.has(candidate))) {
      const partner = queues.get(key(item))?.shift();
      if (partner) pairs.set(item, partner);
    }
  }
  return pairs;
}

interface Identified {
  id: string;
  label?: string;
  reach?: object;
}

/** A title can end in a count or a line number, in brackets. */
export const labelOf = ({ title }: Finding): string => title.replace(/(?: \([^()]*\))+$/, '');

const stem = (id: string): string => id.replace(/~\d+$/, '');

/** Equals in one function are numbered, so adding one can renumber the rest. Wording or reach tells them apart. */
export const SAME_SITE: ((item: Identified) => string)[] = [
  ({ id, label, reach }) => JSON.stringify([id, label, reach]),
  ({ id, label, reach }) => JSON.stringify([stem(id), label, reach]),
  ({ id, label }) => JSON.stringify([id, label]),
  ({ id, label }) => JSON.stringify([stem(id), label]),
  ({ id }) => id,
  ({ id }) => stem(id),
];

/** An id is `[rule:]extension/file#function[/subject]`. That of a curated finding has no such parts. */
const ID_PARTS = /^([^/]*)\/(.*?)#([^/]*)(.*)$/;

/** A title can name the function that holds the finding: as code, or in words if an older toolflow stored it. */
const withoutName = (label: string, symbol: string): string =>
  label.replace(`\`${symbol}\``, '').replace(`“${humaniseSymbol(symbol)}”`, '');

const afterRename =
  (kept: (parts: { file: string; symbol: string; label?: string; reach?: object }) => unknown) =>
  ({ id, label, reach }: Identified): string | undefined => {
    const [, owner, file = '', symbol = '', subject] = ID_PARTS.exec(stem(id)) ?? [];
    const rest = owner && kept({ file, symbol, label, reach });
    return rest ? JSON.stringify([owner, subject, label && withoutName(label, symbol), rest]) : undefined;
  };

/**
 * Follows what `SAME_SITE` left over into a renamed function or file. The rule or API and the wording must be the
 * same. A prompt with no wording must keep its reach, and either its file or its function.
 */
export const RENAMED_SITE: ((item: Identified) => string | undefined)[] = [
  afterRename(({ file, reach }) => [file, reach]),
  afterRename(({ symbol, reach }) => [symbol, reach]),
  afterRename(({ label, reach }) => label && [reach]),
  afterRename(({ label }) => label),
];
