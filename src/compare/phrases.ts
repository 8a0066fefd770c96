import type { BlockContent, List, PhrasingContent } from 'mdast';
import { remark } from 'remark';
import remarkGfm from 'remark-gfm';
import { fileAndLine, permalink } from '../model/links.ts';
import type { Location } from '../model/location.ts';
import type { Checkout } from '../model/map.ts';

type Part = string | PhrasingContent | PhrasingContent[];
export type Linker = (at: Location) => PhrasingContent;

/** In a comment, GitHub makes these mentions, references, links, emoji or maths, and no escape stops it. */
const CODE = /`([^`]+)`|([^\s`]*(?:@\w|#\d|GH-\d|:\/\/|www\.|\$|:[\w+-]+:)[^\s`]*)/i;

const flat = (text: string): string => text.replace(/[\p{Cc}\s]+/gu, ' ');

export const code = (text: string): PhrasingContent => ({ type: 'inlineCode', value: flat(text) || ' ' });

export const strong = (text: string): PhrasingContent => ({ type: 'strong', children: words(text) });

function words(text: string): PhrasingContent[] {
  return flat(text)
    .split(CODE)
    .flatMap((value, index) => (!value ? [] : index % 3 === 0 ? { type: 'text', value } : code(value)));
}

/** A run of Markdown in which every string stays text, but for `backticks`, which mark code. */
export function line(literals: TemplateStringsArray, ...parts: Part[]): PhrasingContent[] {
  const nodes = literals
    .flatMap((literal, index) => [literal, parts[index] ?? ''])
    .flatMap((part) => (typeof part === 'string' ? words(part) : part));
  // Escaping looks at one node at a time, so neighbours are joined.
  return nodes.reduce<PhrasingContent[]>((joined, node) => {
    const last = joined.at(-1);
    if (last && (node.type === 'text' || node.type === 'inlineCode') && last.type === node.type)
      last.value += node.value;
    else joined.push({ ...node });
    return joined;
  }, []);
}

export const joined = (parts: Part[], separator = ', '): PhrasingContent[] =>
  parts.reduce<PhrasingContent[]>((all, part, index) => line`${all}${index > 0 ? separator : ''}${part}`, []);

export const link = (url: string, label: PhrasingContent): PhrasingContent => ({
  type: 'link',
  url,
  children: [label],
});

export const linkerFor =
  (checkouts: Checkout[]): Linker =>
  (at) => {
    const url = permalink(checkouts, at);
    return url ? link(url, code(fileAndLine({ ...at, file: at.file.replace(/.*\//, '') }))) : code(fileAndLine(at));
  };

/** The commit that a checkout was at. */
export function revision({ commit, github, dirty }: Checkout): PhrasingContent[] {
  if (!commit) return line`no commit`;
  const short = code(commit.slice(0, 8));
  return line`${github ? link(`https://github.com/${github}/commit/${commit}`, short) : short}${dirty ? ' with uncommitted changes' : ''}`;
}

export const paragraph = (children: PhrasingContent[]): BlockContent => ({ type: 'paragraph', children });

export const heading = (depth: 2 | 3, children: PhrasingContent[]): BlockContent => ({
  type: 'heading',
  depth,
  children,
});

export interface Item {
  text: PhrasingContent[];
  below?: Item[];
}

export const list = (items: Item[]): List => ({
  type: 'list',
  spread: false,
  children: items.map(({ text, below = [] }) => ({
    type: 'listItem',
    spread: false,
    children: [paragraph(text), ...(below.length > 0 ? [list(below)] : [])],
  })),
});

export const toMarkdown = (children: BlockContent[]): string =>
  remark().use(remarkGfm).data('settings', { bullet: '-' }).stringify({ type: 'root', children });
