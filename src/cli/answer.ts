import { indent, place, titled } from '../compare/places.ts';
import { explainWaits } from '../compare/why/explain-waits.ts';
import { describeRequirement, describeRun, OTHERWISE, tellingChoices } from '../diagram/scenario-words.ts';
import { describeCondition, describeEffect, describeOutcome } from '../diagram/wording.ts';
import { distinct } from '../diagram/words.ts';
import type { ToolMap } from '../model/map.ts';
import type { Scenario, ScenarioRun } from '../model/narrative.ts';
import { isBlockingPrompt, type Route } from '../model/route.ts';
import type { Focus } from '../profile/focus.ts';
import { groupBy } from '../summary/collections.ts';

/** What a partial map was asked for, for a terminal. */
export function answer(map: ToolMap, { tool, scenario }: Focus): string {
  const { scenarios = [], requirements = [] } = map.narrative ?? {};
  if (scenario !== undefined) return scenarios.flatMap((each) => scenarioLines(map, each)).join('\n');
  const required = requirements.map((each) => `The requirement ${each.id} ${describeRequirement(each)}: ${each.text}`);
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

function replyLines({ checkouts }: ToolMap, routes: Route[]): string[] {
  const outcomes = routes.flatMap((route) => route.outcomes);
  return titled(
    'The agent is told:',
    distinct(outcomes.map((each) => `${describeOutcome(each)}  ${place(checkouts, each.at)}`)),
  );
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

function runLines(map: ToolMap, run: ScenarioRun): string[] {
  const { route, misfits = [], otherPrompts = [] } = run;
  const { checkouts, narrative } = map;
  const prompts = route.effects.filter(isBlockingPrompt);
  const choices = tellingChoices(run).map(({ condition, otherwise }) => {
    const words = describeCondition(condition, narrative?.labels);
    return `${words}${otherwise ? `; otherwise ${OTHERWISE[otherwise]}` : ''}  ${place(checkouts, condition.at)}`;
  });
  return [
    ...titled('It does not fit:', misfits),
    ...titled(
      'It waits on:',
      prompts.map((each) => `${describeEffect(each)}  ${place(checkouts, each.location)}`),
    ),
    ...replyLines(map, [route]),
    ...titled('What else had to hold:', distinct(choices)),
    ...titled('Other paths through its landmarks may wait on:', otherPrompts),
  ];
}
