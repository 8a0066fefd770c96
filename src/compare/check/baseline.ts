import stringify from 'json-stringify-pretty-compact';
import { z } from 'zod';
import type { ToolMap } from '../../model/map.ts';
import { parseVersioned } from '../../model/versioned.ts';
import { compareText, groupBy } from '../../summary/collections.ts';
import { labelOf } from '../match.ts';
import { promptSightings, type Reach, reachOf, wizardOf } from '../reach.ts';
import { RunRecord, scenarioRecords } from '../scenario-records.ts';

const BASELINE_VERSION = 1;

const StatesByTool = z.record(z.string(), z.array(z.string()));
type StatesByTool = z.infer<typeof StatesByTool>;

const entry = { id: z.string(), label: z.string().optional(), reason: z.string().optional(), reach: StatesByTool };

// Strict, so that a misspelt "reason" is refused and not dropped by the next update.
const Baseline = z.strictObject({
  formatVersion: z.literal(BASELINE_VERSION),
  // The rules that the map was made with. The first release did not list them.
  rules: z.array(z.string()).optional(),
  findings: z.array(z.strictObject(entry)),
  prompts: z.array(z.strictObject({ ...entry, finding: z.string().optional() })),
  quiet: StatesByTool,
  // A baseline that lacks these was written before scenarios were checked, or without a profile.
  scenarios: z.record(z.string(), z.record(z.string(), RunRecord)).optional(),
  requirements: z.array(z.string()).optional(),
});
export type Baseline = z.infer<typeof Baseline>;
export type BaselineEntry = Baseline['findings'][number];

export function parseBaseline(text: string, file: string): Baseline {
  return parseVersioned(text, Baseline, {
    name: file,
    kind: 'baseline',
    version: BASELINE_VERSION,
    remedy: 'Repair it or restore it from git, or delete it and run "toolflow check --update".',
  });
}

export const formatBaseline = (baseline: Baseline): string => `${stringify(baseline, { maxLength: 120 })}\n`;

/** All that the map shows today, with the reasons that `previous` gave. */
export function baselineOf(map: ToolMap, previous?: Baseline): Baseline {
  const reasons = new Map(entriesOf(previous).map(({ id, reason }) => [id, reason]));
  const findings = map.findings.map((finding) => ({
    id: finding.id,
    label: labelOf(finding),
    reason: reasons.get(finding.id) ?? finding.accepted,
    reach: stored(finding.reach),
  }));
  const prompts = groupBy(promptSightings(map), ({ prompt }) => prompt.id).map((sightings) => {
    const { id, label } = sightings[0].prompt;
    return { id, label, reason: reasons.get(id), finding: wizardOf(map, id)?.id, reach: stored(reachOf(sightings)) };
  });
  const quiet = map.tools.flatMap(({ name: tool, routes }) =>
    routes
      .filter(({ available, verdict }) => available && verdict === 'never-waits')
      .map(({ state }) => ({ tool, state })),
  );
  return {
    formatVersion: BASELINE_VERSION,
    rules: map.rules.map(({ name }) => name).sort(compareText),
    findings: sortBy(findings, ({ id }) => id),
    prompts: sortBy(prompts, ({ id }) => id),
    quiet: stored(reachOf(quiet)),
    ...scenarioRecords(map),
  };
}

export const entriesOf = (baseline: Baseline | undefined): BaselineEntry[] =>
  baseline ? [...baseline.findings, ...baseline.prompts] : [];

export const recorded = (reach: StatesByTool = {}): Reach =>
  Object.entries(reach).map(([tool, states]) => ({ tool, states }));

export const stored = (reach: Reach): StatesByTool =>
  Object.fromEntries(sortBy(reach, ({ tool }) => tool).map(({ tool, states }) => [tool, states.toSorted()]));

const sortBy = <T>(items: T[], key: (item: T) => string): T[] => items.toSorted((a, b) => compareText(key(a), key(b)));
