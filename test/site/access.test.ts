import axe from 'axe-core';
import { beforeAll, expect, test } from 'vitest';
import { describeWithBrowser } from '../support/browser.ts';
import { exampleMap } from '../support/example.ts';
import { EXAMPLE_VIEWS, shown, textsOf, usePages, visit, writePage } from './review-page.ts';

describeWithBrowser('the review page, for every reader', (browser) => {
  const open = usePages(browser);
  let url = '';
  let views = [];
  beforeAll(async () => {
    const map = await exampleMap();
    [url, views] = [writePage(map), EXAMPLE_VIEWS(map)];
  });

  async function violationsOn(page) {
    const { violations } = await page.evaluate('axe.run({ resultTypes: ["violations"] })');
    return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
  }

  test.each(['light', 'dark'])('axe finds no violation of any weight in the %s theme', async (colorScheme) => {
    const page = await open(url, { colorScheme });
    await page.evaluate(axe.source);
    const found = [];
    for (const view of views) {
      await visit(page, view);
      found.push(...(await violationsOn(page)).map((violation) => `#${view} ${violation}`));
    }
    await visit(page, 'view=ownership');
    await page.locator('a.place').first().click();
    await page.getByRole('dialog').waitFor();
    expect([...found, ...(await violationsOn(page))]).toEqual([]);
  });

  test('axe would notice a fault in the page', async () => {
    const page = await open(url);
    await page.evaluate(axe.source);
    await page.locator('h1').evaluate((heading) => heading.style.setProperty('color', '#eee'));
    expect(await violationsOn(page)).toEqual([expect.stringMatching(/^color-contrast: <h1/)]);
  });

  test('the theme follows the system, and the button overrides it', async () => {
    const page = await open(url, { colorScheme: 'dark' });
    const ground = () => page.evaluate(() => getComputedStyle(document.documentElement).backgroundColor);
    expect(await ground()).toBe('rgb(16, 19, 24)');
    await page.getByRole('button', { name: 'Use the light theme' }).click();
    expect(await ground()).toBe('rgb(245, 246, 248)');
  });

  test('the keyboard alone goes from the matrix to the source of a step, and back', async () => {
    const page = await open(url);
    const focused = async () => (await textsOf(page, ':focus'))[0] ?? '';
    const tabTo = async (pattern) => {
      for (let presses = 0; presses < 80 && !pattern.test(await focused()); presses++) await page.keyboard.press('Tab');
      expect(await focused()).toMatch(pattern);
    };
    await tabTo(/^Skip to the view$/);
    await page.keyboard.press('Enter');
    await tabTo(/^create_database, With containers/);
    await page.keyboard.press('Enter');
    await shown(page, 'h1').toEqual(['create_database']);
    await tabTo(/^Step 1\. Agent to Chat host: Call create_database$/);
    await page.keyboard.press('ArrowDown');
    await shown(page, '.eyebrow').toEqual(['Step 2 · Chat host to User']);
    await page.keyboard.press('Enter');
    await shown(page, 'h2:focus').toEqual(['“Create a database?”']);
    await page.keyboard.press('Escape');
    await shown(page, '.details').toEqual([]);
    expect(await focused()).toMatch(/^Step 2\./);
    await page.keyboard.press('/');
    await page.keyboard.type('run_migration');
    await page.keyboard.press('Enter');
    await page.keyboard.press('Enter');
    await shown(page, 'h1').toEqual(['run_migration']);
  });

  test.each([
    [1920, 1080],
    [1280, 720],
    [400, 800],
  ])('no view is wider than a window of %d by %d', async (width, height) => {
    const page = await open(url, { viewport: { width, height } });
    const widths = {};
    for (const view of views) {
      await visit(page, view);
      widths[view] = await page.evaluate(() => document.documentElement.scrollWidth);
    }
    expect(widths).toEqual(Object.fromEntries(views.map((view) => [view, width])));
  });

  test('in print a flow is light and whole, without the controls', async () => {
    const page = await open(`${url}#view=scenario&scenario=create&beside=ideal`, { colorScheme: 'dark' });
    const isCut = () => page.locator('.viewport').evaluate((area) => area.scrollHeight > area.clientHeight + 1);
    expect(await isCut()).toBe(true);
    await page.emulateMedia({ media: 'print' });
    expect(await isCut()).toBe(false);
    expect(await page.evaluate(() => getComputedStyle(document.documentElement).backgroundColor)).toBe(
      'rgb(255, 255, 255)',
    );
    expect(await textsOf(page, ':is(button, input, nav a):visible')).toEqual(['Auto-approvalOff', 'With containers']);
  });
});
