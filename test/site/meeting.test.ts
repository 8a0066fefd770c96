import { beforeAll, expect, test } from 'vitest';
import { gapCode } from '../../src/diagram/gap-codes.ts';
import { describeWithBrowser } from '../support/browser.ts';
import { exampleMap } from '../support/example.ts';
import { shown, textsOf, usePages, visit, writePage } from './review-page.ts';

const CREATE = 'view=scenario&scenario=create';

const isInSight = (page, selector) =>
  page.locator(selector).evaluate((element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const onTop = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
    return element.contains(onTop) && right <= innerWidth;
  });

describeWithBrowser('the review page in a meeting', (browser) => {
  const open = usePages(browser);
  let [url, map] = [];
  beforeAll(async () => {
    map = await exampleMap();
    url = writePage(map);
  });

  test('search keeps each text of prompts that share an id, and an exact match comes first', async () => {
    const shared = structuredClone(map);
    const prompts = shared.tools.flatMap(({ routes }) =>
      routes.flatMap(({ effects }) => effects.filter(({ label }) => label === 'Which port?')),
    );
    expect(prompts).toHaveLength(2);
    prompts[1].label = 'Database';
    const page = await open(`${writePage(shared)}#view=search&q=database`);
    await shown(page, 'section:first-of-type .hits > li:first-child > a').toEqual(['Input box “Database”']);
    await page.locator('.hits a').first().click();
    await shown(page, '.details h2').toEqual(['Input box “Database”']);
  });

  test.each([
    ['Questions', ({ questions }) => questions[0].question],
    ['Ownership', ({ behaviours }) => behaviours.at(-1).name],
    ['Proposal', ({ proposal }) => proposal.contracts[0].entry.name],
  ])('search leads to an entry of %s', async (tab, titleIn) => {
    const title = titleIn(map.narrative);
    const page = await open(`${url}#view=search&q=${encodeURIComponent(title)}`);
    await page.locator(`section:has(> h2:text("${tab}")) .hits a`).first().click();
    await shown(page, '.top [aria-current]').toEqual([tab]);
    await shown(page, '.found').toEqual([expect.stringContaining(title)]);
  });

  test('at 960 px the details of a step and of a gap open in sight, and cover neither', async () => {
    const page = await open(`${url}#${CREATE}`, { viewport: { width: 960, height: 720 } });
    await page.locator('.waits .pick').last().click();
    await expect.poll(() => isInSight(page, '.details h2')).toBe(true);
    expect(await isInSight(page, '.selected .pick')).toBe(true);
    await visit(page, 'view=tool&tool=prepare_database&step=10');
    await expect.poll(() => isInSight(page, '.selected .pick')).toBe(true);
    await visit(page, 'view=gaps');
    await page.locator('.gaps .pick').nth(3).click();
    await expect.poll(() => isInSight(page, '.details h2')).toBe(true);
    expect(await isInSight(page, '.selected .pick')).toBe(true);
  });

  test('at 420 px the matrix shows every column', async () => {
    const page = await open(url, { viewport: { width: 420, height: 800 } });
    expect(await page.locator('.card:has(.matrix)').evaluate((card) => card.scrollWidth - card.clientWidth)).toBe(0);
  });

  test('gaps filter by severity, and keep their tally', async () => {
    const high = map.findings.filter(({ severity }) => severity === 'high').length;
    const page = await open(`${url}#view=gaps`);
    await page.getByLabel('Severity').selectOption('high');
    await shown(page, '[role=status]').toEqual([`${high} of ${map.findings.length} gaps: ${high} high`]);
    expect(await page.locator('.gaps > li').count()).toBe(high);
  });

  test('in print the gaps have their lines and the filter that is set, and no dialog covers them', async () => {
    const [{ checkout, file, line }] = map.findings[0].locations;
    const page = await open(`${url}#view=gaps&severity=high&source=${checkout}:${file}:${line}`);
    await page.getByRole('dialog').waitFor();
    await page.emulateMedia({ media: 'print' });
    expect(await textsOf(page, ':is(dialog, .filter label):visible')).toEqual(['Severity']);
    expect((await textsOf(page, '.origin-line'))[0]).toContain(`${file.split('/').at(-1)}:${line}`);
  });

  test('the text form says what auto-approval does, and auto=off leaves it off', async () => {
    const page = await open(`${url}#${CREATE}&form=text&auto=on`);
    const tags = async () =>
      (await textsOf(page, '.lines p')).flatMap((line) => /\[([A-Z].*?)\]/.exec(line)?.[1] ?? []);
    await expect.poll(tags).toEqual(['CHAT APPROVAL: goes away', 'WAITS ON EXTENSION UI: remains']);
    await visit(page, `${CREATE}&form=text&auto=off`);
    await expect.poll(tags).toEqual(['CHAT APPROVAL', 'WAITS ON EXTENSION UI']);
  });

  test('what the ideal changes is in sight without scrolling', async () => {
    const page = await open(`${url}#${CREATE}&beside=ideal`);
    expect(await isInSight(page, 'h2:has-text("What the ideal changes")')).toBe(true);
  });

  test('a state that the map lacks is named, with the one shown in its place', async () => {
    const page = await open(`${url}#${CREATE}&state=gone`);
    await shown(page, '[role=alert]').toEqual([
      'Note The link names the state “gone”, for which there is no such flow. This is “With containers”.',
    ]);
  });

  test('the limits name each cause once, the awaited first, with what to do about it', async () => {
    const unsure = structuredClone(map);
    const location = map.findings[0].locations[0];
    const call = (reason, subject, wait) => ({
      reason,
      subject,
      wait,
      location,
      path: [],
      pathSymbols: [],
      conditions: [],
    });
    for (const route of unsure.tools[0].routes)
      route.unresolved = [
        call('missing-extension', 'acme.notebooks', 'detached'),
        call('unknown-callee', 'hook.run', 'blocks'),
      ];
    const page = await open(`${writePage(unsure)}#view=limits`);
    await shown(page, '.causes :is(h3, p, .points code)').toEqual([
      'A call whose target was not found awaited',
      'Check what this call can run. A type on its receiver lets it be followed.',
      'hook.run',
      'An extension that is not among the checkouts cannot hold a call',
      'Give its checkout to toolflow map with the others.',
      'acme.notebooks',
    ]);
  });

  test('a gap leads to the step that it marks, in each tool and state that it reaches', async () => {
    const page = await open(url);
    const unmarked = [];
    for (const { id, reach } of map.findings) {
      for (const { tool, states } of reach) {
        await visit(page, `view=tool&tool=${tool}&state=${states[0]}&gap=${encodeURIComponent(id)}`);
        const [step] = await textsOf(page, '.selected .pick');
        if (!step?.includes(gapCode(map, id))) unmarked.push([id, tool, step]);
      }
    }
    expect(unmarked).toEqual([]);
  });

  test("a scenario's cell says how it ends, and never that it never waits", async () => {
    const page = await open(`${url}#view=scenarios`);
    await shown(page, 'tr:has-text("A migration fails") td:last-child :is(.cell > .badge, .course)').toEqual([
      'No wait',
      'Failure told as success',
    ]);
  });

  test('the theme outlasts a reload', async () => {
    const page = await open(url, { colorScheme: 'light' });
    await page.getByRole('button', { name: 'Use the dark theme' }).click();
    await page.reload();
    await page.getByRole('button', { name: 'Use the light theme' }).waitFor();
    expect(await page.evaluate(() => getComputedStyle(document.documentElement).backgroundColor)).toBe(
      'rgb(16, 19, 24)',
    );
  });

  test('Back does not reopen a source dialog that was closed', async () => {
    const page = await open(url);
    await visit(page, 'view=ownership');
    await page.locator('a.place').first().click();
    await page.getByRole('button', { name: 'Close' }).click();
    await expect.poll(() => page.url()).toBe(`${url}#view=ownership`);
    await page.goBack();
    await shown(page, '.top [aria-current]').toEqual(['Tools']);
  });
});
