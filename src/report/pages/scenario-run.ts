import {
  caveatsOf,
  describeCourse,
  describeRequirement,
  OTHERWISE,
  tellingChoices,
} from '../../diagram/scenario-words.ts';
import { describeCondition } from '../../diagram/wording.ts';
import { capitalise, distinct } from '../../diagram/words.ts';
import type { Choice, ScenarioRun } from '../../model/narrative.ts';
import { endingsOf, isMet, scenariosOf } from '../../model/scenarios.ts';
import { groupBy } from '../../summary/collections.ts';
import { canWait } from '../facts.ts';
import { type Inline, inline, joined, strong, table, withCode } from '../markdown.ts';
import type { Page } from '../page.ts';

const MAX_PLAIN_CHOICES = 8;

/** How a run goes, in bold where that is a hang or a failure that the agent cannot see. */
export function runCell(run: ScenarioRun): Inline {
  const course = capitalise(describeCourse(run));
  const isBad = canWait(run.route) || endingsOf(run).includes('failure-as-success');
  return joined([isBad ? strong(course) : course, ...caveatsOf(run).map((caveat) => withCode(caveat))], '; ');
}

/** States in which every scenario goes alike share a column. */
export function scenarioTable(page: Page): string {
  const scenarios = scenariosOf(page.map);
  const all = page.map.states.map(({ id }) => ({
    id,
    cells: scenarios.map(({ current }) => {
      const run = current.find(({ route }) => route.state === id);
      return run ? runCell(run) : '–';
    }),
  }));
  const columns = groupBy(all, ({ cells }) => JSON.stringify(cells));
  return table(
    ['Scenario', 'Tool', ...columns.map((same) => page.states(same.map(({ id }) => id)) ?? 'How it goes')],
    scenarios.map(({ id, tool }, row) => [
      page.scenario(id),
      page.tool(tool),
      ...columns.map(([{ cells }]) => cells[row]),
    ]),
  );
}

export const requirementLines = ({ map }: Page): string[] =>
  (map.narrative?.requirements ?? []).map((each) => {
    const verdict = `It ${describeRequirement(each)}.`;
    return inline(withCode(each.text), ' ', isMet(each) ? verdict : strong(verdict));
  });

/**
 * What else had to hold, once each, grouped by what happens otherwise. A derived scenario is defined by these. A profile's
 * has its story, so only the tests that decide a wait are listed.
 */
export function choiceLines(page: Page, runs: ScenarioRun[]): string[] {
  const wordsOf = ({ condition }: Choice): string => describeCondition(condition, page.labels);
  const choices = groupBy(runs.flatMap(tellingChoices), wordsOf).map(([first]) => first);
  const isFew = choices.filter(({ otherwise }) => !otherwise).length <= MAX_PLAIN_CHOICES;
  const listed = choices.filter(({ otherwise }) =>
    page.map.derivedScenarios ? otherwise || isFew : otherwise === 'waits' || otherwise === 'no-wait',
  );
  const groups = groupBy(listed, ({ otherwise }) => otherwise ?? '').map((same) => {
    const { otherwise } = same[0];
    const clauses = same.map((choice) => page.sourced(withCode(wordsOf(choice)), choice.condition.at));
    return inline(strong(otherwise ? `Or else ${OTHERWISE[otherwise]}:` : 'On the way:'), ' ', joined(clauses, '; '));
  });
  const rest = choices.length - listed.length;
  return rest > 0 && groups.length > 0 ? [...groups, `${rest} more on the review page`] : groups;
}

export const misfitLines = (runs: ScenarioRun[]): string[] =>
  distinct(runs.flatMap(({ misfits = [] }) => misfits)).map((misfit) => inline(withCode(`${capitalise(misfit)}.`)));
