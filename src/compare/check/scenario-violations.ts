import { describeOutcome } from '../../diagram/wording.ts';
import { listed } from '../../diagram/words.ts';
import type { ToolMap } from '../../model/map.ts';
import type { Requirement, ScenarioRun } from '../../model/narrative.ts';
import { breaches, isMet } from '../../model/scenarios.ts';
import type { Tool } from '../../model/tool.ts';
import { changedRuns, scenarioRecords } from '../scenario-records.ts';
import type { Baseline } from './baseline.ts';
import { whatDisturbs } from './disturbance.ts';
import type { Violation } from './violations.ts';

export const SCENARIO_RULE = 'scenario-changed';
export const REQUIREMENT_RULE = 'requirement';

const SAME_PROFILE = 'Map with the profile that the baseline was made with.';

type Evidence = Pick<Violation, 'detail' | 'at' | 'path'>;

/** Code scanning drops a result that has no place, so the manifest stands in for a tool that is gone. */
const atTool = (map: ToolMap, tool: Tool | undefined, detail: string): Evidence => ({
  detail,
  at: tool?.implementation ?? tool?.declaration ?? map.extensions[0]?.manifest,
  path: [],
});

export function scenarioViolations(map: ToolMap, baseline: Baseline): Violation[] {
  const changes = changedRuns(baseline, scenarioRecords(map)).filter(({ isWorse }) => isWorse);
  return changes.map(({ id, states, change, waitsMore }) => {
    const scenario = map.narrative?.scenarios.find((each) => each.id === id);
    const tool = map.tools.find(({ name }) => name === scenario?.tool);
    const run = scenario?.current.find(({ route }) => route.available && route.state === states[0]);
    const gone = scenario ? `${scenario.tool} is not available there.` : SAME_PROFILE;
    return {
      ...(run && tool ? evidenceOf(map, tool, run, waitsMore) : atTool(map, tool, gone)),
      kind: 'scenario',
      id: `${SCENARIO_RULE}:${id}:${states[0]}`,
      rule: SCENARIO_RULE,
      severity: 'high',
      title: `${scenario ? `${id} ("${scenario.title}")` : id} ${change}`,
      reach: scenario ? [{ tool: scenario.tool, states }] : [],
    };
  });
}

function evidenceOf(
  map: ToolMap,
  tool: Tool,
  { route, otherPrompts = [], misfits = [] }: ScenarioRun,
  waitsMore: boolean,
): Evidence {
  const [outcome] = route.outcomes;
  const others = `Other paths through its landmarks can wait on ${listed(otherPrompts.map((name) => `"${name}"`))}.`;
  const evidence = !waitsMore
    ? { detail: outcome && `The agent is told: ${describeOutcome(outcome)}`, at: outcome?.at, path: [] }
    : route.verdict === 'never-waits'
      ? atTool(map, tool, others)
      : whatDisturbs(tool, route);
  const misfit = misfits[0] && `It does not fit the profile: ${misfits[0]}.`;
  const detail = [evidence.detail, misfit].filter(Boolean).join('\n');
  return { ...evidence, detail, at: evidence.at ?? atTool(map, tool, detail).at };
}

/** Whether the code breaks a requirement. One that has only left the profile is a change like any other. */
export const isBreach = ({ kind }: Violation): boolean => kind === 'requirement';

export function requirementViolations(map: ToolMap, baseline: Baseline): Violation[] {
  const requirements = map.narrative?.requirements ?? [];
  const common = (id: string) =>
    ({ id: `${REQUIREMENT_RULE}:${id}`, rule: REQUIREMENT_RULE, severity: 'high' }) as const;
  const lost = (baseline.requirements ?? []).filter((id) => !requirements.some((each) => each.id === id));
  return [
    ...requirements
      .filter((requirement) => !isMet(requirement))
      .map((requirement): Violation => ({ ...breachOf(map, requirement), ...common(requirement.id) })),
    ...lost.map(
      (id): Violation => ({
        ...atTool(map, undefined, SAME_PROFILE),
        ...common(id),
        kind: 'lost-requirement',
        title: id,
        reach: [],
      }),
    ),
  ];
}

function breachOf(map: ToolMap, requirement: Requirement): Omit<Violation, 'id' | 'rule' | 'severity'> {
  const { id, text, tool: name } = requirement;
  const tool = map.tools.find((each) => each.name === name);
  const routes = breaches(requirement);
  const evidence = tool && routes[0] ? whatDisturbs(tool, routes[0]) : atTool(map, tool, `${name} is not available.`);
  const reach = routes.length > 0 ? [{ tool: name, states: routes.map(({ state }) => state) }] : [];
  return { ...evidence, kind: 'requirement', title: `${id} ("${text}")`, reach };
}
