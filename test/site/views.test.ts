import { beforeAll, expect, test } from 'vitest';
import { gapCode } from '../../src/diagram/gap-codes.ts';
import { describeWithBrowser } from '../support/browser.ts';
import { exampleMap } from '../support/example.ts';
import { choose, shown, textsOf, usePages, writePage } from './review-page.ts';

const plain = (text) => text.replaceAll('`', '');

describeWithBrowser('the views of the review page', (browser) => {
  const open = usePages(browser);
  let [url, map] = [];
  beforeAll(async () => {
    map = { ...(await exampleMap()), problems: [] };
    url = writePage(map);
  });

  test('it opens on the matrix of tools by states, with verdicts in words', async () => {
    const page = await open(url);
    await shown(page, '.matrix thead th').toEqual(['Tool', 'With containers', 'With files']);
    const rows = await page
      .locator('.matrix tbody tr')
      .evaluateAll((all) =>
        all.map((row) => [...row.querySelectorAll('.name, td .badge')].map((cell) => cell.textContent)),
      );
    expect(rows.sort()).toEqual([
      ['create_database', 'Can wait', 'Can wait'],
      ['describe_database', 'Never waits', 'Never waits'],
      ['prepare_database', 'Can wait', 'Can wait'],
      ['run_migration', 'Never waits', 'Never waits'],
    ]);
  });

  test('each tab has its own view, and ownership and the proposal share nothing', async () => {
    const page = await open(url);
    const headings = {};
    for (const tab of await textsOf(page, '.top nav a')) {
      await choose(page, 'Views', tab);
      await shown(page, '.top [aria-current]').toEqual([tab]);
      headings[tab] = (await textsOf(page, 'main h2')).map((text) => text.replace(' from the profile', ''));
    }
    expect(headings).toEqual({
      Tools: ['Worst gaps', 'What to take away', 'What differs between set-ups'],
      Scenarios: [],
      Gaps: [],
      Questions: ['Can an agent be told of a success that did not happen?'],
      Ownership: ['Who does what', 'Who owns each stage of the ideal flows', 'What each backend can support'],
      Proposal: [
        'Tool contracts',
        'Names and deprecation',
        'Candidate shapes',
        'Shapes against gaps',
        'Agent tasks to evaluate them with',
      ],
      Limits: ['How much was resolved', 'Checkouts', 'Taken for granted'],
    });
  });

  test('a wait that no shape closes has its row in the proposal', async () => {
    const map = await exampleMap();
    for (const shape of map.narrative.proposal.shapes) shape.closes = [];
    const page = await open(`${writePage(map)}#view=proposal`);
    const waits = map.findings.filter(({ rule }) => rule === 'blocks-on-ui');
    await shown(page, 'table.closes tbody th b').toEqual(waits.map(({ id }) => gapCode(map, id)));
    expect(new Set(await textsOf(page, 'table.closes td'))).toEqual(new Set(['No']));
  });

  const reaches = (tool, state) => (gap) =>
    gap.reach.some((each) => (!tool || each.tool === tool) && (!state || each.states.includes(state)));

  test.each([
    [{ Tool: 'run_migration' }, reaches('run_migration')],
    [{ State: 'files' }, reaches(undefined, 'files')],
    [{ Rule: 'blocks-on-ui' }, ({ rule }) => rule === 'blocks-on-ui'],
    [{ Owner: 'example.containers' }, ({ extension }) => extension === 'example.containers'],
    [{ Tool: 'create_database', State: 'containers' }, reaches('create_database', 'containers')],
  ])('gaps filter by %j', async (filters, passes) => {
    const page = await open(`${url}#view=gaps`);
    const all = map.findings.map(({ title }) => plain(title));
    const expected = map.findings.filter(passes).map(({ title }) => plain(title));
    expect([0, all.length]).not.toContain(expected.length);
    for (const [label, value] of Object.entries(filters))
      await page.getByLabel(label, { exact: true }).selectOption(value);
    await shown(page, '.gaps .pick').toEqual(expected);
    await page.reload();
    await shown(page, '.gaps .pick').toEqual(expected);
    await page.getByRole('link', { name: 'Clear the filters' }).click();
    await shown(page, '.gaps .pick').toEqual(all);
  });

  test('a question leads to its gap, and the gap to its source and its step', async () => {
    const page = await open(`${url}#view=questions`);
    const gap = map.findings.find(({ rule }) => rule === 'ignored-exit-code');
    await page.getByRole('list', { name: 'Evidence' }).getByRole('link').first().click();
    await shown(page, '.details h2').toEqual([plain(gap.title)]);
    await shown(page, '.cited span').toEqual([`${gap.locations[0].line}`]);
    await page.getByRole('link', { name: 'run_migration, With files' }).click();
    await shown(page, 'h1').toEqual(['run_migration']);
    await shown(page, '.selected .pick').toEqual([expect.stringContaining(` ${gapCode(map, gap.id)}`)]);
  });

  test('a gap that lies in no step is explained beside the flow', async () => {
    const { id, title } = map.findings.find(({ rule }) => rule === 'unused-input');
    const page = await open(`${url}#view=tool&tool=describe_database&gap=${encodeURIComponent(id)}`);
    await shown(page, '.details h2').toEqual([plain(title)]);
  });

  test.each([
    ['a tool', 'DESCRIBE_data', 'Tools', 'h1', 'describe_database'],
    ['a command', 'containers.createDatabase', 'Commands', '.selected .text', 'Run command containers.createDatabase'],
    ['a folded prompt', 'port which', 'Prompts that a call waits on', '.selected .text', 'Input box “Which port?”'],
  ])('search finds %s, and leads to it', async (_, query, group, selector, text) => {
    const page = await open(url);
    await page.getByRole('searchbox').pressSequentially(query);
    await shown(page, 'section:first-of-type h2').toEqual([group]);
    await page.locator('.hits a').first().click();
    await shown(page, selector).toEqual([text]);
    await page.goBack();
    await page.goBack();
    await shown(page, '.top [aria-current]').toEqual(['Tools']);
  });

  test('stale text is marked, and the first view says that the run had problems', async () => {
    const stale = structuredClone(map);
    stale.narrative.lessons[0].stale = ['`seed` is gone'];
    stale.problems = [{ kind: 'stale', message: '`seed` is gone' }];
    const page = await open(writePage(stale));
    await shown(page, '.stale').toEqual(['Stale Check this text: seed is gone.']);
    await page.getByRole('link', { name: 'See the limits' }).click();
    await shown(page, '.hits li').toEqual(['stale seed is gone']);
  });
});
