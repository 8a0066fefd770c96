import { existsSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import GithubSlugger from 'github-slugger';
import { toString as textOf } from 'mdast-util-to-string';
import { remark } from 'remark';
import { visit } from 'unist-util-visit';
import { expect, test } from 'vitest';
import { packagePath } from '../../src/model/package-root.ts';
import { readFiles } from '../support/extension.ts';

const pages = ['README.md', ...Object.keys(readFiles(packagePath('docs'))).map((path) => `docs/${path}`)];

function outline(page: string) {
  const [links, anchors, slugger] = [[] as string[], [] as string[], new GithubSlugger()];
  visit(remark().parse(readFileSync(packagePath(page), 'utf8')), (node) => {
    if ('url' in node && !/^https?:/.test(node.url)) links.push(node.url);
    if (node.type === 'heading') anchors.push(slugger.slug(textOf(node)));
  });
  return { links, anchors };
}

test.each(pages.filter((page) => page.endsWith('.md')))('every link in %s leads somewhere', (page) => {
  const broken = outline(page).links.filter((link) => {
    const [path, anchor] = link.split('#');
    const target = path ? posix.join(posix.dirname(page), path) : page;
    return !existsSync(packagePath(target)) || (anchor !== undefined && !outline(target).anchors.includes(anchor));
  });
  expect(broken).toEqual([]);
});
