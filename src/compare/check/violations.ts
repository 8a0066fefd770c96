import { isDeepStrictEqual } from 'node:util';
import { describeEffect } from '../../diagram/wording.ts';
import type { Finding, Severity } from '../../model/finding.ts';
import type { Location } from '../../model/location.ts';
import type { ToolMap } from '../../model/map.ts';
import { groupBy } from '../../summary/collections.ts';
import {
  beyond,
  type PathStep,
  PROMPT_RULE,
  type PromptSighting,
  promptSightings,
  type Reach,
  reaches,
  reachOf,
  stepsOf,
  wizardOf,
} from '../reach.ts';
import { type Baseline, recorded } from './baseline.ts';
import { whatDisturbs } from './disturbance.ts';
import { requirementViolations, scenarioViolations } from './scenario-violations.ts';

export const QUIET_RULE = 'no-longer-quiet';

/** Something that the map shows and the baseline does not accept. */
export interface Violation {
  kind:
    | 'new-finding'
    | 'wider-finding'
    | 'new-prompt'
    | 'wider-prompt'
    | 'no-longer-quiet'
    | 'scenario'
    | 'requirement'
    | 'lost-requirement';
  id: string;
  rule: string;
  severity: Severity;
  title: string;
  detail?: string;
  /** Only the tools and states that the baseline lacks. */
  reach: Reach;
  at?: Location;
  path: PathStep[];
}

export function findViolations(map: ToolMap, baseline: Baseline): Violation[] {
  const sightings = promptSightings(map);
  const findings = findingViolations(map, baseline, sightings);
  return [
    ...findings,
    ...promptViolations(map, baseline, sightings, findings),
    ...quietViolations(map, baseline),
    ...scenarioViolations(map, baseline),
    ...requirementViolations(map, baseline),
  ];
}

/** A finding in the form of a violation, with a path that starts at one of the tools in `reach` where it can. */
export function describeFinding(finding: Finding, reach: Reach, sightings: PromptSighting[]): Omit<Violation, 'kind'> {
  const { id, rule, severity, title, experience, locations, prompts } = finding;
  const candidates = sightings.filter((sighting) => prompts.includes(sighting.prompt.id) && reaches(reach, sighting));
  const sighting =
    candidates.find(({ prompt }) => isDeepStrictEqual(prompt.path, finding.path)) ??
    candidates.find(({ prompt }) => isDeepStrictEqual(prompt.location, locations[0])) ??
    candidates[0];
  const path = sighting ? stepsOf(sighting.prompt) : finding.path.map((at) => ({ at }));
  const detail = [experience, sighting?.trigger && `It opens when ${sighting.trigger}.`].filter(Boolean).join(' ');
  return { id, rule, severity, title, detail, reach, at: locations[0], path };
}

function findingViolations(map: ToolMap, baseline: Baseline, sightings: PromptSighting[]): Violation[] {
  const accepted = new Set(baseline.prompts.map(({ id }) => id));
  return map.findings.flatMap((finding): Violation[] => {
    const known = baseline.findings.find(({ id }) => id === finding.id);
    // Prompts that the baseline accepts can be grouped anew. Where they reach further, they are reported one by one.
    const isRegrouped = finding.rule === PROMPT_RULE && finding.prompts.every((id) => accepted.has(id));
    if (!known)
      return isRegrouped ? [] : [{ kind: 'new-finding', ...describeFinding(finding, finding.reach, sightings) }];
    const further = beyond(finding.reach, recorded(known.reach));
    return further.length > 0 ? [{ kind: 'wider-finding', ...describeFinding(finding, further, sightings) }] : [];
  });
}

/** A wizard is one finding, so a step added to it, or newly reached in it, shows only among the prompts. */
function promptViolations(
  map: ToolMap,
  baseline: Baseline,
  sightings: PromptSighting[],
  reported: Violation[],
): Violation[] {
  return groupBy(sightings, ({ prompt }) => prompt.id).flatMap((group): Violation[] => {
    const { id } = group[0].prompt;
    const known = baseline.prompts.find((entry) => entry.id === id);
    const finding = wizardOf(map, id);
    const told = reported.find((violation) => violation.id === finding?.id);
    const alreadyTold = told && (known || told.kind === 'new-finding') ? told.reach : [];
    const fresh = group.filter((sighting) => !reaches([...recorded(known?.reach), ...alreadyTold], sighting));
    if (!fresh[0]) return [];
    const { prompt, trigger } = fresh[0];
    return [
      {
        kind: known ? 'wider-prompt' : 'new-prompt',
        id,
        rule: PROMPT_RULE,
        severity: finding?.severity ?? 'high',
        title: `${describeEffect(prompt)} in ${prompt.symbol}`,
        detail: [trigger && `It opens when ${trigger}.`, finding && `Part of: ${finding.title}`]
          .filter(Boolean)
          .join(' '),
        reach: reachOf(fresh),
        at: prompt.location,
        path: stepsOf(prompt),
      },
    ];
  });
}

function quietViolations(map: ToolMap, baseline: Baseline): Violation[] {
  return recorded(baseline.quiet).flatMap(({ tool: name, states }) => {
    const tool = map.tools.find((candidate) => candidate.name === name);
    if (!tool) return [];
    const lost = states
      .map((state) => ({ tool: name, state, route: tool.routes.find((route) => route.state === state) }))
      .filter(({ route }) => !route || (route.available && route.verdict !== 'never-waits'));
    return groupBy(lost, ({ route }) => route?.verdict ?? 'untraced').map(
      (group): Violation => ({
        kind: 'no-longer-quiet',
        id: `${QUIET_RULE}:${name}:${group[0].state}`,
        rule: QUIET_RULE,
        severity: 'high',
        reach: reachOf(group),
        ...whatDisturbs(tool, group[0].route),
      }),
    );
  });
}
