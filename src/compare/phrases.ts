import { oneLine } from '../diagram/words.ts';
import { fileAndLine, permalink, repositoryUrl } from '../model/links.ts';
import type { Location } from '../model/location.ts';
import type { Checkout } from '../model/map.ts';
import { type Inline, inline, link } from '../report/markdown.ts';

export type Linker = (at: Location) => Inline;

/** In a comment, GitHub makes these mentions, references, links or emoji, and only a code span stops it. */
const ACTIVE = /@\w|#\d|GH-\d|:\/\/|www\.|:[\w+-]+:/i;

/** Always a code span, which the report's cannot be, as it must also fit in a table. */
export const code = (text: string): Inline => oneLine(text) && { type: 'inlineCode', value: oneLine(text) };

/** Text for a comment. Backticks mark code. */
export const quoted = (text: string): Inline =>
  text.split(/((?:`[^`]+`|\S)+)/).map((word) => {
    if (ACTIVE.test(word) || word.split('`').length > 3) return code(word.replaceAll('`', ''));
    return word.split(/`([^`]+)`/).map((part, index) => (index % 2 === 1 ? code(part) : part));
  });

/** Part of a line, in which every string stays text. */
export const line = (literals: TemplateStringsArray, ...parts: Inline[]): Inline =>
  literals.map((literal, index) => {
    const part = parts[index];
    return [literal, typeof part === 'string' ? quoted(part) : part];
  });

export const linkerFor =
  (checkouts: Checkout[]): Linker =>
  (at) => {
    const url = permalink(checkouts, at);
    return url ? link(url, code(fileAndLine(at).replace(/.*\//, ''))) : code(fileAndLine(at));
  };

/** The commit that a checkout was at. */
export function revision(checkout: Checkout): Inline {
  const { commit, dirty } = checkout;
  const repository = repositoryUrl(checkout);
  if (!commit) return 'no commit';
  const short = code(commit.slice(0, 8));
  return [repository ? link(`${repository}/commit/${commit}`, short) : short, dirty && ' with uncommitted changes'];
}

export interface Item {
  text: Inline;
  below?: Item[];
}

export const list = (items: Item[], indent = ''): string =>
  items.map(({ text, below = [] }) => `${indent}- ${inline(text)}\n${list(below, `${indent}  `)}`).join('');
