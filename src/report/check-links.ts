import { posix } from 'node:path';
import querystring from 'node:querystring';
import Slugger from 'github-slugger';
import { toString as textOf } from 'mdast-util-to-string';
import { visit } from 'unist-util-visit';
import { markdown } from './markdown.ts';

const ELSEWHERE = /^(?:[a-z][a-z\d+.-]*:|\/)/i;
const ANCHOR = /<a (?:name|id)="([^"]*)"/g;

function scan(page: string): { anchors: Set<string>; urls: string[] } {
  const slugger = new Slugger();
  const found = { anchors: new Set(['']), urls: [] as string[] };
  visit(markdown.parse(page), (node) => {
    if (node.type === 'heading') found.anchors.add(slugger.slug(textOf(node)));
    if (node.type === 'html') for (const [, name = ''] of node.value.matchAll(ANCHOR)) found.anchors.add(name);
    if ('url' in node && !ELSEWHERE.test(node.url)) found.urls.push(node.url);
  });
  return found;
}

/** The relative links that lead to no page, heading or other file, each once for each page. */
export function brokenLinks(pages: Map<string, string>, otherFiles: string[] = []): { page: string; url: string }[] {
  const scans = new Map([...pages].map(([path, text]) => [path, scan(text)]));
  return [...scans].flatMap(([page, { urls }]) =>
    [...new Set(urls)].flatMap((url) => {
      const [path, anchor = ''] = url.split('#').map((part) => querystring.unescape(part));
      const target = path ? posix.join(posix.dirname(page), path) : page;
      return otherFiles.includes(target) || scans.get(target)?.anchors.has(anchor) ? [] : { page, url };
    }),
  );
}
