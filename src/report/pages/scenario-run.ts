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

export function scenarioTable(page: Page): string {
  const { states } = page.map;
  return table(
    ['Scenario', 'Tool', ...(states.length > 1 ? states.map(({ title }) => title) : ['How it goes'])],
    scenariosOf(page.map).map(({ id, tool, current }) => [
      page.scenario(id),
      page.tool(tool),
      ...states.map((state) => {
        const run = current.find(({ route }) => route.state === state.id);
        return run ? runCell(run) : '–';
      }),
    ]),
  );
}

export const requirementLines = ({ map }: Page): string[] =>
  (map.narrative?.requirements ?? []).map((each) => {
    const verdict = `It ${describeRequirement(each)}.`;
    return inline(withCode(each.text), ' ', isMet(each) ? verdict : strong(verdict));
  });

/** What else had to hold, once each, grouped by what happens otherwise. */
export function choiceLines(page: Page, runs: ScenarioRun[]): string[] {
  const wordsOf = ({ condition }: Choice): string => describeCondition(condition, page.map.narrative?.labels);
  const choices = groupBy(runs.flatMap(tellingChoices), wordsOf).map(([first]) => first);
  return groupBy(choices, ({ otherwise }) => otherwise ?? '').map((same) => {
    const { otherwise } = same[0];
    if (!otherwise && same.length > MAX_PLAIN_CHOICES)
      return `${same.length} further tests on the way change neither the waits nor the outcome.`;
    const clauses = same.map((choice) => page.sourced(withCode(wordsOf(choice)), choice.condition.at));
    return inline(strong(otherwise ? `Or else ${OTHERWISE[otherwise]}:` : 'On the way:'), ' ', joined(clauses, '; '));
  });
}

export const misfitLines = (runs: ScenarioRun[]): string[] =>
  distinct(runs.flatMap(({ misfits = [] }) => misfits)).map((misfit) => inline(withCode(`${capitalise(misfit)}.`)));
