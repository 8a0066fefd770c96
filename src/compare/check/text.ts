import { count } from '../../diagram/words.ts';
import type { Checkout, ToolMap } from '../../model/map.ts';
import { indent, pathLines, place, titled } from '../places.ts';
import { beyond, sightingsOf } from '../reach.ts';
import { describeReach } from '../wording.ts';
import { type Baseline, type BaselineEntry, entriesOf, recorded } from './baseline.ts';
import type { Violation } from './violations.ts';

export const KINDS: Record<Violation['kind'], string> = {
  'new-finding': 'New finding',
  'wider-finding': 'Known finding, reached from more places',
  'new-prompt': 'New prompt',
  'wider-prompt': 'Known prompt, reached from more places',
  'no-longer-quiet': 'No longer quiet',
};

interface Comparison {
  file: string;
  baseline: Baseline;
  /** What the baseline would be after an update. */
  current: Baseline;
}

export function describeCheck(map: ToolMap, violations: Violation[], { file, baseline, current }: Comparison): string {
  const result =
    violations.length > 0
      ? `Check failed: ${file} does not accept ${count(violations.length, 'change')}. Fix the code, or accept with --update and give a "reason".`
      : `Check passed: nothing is new since ${file} (${contents(baseline)}).`;
  return [
    ...violationLines(map.checkouts, violations),
    ...titled(
      'Better than the baseline. Run with --update, so that these cannot come back unseen:',
      gains(baseline, current),
    ),
    result,
  ].join('\n');
}

export function describeUpdate(file: string, previous: Baseline | undefined, current: Baseline): string {
  const added = previous ? missingFrom(previous, current) : [];
  const removed = previous ? missingFrom(current, previous) : [];
  const lostQuiet = beyond(recorded(previous?.quiet), recorded(current.quiet));
  return [
    `Wrote ${file}: ${contents(current)}.`,
    ...titled(
      'Now accepted:',
      added.map(({ id }) => id),
    ),
    ...titled(
      'Removed:',
      removed.map(({ id, reason }) => (reason ? `${id} (its reason was: ${reason})` : id)),
    ),
    ...titled(
      'No longer held to be quiet:',
      lostQuiet.map((entry) => describeReach([entry])),
    ),
  ].join('\n');
}

const contents = ({ findings, prompts, quiet }: Baseline): string =>
  [
    count(findings.length, 'finding'),
    count(prompts.length, 'prompt'),
    count(sightingsOf(recorded(quiet)).length, 'quiet route'),
  ].join(', ');

function missingFrom(baseline: Baseline, other: Baseline): BaselineEntry[] {
  const ids = new Set(entriesOf(baseline).map(({ id }) => id));
  return entriesOf(other).filter(({ id }) => !ids.has(id));
}

function gains(baseline: Baseline, current: Baseline): string[] {
  const now = new Map(entriesOf(current).map(({ id, reach }) => [id, recorded(reach)]));
  const entries = entriesOf(baseline).flatMap(({ id, reach }) => {
    const remaining = now.get(id);
    if (!remaining) return `gone: ${id}`;
    const left = beyond(recorded(reach), remaining);
    return left.length > 0 ? `gone from ${describeReach(left)}: ${id}` : [];
  });
  const quiet = beyond(recorded(current.quiet), recorded(baseline.quiet));
  return [...entries, ...quiet.map((entry) => `now quiet: ${describeReach([entry])}`)];
}

function violationLines(checkouts: Checkout[], violations: Violation[]): string[] {
  const shownPaths = new Set<string>();
  return violations.flatMap(({ kind, rule, severity, title, detail, reach, at, path }) => {
    const steps = pathLines(checkouts, path);
    const isRepeat = steps.length > 0 && shownPaths.has(steps.join());
    shownPaths.add(steps.join());
    return [
      `${at ? `${place(checkouts, at)}: ` : ''}${KINDS[kind]}: ${title} [${rule}, ${severity}]`,
      ...indent([
        ...(detail ? [detail] : []),
        ...(reach.length > 0 ? [`${kind.startsWith('wider') ? 'Now also in' : 'In'}: ${describeReach(reach)}`] : []),
        ...(isRepeat ? ['Path: as above'] : titled('Path:', steps)),
      ]),
      '',
    ];
  });
}
