import { createHash } from 'node:crypto';
import type { RuleSummary, Severity } from '../../model/finding.ts';
import { repositoryName } from '../../model/links.ts';
import type { Location } from '../../model/location.ts';
import type { ToolMap } from '../../model/map.ts';
import { promptSightings } from '../reach.ts';
import { describeReach } from '../wording.ts';
import type { Baseline } from './baseline.ts';
import { REQUIREMENT_RULE, SCENARIO_RULE } from './scenario-violations.ts';
import { KINDS } from './text.ts';
import { describeFinding, QUIET_RULE, type Violation } from './violations.ts';

const LEVELS: Record<Severity, string> = { high: 'error', medium: 'warning', low: 'note' };
const LONGEST_DESCRIPTION = 1024;

const OWN_RULES: RuleSummary[] = [
  {
    name: QUIET_RULE,
    summary: 'A tool that was proved never to wait on a person no longer is.',
    advice: 'Remove the wait, or run "toolflow why" to see what stands in the way of the proof.',
  },
  {
    name: SCENARIO_RULE,
    summary: "One of the profile's scenarios has begun to wait on a person, or ends in another way.",
    advice: 'Run "toolflow map --scenario ID" to see its path. If the change is meant, run "toolflow check --update".',
  },
  {
    name: REQUIREMENT_RULE,
    summary: 'The profile requires that no call with some input waits on a person, and that is not proved.',
    advice: 'Keep calls with that input away from the prompt. No baseline accepts this.',
  },
  {
    name: 'curated',
    summary: 'A gap that the profile records.',
    advice: 'Fix the gap, then remove it from the profile.',
  },
];

/** What fails the check, then the accepted findings, marked as suppressed. */
export function toSarif(map: ToolMap, baseline: Baseline, violations: Violation[]): string {
  const sightings = promptSightings(map);
  const failing = violations.map((violation) => ({
    ...result(violation, `${KINDS[violation.kind]}: ${violation.title}`),
    baselineState: violation.kind.startsWith('wider') ? 'updated' : 'new',
    suppressions: [],
  }));
  const accepted = map.findings
    .filter((finding) => !violations.some(({ id }) => id === finding.id))
    .map((finding) => ({
      ...result(describeFinding(finding, finding.reach, sightings), finding.title),
      baselineState: 'unchanged',
      suppressions: [
        {
          kind: 'external',
          justification: baseline.findings.find(({ id }) => id === finding.id)?.reason ?? finding.accepted,
        },
      ],
    }));
  const rules = new Map([...OWN_RULES, ...map.rules].map((summary) => [summary.name, rule(summary)]));
  const roots = map.checkouts.map((checkout) => [
    checkout.id,
    { description: message(`The root of ${repositoryName(checkout) ?? checkout.id}.`) },
  ]);
  const run = {
    tool: { driver: { name: 'toolflow', rules: [...rules.values()] } },
    originalUriBaseIds: Object.fromEntries(roots),
    // Code scanning refuses a whole file for one result with no location.
    results: [...failing, ...accepted].filter(({ locations }) => locations.length > 0),
  };
  const log = { $schema: 'https://json.schemastore.org/sarif-2.1.0.json', version: '2.1.0', runs: [run] };
  return `${JSON.stringify(log, null, 2)}\n`;
}

function rule({ name, summary, advice }: RuleSummary) {
  return {
    id: name,
    shortDescription: { text: summary.slice(0, LONGEST_DESCRIPTION) },
    fullDescription: { text: `${summary} ${advice}`.slice(0, LONGEST_DESCRIPTION) },
    help: { text: advice },
  };
}

function result({ id, rule, severity, detail, reach, at, path }: Omit<Violation, 'kind'>, headline: string) {
  const steps = path.map((step) => ({
    location: { ...location(step.at), message: message(step.symbol ?? step.at.file) },
  }));
  return {
    ruleId: rule,
    level: LEVELS[severity],
    message: message([headline, detail, reach[0] && `In: ${describeReach(reach)}`].filter(Boolean).join('\n')),
    locations: at ? [location(at)] : [],
    partialFingerprints: { primaryLocationLineHash: lineHash(id), 'toolflow/v1': id },
    codeFlows: steps.length > 0 ? [{ threadFlows: [{ locations: steps }] }] : undefined,
  };
}

/** Code scanning matches alerts by this key alone. It has the form of GitHub's own: a hash, then a count of equals. */
const lineHash = (id: string): string => `${createHash('sha256').update(id).digest('hex').slice(0, 16)}:1`;

function location({ checkout, file, line }: Location) {
  const uri = file.split('/').map(encodeURIComponent).join('/');
  return { physicalLocation: { artifactLocation: { uri, uriBaseId: checkout }, region: { startLine: line } } };
}

/** In SARIF's plain text, brackets make links and braces make placeholders. */
const message = (text: string) => ({ text: text.replace(/[\\[\]]/g, '\\$&').replace(/[{}]/g, '$&$&') });
