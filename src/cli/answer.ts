import { indent, place, titled } from '../compare/places.ts';
import { explainWaits } from '../compare/why/explain-waits.ts';
import { describeRequirement, describeRun, OTHERWISE, tellingChoices } from '../diagram/scenario-words.ts';
import { describeCondition, describeEffect, describeOutcome, describeUnresolved } from '../diagram/wording.ts';
import { count, distinct } from '../diagram/words.ts';
import type { ToolMap } from '../model/map.ts';
import type { Requirement, Scenario, ScenarioRun } from '../model/narrative.ts';
import { isBlockingPrompt, type Route } from '../model/route.ts';
import { breaches } from '../model/scenarios.ts';
import type { Focus } from '../profile/focus.ts';
import { groupBy } from '../summary/collections.ts';

/** What a partial map was asked for, for a terminal. */
export function answer(map: ToolMap, { tool, scenario }: Focus): string {
  const { scenarios = [], requirements = [] } = map.narrative ?? {};
  if (scenario !== undefined) return scenarios.flatMap((each) => scenarioLines(map, each)).join('\n');
  const required = requirements.flatMap((each) => requirementLines(map, each));
  if (tool !== undefined) {
    const routes = map.tools.flatMap((each) => each.routes);
    return [explainWaits(map, tool, undefined).trimEnd(), '', ...replyLines(map, routes), ...required].join('\n');
  }
  return [
    ...map.tools.map(({ name }) => explainWaits(map, name, undefined).split('\n')[0]),
    ...scenarios.flatMap(({ id, current }) => current.map((run) => `Scenario ${id}: ${describeRun(run)}`)),
    ...required,
  ].join('\n');
}

const MOST_LINES = 10;

const firstOf = (lines: string[]): string[] =>
  lines.length > MOST_LINES ? [...lines.slice(0, MOST_LINES), `and ${lines.length - MOST_LINES} more`] : lines;

/** A fix for one input leaves the tool's own prompts as they were, so these lines say what is left to do. */
function requirementLines({ checkouts }: ToolMap, requirement: Requirement): string[] {
  const awaited = breaches(requirement).flatMap(({ effects, unresolved }) => [
    ...effects.filter(isBlockingPrompt).map((each) => `${describeEffect(each)}  ${place(checkouts, each.location)}`),
    ...unresolved
      .filter(({ wait }) => wait === 'blocks')
      .map((each) => `${describeUnresolved(each)}  ${place(checkouts, each.location)}`),
  ]);
  return [
    `The requirement ${requirement.id} ${describeRequirement(requirement)}: ${requirement.text}`,
    ...indent(titled('Such a call can await:', firstOf(distinct(awaited)))),
  ];
}

/** Errors come last, and the nearest to the tool first. */
function replyLines({ checkouts }: ToolMap, routes: Route[]): string[] {
  const rank = ({ kind, depth = Number.MAX_SAFE_INTEGER }: Route['outcomes'][number]) =>
    kind === 'error' ? depth : -1;
  const outcomes = routes.flatMap((route) => route.outcomes).toSorted((a, b) => rank(a) - rank(b));
  const lines = outcomes.map((each) => `${describeOutcome(each)}  ${place(checkouts, each.at)}`);
  return titled('The agent is told:', firstOf(distinct(lines)));
}

function scenarioLines(map: ToolMap, { id, tool, current }: Scenario): string[] {
  if (current.length === 0) return [`Scenario ${id} has no run: ${tool} is gone, or the scenario is for other states.`];
  const runs = current.map((run) => ({ run, lines: runLines(map, run) }));
  return groupBy(runs, ({ run, lines }) => [describeRun(run), ...lines].join('\n')).flatMap((same) => [
    `Scenario ${id} (${same.map(({ run }) => run.route.state).join(', ')}): ${describeRun(same[0].run)}`,
    ...indent(same[0].lines),
    '',
  ]);
}

/** A long path makes dozens of choices. Past this many, only those that tell its story from another are printed. */
const FEW_CHOICES = 5;

function choiceLines({ checkouts, narrative }: ToolMap, run: ScenarioRun): string[] {
  const all = tellingChoices(run);
  const shown = all.filter(({ otherwise }) => otherwise || all.length <= FEW_CHOICES);
  const lines = shown.map(({ condition, otherwise }) => {
    const words = describeCondition(condition, narrative?.labels);
    return `${words}${otherwise ? `; otherwise ${OTHERWISE[otherwise]}` : ''}  ${place(checkouts, condition.at)}`;
  });
  const rest = all.length - shown.length;
  return [
    ...distinct(lines),
    ...(rest > 0 ? [`${count(rest, 'minor test')}; with --out, the review page has all`] : []),
  ];
}

function runLines(map: ToolMap, run: ScenarioRun): string[] {
  const { route, misfits = [], otherPrompts = [] } = run;
  const { checkouts } = map;
  const prompts = route.effects.filter(isBlockingPrompt);
  return [
    ...titled('It does not fit:', misfits),
    ...titled(
      'It waits on:',
      prompts.map((each) => `${describeEffect(each)}  ${place(checkouts, each.location)}`),
    ),
    ...replyLines(map, [route]),
    ...titled('What else had to hold:', choiceLines(map, run)),
    ...titled('Other paths through its landmarks may wait on:', otherPrompts),
  ];
}
