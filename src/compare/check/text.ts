import { count } from '../../diagram/words.ts';
import type { Checkout, ToolMap } from '../../model/map.ts';
import { indent, pathLines, place, titled } from '../places.ts';
import { beyond, sightingsOf } from '../reach.ts';
import { changedRuns } from '../scenario-records.ts';
import { describeReach } from '../wording.ts';
import { type Baseline, entriesOf, recorded } from './baseline.ts';
import { isBreach } from './scenario-violations.ts';
import type { Violation } from './violations.ts';

export const KINDS: Record<Violation['kind'], string> = {
  'new-finding': 'New finding',
  'wider-finding': 'Known finding, reached from more places',
  'new-prompt': 'New prompt',
  'wider-prompt': 'Known prompt, reached from more places',
  'no-longer-quiet': 'No longer quiet',
  scenario: 'Scenario changed',
  requirement: 'Requirement broken',
  'lost-requirement': 'Requirement no longer checked',
};

interface Comparison {
  file: string;
  baseline: Baseline;
  /** What the baseline would be after an update. */
  current: Baseline;
  /** Findings of rules that the baseline was written without. They fail no check. */
  fromNewRules: Violation[];
}

export function describeCheck(
  map: ToolMap,
  violations: Violation[],
  { file, baseline, current, fromNewRules }: Comparison,
): string {
  const result =
    violations.length > 0
      ? failure(file, violations)
      : `Check passed: nothing ${fromNewRules.length > 0 ? 'else ' : ''}is new since ${file} (${contents(baseline)}).`;
  return [
    ...violationLines(map.checkouts, violations),
    ...titled(
      `Found by rules that are new since ${file}, and not checked yet (fix them, or accept with --update and give a "reason"):`,
      fromNewRules.map((found) => headline(map.checkouts, found, '')),
    ),
    ...titled('Gone (run with --update, or these can come back unseen):', onlyIn(baseline, current)),
    ...titled('Newly quiet (run with --update to keep them so):', quietOnlyIn(current, baseline)),
    ...titled(
      'Scenarios that are new or wait less (run with --update to keep them so):',
      improvedRuns(baseline, current),
    ),
    result,
  ].join('\n');
}

function failure(file: string, violations: Violation[]): string {
  const { length: broken } = violations.filter(isBreach);
  const changes = violations.length - broken;
  return [
    'Check failed:',
    broken > 0 && `the code breaks ${count(broken, 'requirement')} of the profile, which no baseline can accept.`,
    changes > 0 &&
      `${file} does not accept ${count(changes, 'change')}. Fix the code, or accept with --update and give a "reason".`,
  ]
    .filter(Boolean)
    .join(' ');
}

const improvedRuns = (baseline: Baseline, current: Baseline): string[] =>
  changedRuns(baseline, current).flatMap(({ text, isWorse }) => (isWorse ? [] : text));

export function describeUpdate(
  map: ToolMap,
  violations: Violation[],
  file: string,
  previous: Baseline | undefined,
  current: Baseline,
): string {
  const wrote = [
    `Wrote ${file}: ${contents(current)}.`,
    ...(violations.length > 0 ? ['', ...violationLines(map.checkouts, violations), failure(file, violations)] : []),
  ].join('\n');
  if (!previous) return wrote;
  return [
    ...titled('Now accepted:', onlyIn(current, previous)),
    ...titled('No longer held to be quiet:', quietOnlyIn(previous, current)),
    ...titled(
      'Scenarios now recorded:',
      changedRuns(previous, current).map(({ text }) => text),
    ),
    ...titled('Removed:', onlyIn(previous, current)),
    wrote,
  ].join('\n');
}

const contents = ({ findings, prompts, quiet, scenarios, requirements }: Baseline): string =>
  [
    count(findings.length, 'finding'),
    count(prompts.length, 'prompt'),
    count(sightingsOf(recorded(quiet)).length, 'quiet route'),
    ...(scenarios ? [count(Object.keys(scenarios).length, 'scenario')] : []),
    ...(requirements ? [count(requirements.length, 'requirement')] : []),
  ].join(', ');

function onlyIn(baseline: Baseline, other: Baseline): string[] {
  const others = new Map(entriesOf(other).map(({ id, reach }) => [id, recorded(reach)]));
  return entriesOf(baseline).flatMap(({ id, reach, reason }) => {
    const shared = others.get(id);
    if (!shared) return reason ? `${id} (reason: ${reason})` : id;
    const rest = beyond(recorded(reach), shared);
    return rest.length > 0 ? `${id} in ${describeReach(rest)}` : [];
  });
}

const quietOnlyIn = (baseline: Baseline, other: Baseline): string[] =>
  beyond(recorded(baseline.quiet), recorded(other.quiet)).map((entry) => describeReach([entry]));

const headline = (checkouts: Checkout[], { at, title, rule, severity }: Violation, prefix: string): string =>
  `${at ? `${place(checkouts, at)}: ` : ''}${prefix}${title} [${rule}, ${severity}]`;

function violationLines(checkouts: Checkout[], violations: Violation[]): string[] {
  const shownPaths = new Set<string>();
  return violations.flatMap((violation) => {
    const { kind, detail, reach, path } = violation;
    const steps = pathLines(checkouts, path);
    const isRepeat = steps.length > 0 && shownPaths.has(steps.join());
    shownPaths.add(steps.join());
    return [
      headline(checkouts, violation, `${KINDS[kind]}: `),
      ...indent([
        ...(detail ? detail.split('\n') : []),
        ...(reach.length > 0 ? [`${kind.startsWith('wider') ? 'Now also in' : 'In'}: ${describeReach(reach)}`] : []),
        ...(isRepeat ? ['Path: as above'] : titled('Path:', steps)),
      ]),
      '',
    ];
  });
}
