import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type Browser, chromium, type Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { buildDiagrams } from '../../src/diagram/build.ts';
import type { ToolMap } from '../../src/model/map.ts';
import { reviewPage } from '../../src/site/review-page.ts';
import { tempFolder } from '../support/extension.ts';

/** Writes a map's review page, alone in a folder, and gives its file:// URL. */
export function writePage(map: ToolMap, dataBytes?: number) {
  const path = join(tempFolder(), 'review.html');
  writeFileSync(path, reviewPage(map, buildDiagrams(map), dataBytes));
  return pathToFileURL(path).href;
}

/** Gives a suite a way to open pages. A test fails if one of its pages logs, throws, or asks for another file. */
export function usePages(executablePath: string) {
  let browser: Browser;
  const troubles: string[] = [];
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath });
  });
  afterEach(async () => {
    await Promise.all(browser.contexts().map((context) => context.close()));
    expect(troubles.splice(0)).toEqual([]);
  });
  afterAll(() => browser.close());

  return async (url: string, options = {}) => {
    const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, offline: true, ...options });
    page.setDefaultTimeout(20_000);
    page.on('console', (message) => troubles.push(message.text()));
    page.on('pageerror', (error) => troubles.push(error.message));
    page.on('request', (request) => {
      if (!url.startsWith(request.url().split('#')[0])) troubles.push(request.url());
    });
    await page.goto(url);
    return page;
  };
}

export const textsOf = async (page: Page, selector: string) =>
  (await page.locator(selector).allTextContents()).map((text) => text.replace(/\s+/g, ' ').trim());

/** The texts of some elements, for an assertion that waits until they are right. */
export const shown = (page: Page, selector: string) => expect.poll(() => textsOf(page, selector), { timeout: 10_000 });

export const choose = (page: Page, group: string, name: string) =>
  page.getByRole('navigation', { name: group }).getByRole('link', { name, exact: true }).click();

/** Goes to another view as a link would. */
export const visit = (page: Page, fragment: string) =>
  page.evaluate((hash) => {
    location.hash = hash;
    return new Promise(requestAnimationFrame);
  }, fragment);

/** One address for each kind of view of the example. */
export const EXAMPLE_VIEWS = (map: ToolMap) => [
  '',
  'auto=on',
  'view=scenarios',
  'view=scenario&scenario=create',
  'view=scenario&scenario=create&beside=ideal&auto=on',
  'view=scenario&scenario=create&beside=files&form=text',
  `view=tool&tool=prepare_database&gap=${encodeURIComponent(map.findings[0].id)}`,
  'view=tool&tool=create_database&beside=files&step=2',
  `view=gaps&gap=${encodeURIComponent(map.findings[0].id)}`,
  'view=questions',
  'view=ownership',
  'view=proposal',
  'view=limits',
  'view=search&q=database',
  'view=tool&tool=gone',
];
