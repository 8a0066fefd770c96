import { beforeAll, expect, test } from 'vitest';
import { align } from '../../src/diagram/align.ts';
import { buildDiagrams } from '../../src/diagram/build.ts';
import { reasonsOf } from '../../src/diagram/reasons.ts';
import { messagesOf } from '../../src/diagram/sequence.ts';
import { toText } from '../../src/diagram/text.ts';
import { describeCondition } from '../../src/diagram/wording.ts';
import { isBlockingPrompt } from '../../src/model/route.ts';
import { describeWithBrowser } from '../support/browser.ts';
import { exampleMap } from '../support/example.ts';
import { choose, shown, textsOf, usePages, visit, writePage } from './review-page.ts';

const stepsOf = ({ items }) => messagesOf(items).map(({ text }) => text.replaceAll('`', ''));
const inState = (diagrams, state) => diagrams.find(({ states }) => states.includes(state)).sequence;

const CREATE = 'view=scenario&scenario=create';
const COMMIT = '0123456789abcdef0123456789abcdef01234567';

describeWithBrowser('flows on the review page', (browser) => {
  const open = usePages(browser);
  let [url, map, diagrams, create] = [];
  beforeAll(async () => {
    map = await exampleMap();
    for (const checkout of map.checkouts) Object.assign(checkout, { github: 'acme/example', commit: COMMIT });
    diagrams = buildDiagrams(map);
    [url, create] = [writePage(map), diagrams.scenarios.create];
  });

  test('every cell of the matrix leads to the steps of its diagram, and Back returns', async () => {
    const page = await open(url);
    expect(map.tools.length * map.states.length).toBe(8);
    for (const { name } of map.tools) {
      for (const { id, title } of map.states) {
        await page.getByRole('link', { name: `${name}, ${title}:` }).click();
        await shown(page, '.step .text').toEqual(stepsOf(inState(diagrams.overviews[name], id)));
        await page.goBack();
      }
    }
  });

  test('a scenario switches its state, and the menu keeps that state for another scenario', async () => {
    const page = await open(`${url}#${CREATE}`);
    await shown(page, '.step .text').toEqual(stepsOf(inState(create.current, 'containers')));
    await choose(page, 'State', 'With files');
    await shown(page, '.step .text').toEqual(stepsOf(inState(create.current, 'files')));
    await shown(page, '.remarks').toEqual([
      'The seed file is never loaded, and the reply does not say so. from the profile',
    ]);
    await page.getByRole('button', { name: 'Scenarios' }).click();
    await choose(page, 'Scenarios', 'A migration fails');
    await shown(page, '.step .text').toEqual(stepsOf(inState(diagrams.scenarios['failed-migration'].current, 'files')));
  });

  test.each([
    ['Ideal', () => inState(create.ideal, 'containers')],
    ['With files', () => inState(create.current, 'files')],
  ])('beside "%s", differing steps are marked and shared ones stand level', async (choice, other) => {
    const page = await open(`${url}#${CREATE}`);
    await choose(page, 'Compare with', choice);
    const { rows } = align(inState(create.current, 'containers'), other());
    const [onlyLeft, onlyRight] = [
      ['left', 'right'],
      ['right', 'left'],
    ].map(([side, beside]) => new Set(rows.filter((row) => !row[beside]).map((row) => row[side].number)));
    expect(Math.min(onlyLeft.size, onlyRight.size)).toBeGreaterThan(0);
    await shown(page, '.side:last-child .text').toEqual(stepsOf(other()));
    await shown(page, '.differs .number').toEqual([...onlyLeft, ...onlyRight].map((number) => `≠${number}`));
    const [left, right] = await page
      .locator('.side')
      .evaluateAll((sides) =>
        sides.map((side) =>
          [...side.querySelectorAll('.step:not(.differs)')].map((step) => step.getBoundingClientRect().y),
        ),
      );
    expect(left).toHaveLength(rows.length - onlyLeft.size - onlyRight.size);
    expect(right).toEqual(left);
  });

  test('auto-approval says in words which prompts go and which remain, in every view', async () => {
    const page = await open(`${url}#${CREATE}`);
    await shown(page, '.waits .badge').toEqual(['Chat approval', 'Waits on extension UI']);
    await page.getByRole('switch', { name: 'Auto-approval', checked: false }).click();
    await shown(page, '.waits .badge').toEqual(['Chat approval: goes away', 'Waits on extension UI: remains']);
    await shown(page, '.panel h3:text-matches("^Auto-approval .")').toEqual([
      'Auto-approval removes 1 Chat approval',
      'Auto-approval leaves 2 extension prompts',
    ]);
    await choose(page, 'Views', 'Tools');
    await shown(page, 'tr:has-text("create_database") .counts > span').toEqual([
      '1 approval skipped',
      '2 prompts remain',
      '1 approval skipped',
      '1 prompt remains',
    ]);
  });

  test('a folded step opens, and a step inside it shows its trigger, source, gaps and call path', async () => {
    const page = await open(`${url}#view=tool&tool=create_database`);
    await page.locator('.waits a.fold').click();
    await page.getByRole('link', { name: 'Input box “Which port?”' }).first().click();
    await shown(page, '.details h2').toEqual(['Input box “Which port?”']);
    await shown(page, '.details h3').toEqual(['Why it opens', 'Source', 'Gaps', 'Call path']);
    await shown(page, '.details p:has-text("After") a').toEqual(['Quick pick “Which database server?”']);
    await shown(page, '.details .severity').toEqual([expect.stringMatching(/^G-\w{4} high$/)]);
    await shown(page, '.cited code').toEqual([
      "draft.port = await window.showInputBox({ prompt: 'Which port?', value: '5432' });",
    ]);
    expect(await page.locator('figcaption a').getAttribute('href')).toBe(
      `https://github.com/acme/example/blob/${COMMIT}/src/wizard.ts#L28`,
    );
    await shown(page, '.path li').toEqual([
      'CreateDatabaseTool create.ts:21',
      'CreateDatabaseTool.invoke create.ts:24',
      'createDatabase databases.ts:21',
      'askForServer wizard.ts:35',
      'askForPort wizard.ts:28',
    ]);

    await page.locator('.path').getByRole('link', { name: 'create.ts:24' }).click();
    await shown(page, 'dialog .cited span').toEqual(['24']);
    await page.keyboard.press('Escape');
    await shown(page, 'dialog .cited').toEqual([]);
    await page.locator('.waits a.fold').click();
    await shown(page, '.step .text').toEqual(stepsOf(inState(diagrams.overviews.create_database, 'containers')));
  });

  test('every prompt shows the witness of the map, whether its step or its name in a list is chosen', async () => {
    const page = await open(url);
    const { labels } = map.narrative;
    const place = ({ file, line }) => `${file.split('/').at(-1)}:${line}`;
    const words = (reason) => `${describeCondition(reason, labels).replaceAll('`', '')} ${place(reason.at)}`;
    const witness = async () => {
      await page
        .locator('.details summary:has-text("other conditions")')
        .evaluateAll((all) => all.map((each) => each.click()));
      await page.evaluate(() => new Promise((done) => setTimeout(() => requestAnimationFrame(done))));
      const conditions = await textsOf(page, '.details :is(.trigger, .conditions) > li');
      return [conditions.map((text) => text.replace(/(?<=:\d+)from .*/, '')), await textsOf(page, '.path li')];
    };
    const { routes } = map.tools.find(({ name }) => name === 'prepare_database');
    const prompts = routes.flatMap(({ state, effects }) =>
      effects.filter(isBlockingPrompt).map((each) => [state, each]),
    );
    expect(prompts).toHaveLength(5);
    for (const [state, prompt] of prompts) {
      const expected = [
        reasonsOf(prompt).map(words),
        prompt.path.map((at, index) => `${prompt.pathSymbols[index]} ${place(at)}`),
      ];
      await visit(page, `view=tool&tool=prepare_database&state=${state}&effect=${encodeURIComponent(prompt.id)}`);
      expect(await witness()).toEqual(expected);
      const step = await page.locator('.selected .pick').getAttribute('href');
      await visit(page, 'view=gaps');
      await visit(page, step);
      expect(await witness()).toEqual(expected);
    }
  });

  test('where to fix leads the view of a tool, and each place opens to the prompts that it closes', async () => {
    const page = await open(`${url}#view=tool&tool=prepare_database`, { viewport: { width: 960, height: 720 } });
    const { fixes } = map.tools.find(({ name }) => name === 'prepare_database').routes[0];
    await shown(page, '.canvas > :first-child h2').toEqual(['Where to fix']);
    await shown(page, '.fixes .place').toEqual(
      fixes.flatMap(({ sites }) => sites.map(({ at }) => `${at.file.split('/').at(-1)}:${at.line}`)),
    );
    await shown(page, '.fixes summary').toEqual(['closes 2 of 3 prompts', 'closes 1 of 3 prompts']);
    await page.locator('.fixes summary').first().click();
    await shown(page, '.fixes .marked a').toEqual(['Quick pick “Which database server?”', 'Input box “Which port?”']);
  });

  test('a step of an ideal flow names its branch, and has no source', async () => {
    const page = await open(`${url}#${CREATE}&beside=ideal`);
    await page.getByRole('link', { name: 'Conflict, with what is in the way' }).click();
    await shown(page, '.details h3').toEqual(['In the branch']);
    await shown(page, '.details li').toEqual(['something is in the way']);
  });

  test('the address restores a view in a new window, and Back undoes one choice at a time', async () => {
    const page = await open(`${url}#${CREATE}`);
    const history = [];
    const choices = [
      () => choose(page, 'Compare with', 'Ideal'),
      () => page.getByRole('switch').click(),
      () => page.locator('.waits a.fold').click(),
      () => page.locator('.side:last-child .pick').last().click(),
    ];
    for (const choice of choices) {
      history.push(await textsOf(page, '#page'));
      await choice();
      await shown(page, '#page').not.toEqual(history.at(-1));
    }
    await shown(await open(page.url()), '#page').toEqual(await textsOf(page, '#page'));
    for (const before of history.reverse()) {
      await page.goBack();
      await shown(page, '#page').toEqual(before);
    }
  });

  test('a link with a state or a step that is gone still shows the flow', async () => {
    const page = await open(`${url}#${CREATE}&state=gone&step=99.9&open=x&beside=%&source=nowhere`);
    await shown(page, '.step .text').toEqual(stepsOf(inState(create.current, 'containers')));
    await visit(page, 'view=scenario&scenario=gone');
    await shown(page, 'h1').toEqual(['Not in this map']);
  });

  test('a diagram has a text form', async () => {
    const page = await open(`${url}#${CREATE}`);
    await page.getByRole('link', { name: 'Show as text' }).click();
    const lines = toText(inState(create.current, 'containers')).split('\n');
    await shown(page, '.lines p').toEqual(lines.map((line) => line.trim()));
  });

  test('a diagram zooms, pans without selecting a step, and fits its window', async () => {
    const page = await open(`${url}#${CREATE}`);
    const area = page.locator('.viewport');
    await page.getByRole('button', { name: 'Zoom in' }).click();
    await page.keyboard.press('+');
    await shown(page, '.zoom button').toEqual(['', '144%', '', 'Fit']);
    await page.mouse.move(600, 500);
    await page.mouse.down();
    await page.mouse.move(500, 380, { steps: 4 });
    await page.mouse.up();
    expect(await area.evaluate(({ scrollLeft, scrollTop }) => [scrollLeft, scrollTop])).toEqual([100, 120]);
    await shown(page, '.details').toEqual([]);
    await page.getByRole('button', { name: 'Fit' }).click();
    const overflow = () =>
      area.evaluate((box) => [box.scrollWidth - box.clientWidth, box.scrollHeight - box.clientHeight]);
    await expect.poll(overflow).toEqual([0, 0]);
  });
});
