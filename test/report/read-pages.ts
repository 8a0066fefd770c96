import { toString as textOf } from 'mdast-util-to-string';
import { buildDiagrams } from '../../src/diagram/build.ts';
import type { ToolMap } from '../../src/model/map.ts';
import { markdown } from '../../src/report/markdown.ts';
import { type PageOptions, renderPages } from '../../src/report/render-pages.ts';

export const pagesOf = (map: ToolMap, options?: PageOptions) => renderPages(map, buildDiagrams(map), options);

/** The cells of the first table under a heading, as a reader sees them. */
export function tableAfter(page: string, heading: string) {
  const { children } = markdown.parse(page);
  const start = children.findIndex((node) => node.type === 'heading' && textOf(node) === heading);
  if (start < 0) throw new Error(`The page has no heading "${heading}".`);
  const table = children.slice(start).find(({ type }) => type === 'table');
  return table.children.map((row) => row.children.map((cell) => textOf(cell)));
}
