import { bearsOnStory, describeSighting, RUN_STATUS, sightingTitle } from '../../diagram/replay-words.ts';
import { capitalise, count, distinct } from '../../diagram/words.ts';
import type { Sighting } from '../../model/replay-run.ts';
import { groupBy } from '../../summary/collections.ts';
import { code, codeBlock, inline, strong, table } from '../markdown.ts';
import type { Page } from '../page.ts';
import { screenshotPath } from '../sightings.ts';

/** For the partial `sighting`. Runs that went alike in several states are told once. */
function sightingViews(page: Page, runs: Sighting[]): object[] {
  const told = (run: Sighting) =>
    JSON.stringify([sightingTitle(run), describeSighting(run), run.ending, run.contradictions]);
  return groupBy(runs, told).map((same) => {
    const [run] = same;
    const states = page.map.states.length > 1 ? ` (${page.stateTitles(distinct(same.map(({ state }) => state)))})` : '';
    const path = screenshotPath(run);
    const mark = run.old || !run.agrees ? '⚠ ' : '';
    return {
      text: inline(strong(`${mark}${sightingTitle(run)}${states}.`), ' ', describeSighting(run)),
      reply: run.ending?.text ? codeBlock('text', run.ending.text) : '',
      contradictions: run.contradictions.map(({ expected, seen }) => inline(`${expected} ${seen}`)),
      screenshot: inline(
        path && { type: 'image', url: page.url(path), alt: 'The window of VS Code while the call waited' },
      ),
    };
  });
}

const allOf = ({ map }: Page): Sighting[] => map.sightings ?? [];

export const seenInScenario = (page: Page, id: string, states: string[]): object[] =>
  sightingViews(
    page,
    allOf(page).filter((run) => run.scenario === id && states.includes(run.state) && bearsOnStory(run)),
  );

/** One run is proof enough of a gap. */
export const seenOfGap = (page: Page, id: string): object[] =>
  sightingViews(
    page,
    allOf(page).filter(({ gaps }) => gaps.includes(id)),
  ).slice(0, 1);

/** One sentence for the first page, or none without a replay. */
export function seenSummary(page: Page): string {
  const runs = allOf(page);
  if (runs.length === 0) return '';
  const current = runs.filter(({ old }) => !old);
  const seen = distinct(
    current.flatMap(({ scenario, agrees, followsStory }) => (agrees && followsStory && scenario) || []),
  );
  const gaps = distinct(current.flatMap((run) => run.gaps));
  const against = current.filter(({ status }) => status === 'contradicts').length;
  return inline(
    `${count(seen.length, 'scenario')} and ${count(gaps.length, 'gap')} were `,
    page.link(SEEN_PAGE, `seen in a real VS Code ${runs[0]?.vscode}`),
    '.',
    against > 0 && [' ', strong(`⚠ ${count(against, 'run contradicts', 'runs contradict')} the map.`)],
    current.length < runs.length && [
      ' ',
      strong(`⚠ ${count(runs.length - current.length, 'run is', 'runs are')} old.`),
    ],
  );
}

export const SEEN_PAGE = 'seen.md';

export function seenView(page: Page): object | undefined {
  const runs = allOf(page);
  if (runs.length === 0) return undefined;
  const subject = ({ scenario, tool, input }: Sighting) =>
    scenario === undefined ? [page.tool(tool), ' with ', code(JSON.stringify(input))] : page.scenario(scenario);
  const result = (run: Sighting) => [
    capitalise(RUN_STATUS[run.status]),
    run.agrees && run.scenario !== undefined && !run.followsStory && ', on another path than the story',
    run.old && [' ', strong('⚠ Old')],
  ];
  return {
    vscode: inline(runs[0]?.vscode),
    hasOld: runs.some(({ old }) => old),
    overview: table(
      ['Run', 'State', 'Held', 'Result', 'Gaps that it shows'],
      runs.map((run) => [
        subject(run),
        page.stateTitles([run.state]),
        run.held ? 'Yes' : 'No',
        result(run),
        page.gaps(run.gaps),
      ]),
    ),
    // The others are told on their scenarios' pages.
    others: runs
      .filter((run) => !(page.pageIndex.scenarios.has(run.scenario ?? '') && bearsOnStory(run)))
      .map((run) => ({ subject: inline(subject(run)), seen: sightingViews(page, [run]) })),
  };
}
