import type { Finding } from '../model/finding.ts';
import { groupBy, remembered } from '../summary/collections.ts';

/** No vowels, so that a code spells no word, and none of the signs that look alike. */
const DIGITS = '23456789BCDFHJKMNPQRSTVWXZ';
const SHORT = 4;
const LONG = 6;

/** FNV-1a, as this file also runs where there is no `node:crypto`. */
function digitsOf(id: string, length: number): string {
  let hash = 0x811c9dc5;
  for (const byte of new TextEncoder().encode(id)) hash = Math.imul(hash ^ byte, 0x01000193) >>> 0;
  return Array.from({ length }, (_, place) => DIGITS[Math.floor(hash / DIGITS.length ** place) % DIGITS.length]).join(
    '',
  );
}

/** A short code for each id. It is longer only where two would be the same. */
export const codesFor = (prefix: string, ids: string[]): Map<string, string> =>
  new Map(
    groupBy(ids, (id) => digitsOf(id, SHORT)).flatMap((alike) =>
      alike.map((id): [string, string] => [id, `${prefix}-${digitsOf(id, alike.length > 1 ? LONG : SHORT)}`]),
    ),
  );

const codesOf = remembered((findings: Finding[]) =>
  codesFor(
    'G',
    findings.map(({ id }) => id),
  ),
);

/** Short enough to say in a meeting, and made from the gap's id, so that it is the same after a rerun. */
export const gapCode = ({ findings }: { findings: Finding[] }, id: string): string => codesOf(findings).get(id) ?? id;
