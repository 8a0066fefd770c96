import { describeTrigger } from '../../diagram/reasons.ts';
import { count, distinct } from '../../diagram/words.ts';
import { type Effect, isBlockingPrompt, type Route } from '../../model/route.ts';
import type { Tool } from '../../model/tool.ts';
import { groupBy } from '../../summary/collections.ts';
import { placesToFix, promptCount } from '../facts.ts';
import { code, type Inline, inline, joined, lines, table, withCode } from '../markdown.ts';
import type { Page } from '../page.ts';
import { PAGES } from '../page-index.ts';

/** Up to this many prompts are named in a cell. More are counted. */
const NAMED = 2;
/** As many are named of those that remain after every fix. */
const NAMED_AT_LAST = 6;
const SHORT_TITLE = 32;
const TRIGGERS_SHOWN = 2;

function named(page: Page, prompts: Effect[], most: number): Inline {
  if (prompts.length === 0) return 'None';
  const links = prompts.slice(0, most).map((prompt) => page.prompt(prompt, SHORT_TITLE));
  return joined([...links, prompts.length > most && `and ${prompts.length - most} more`]);
}

function fixRows(page: Page, route: Route): Inline[][] {
  const { fixes } = placesToFix(route);
  let open = route.effects.filter(isBlockingPrompt);
  return fixes.map(({ sites, prompts }, index) => {
    open = open.filter((prompt) => !prompts.includes(prompt));
    const isLast = index === fixes.length - 1;
    return [
      lines(sites.map(({ at, calls }, nth) => [nth > 0 && 'and ', code(calls), ' at ', page.source(at)])),
      `${prompts.length} of ${promptCount(route)}`,
      isLast || open.length <= NAMED ? named(page, open, NAMED_AT_LAST) : count(open.length, 'prompt'),
    ];
  });
}

/** The calls that stand before a tool's prompts. States with the same ones share their rows. */
export function fixesTable(page: Page, { routes }: Tool): string {
  const all = routes.map((route) => ({ state: route.state, rows: fixRows(page, route) }));
  return table(
    ['State', 'The call', 'Closes', 'Still open'],
    groupBy(all, ({ rows }) => JSON.stringify(rows)).flatMap((same) =>
      same[0].rows.map((row, index) => [index === 0 && page.states(same.map(({ state }) => state)), ...row]),
    ),
  );
}

export const whenOf = ({ labels }: Page, prompt: Effect): string =>
  describeTrigger(prompt, labels, TRIGGERS_SHOWN) || 'no particular condition';

/** The prompts that can come first, each with its trigger on this tool's routes, and a count of those that only follow. */
export function promptList(page: Page, { routes }: Tool): object | undefined {
  const seen = routes.flatMap(({ state, effects }) =>
    effects.filter(isBlockingPrompt).map((prompt) => ({ prompt, state })),
  );
  if (seen.length === 0) return undefined;
  const first = seen.filter(({ prompt }) => !prompt.afterPrompt);
  const later = distinct(seen.map(({ prompt }) => prompt.id)).filter(
    (id) => !first.some(({ prompt }) => prompt.id === id),
  );
  return {
    table: table(
      ['A person sees', 'When', 'State'],
      groupBy(first, ({ prompt }) => `${prompt.id} ${whenOf(page, prompt)}`).map((same) => [
        [page.prompt(same[0].prompt), same[0].prompt.stage === 'prepare' && ', before approval'],
        withCode(whenOf(page, same[0].prompt)),
        page.states(distinct(same.map(({ state }) => state))),
      ]),
    ),
    later: inline(later.length > 0 && page.link(PAGES.prompts, count(later.length, 'more prompt'))),
  };
}
