import pretty from 'json-stringify-pretty-compact';
import type { PhrasingContent, Root, RootContent, TableRow } from 'mdast';
import { remark } from 'remark';
import remarkGfm from 'remark-gfm';
import type { Processor } from 'unified';
import { oneLine, spaced } from '../diagram/words.ts';

/** Part of a line. A string is always text, never markup. */
export type Inline = string | PhrasingContent | Inline[] | false | undefined;

export const markdown: Processor<Root, undefined, undefined, Root, string> = remark()
  .use(remarkGfm, { tablePipeAlign: false })
  // GitHub reads text between dollar signs as a formula.
  .data('settings', { bullet: '-', unsafe: [{ character: '$', inConstruct: 'phrasing' }] })
  .freeze();

function nodes(content: Inline): PhrasingContent[] {
  const merged: PhrasingContent[] = [];
  const add = (part: Inline): void => {
    const last = merged.at(-1);
    if (Array.isArray(part)) part.forEach(add);
    else if (!part) return;
    else if (typeof part !== 'string') merged.push(part);
    // What needs escaping can depend on the next character, so neighbouring texts are one node.
    else if (last?.type === 'text') last.value = spaced(last.value + part);
    else merged.push({ type: 'text', value: spaced(part) });
  };
  add(content);
  return merged;
}

/** In a table, a backslash before a pipe cannot be written as code. */
export const code = (text: string): Inline =>
  text.includes('\\|') ? text : oneLine(text) && { type: 'inlineCode', value: oneLine(text) };

export const strong = (content: Inline): Inline => ({ type: 'strong', children: nodes(content) });
export const link = (url: string, content: Inline): Inline => ({ type: 'link', url, children: nodes(content) });

/** A place to link to that outlives a change of its heading. `name` is one of our own codes, never analysed text. */
export const anchor = (name: string): Inline => ({ type: 'html', value: `<a name="${name.toLowerCase()}"></a>` });

/** Text in which backticks mark code. */
export const withCode = (text: string): Inline =>
  oneLine(text)
    .split(/(?<!`)`([^`]+)`(?!`)/)
    .map((part, index) => (index % 2 === 1 ? code(part) : part));

const isEmpty = (part: Inline): boolean => (Array.isArray(part) ? part.every(isEmpty) : !part);

export const joined = (parts: Inline[], separator: Inline = ', '): Inline =>
  parts.filter((part) => !isEmpty(part)).map((part, index) => (index > 0 ? [separator, part] : part));

/** Several lines in one cell of a table. */
export const lines = (parts: Inline[]): Inline => joined(parts, { type: 'html', value: '<br>' });

/** Blocks of code keep their text, so a mark that would reorder it is spelt out, as JSON and TypeScript read it. */
const spelt = (mark: string): string => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`;

const write = (node: RootContent): string =>
  markdown
    .stringify({ type: 'root', children: [node] })
    .trimEnd()
    .replace(/\p{Bidi_Control}/gu, spelt);

export const inline = (...content: Inline[]): string =>
  isEmpty(content) ? '' : write({ type: 'paragraph', children: nodes(content) });

export const codeBlock = (lang: string, value: string): string => write({ type: 'code', lang, value: value.trimEnd() });

export const jsonBlock = (value: unknown): string => codeBlock('json', pretty(value, { maxLength: 120 }));

/** A table, without the columns in which no row has anything. With no rows it is empty. */
export function table(header: Inline[], rows: Inline[][]): string {
  const columns = [...header.keys()].filter((column) => rows.some((row) => !isEmpty(row[column])));
  const toRow = (cells: Inline[]): TableRow => ({
    type: 'tableRow',
    children: columns.map((column) => ({ type: 'tableCell', children: nodes(cells[column]) })),
  });
  return columns.length > 0 ? write({ type: 'table', children: [header, ...rows].map(toRow) }) : '';
}
