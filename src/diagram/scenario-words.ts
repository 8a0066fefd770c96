import type { Choice, Requirement, ScenarioRun } from '../model/narrative.ts';
import type { Verdict } from '../model/route.ts';
import { breaches, type Ending, endingsOf, isMet } from '../model/scenarios.ts';
import { groupBy } from '../summary/collections.ts';

/** A scenario is one story, so "never waits" is not said of it. */
export const RUN_VERDICTS: Record<Verdict, string> = {
  waits: 'waits',
  'can-wait': 'can wait',
  'never-waits': 'no wait',
  'not-known': 'wait not known',
};

const ENDING_WORDS: Record<Ending, string> = {
  success: 'success',
  'failure-as-success': 'failure told as success',
  error: 'error',
  cancellation: 'cancelled',
  nothing: 'no result',
};

export const describeEndings = (endings: Ending[]): string =>
  endings.map((ending) => ENDING_WORDS[ending]).join(' or ') || 'no reply';

/** How a run goes, such as "waits, then success". */
export function describeCourse(run: Pick<ScenarioRun, 'route' | 'failure'>): string {
  const { available, verdict } = run.route;
  if (!available) return 'not available';
  const endings = describeEndings(endingsOf(run));
  return verdict === 'waits' || verdict === 'can-wait'
    ? `${RUN_VERDICTS[verdict]}, then ${endings}`
    : `${endings}, ${RUN_VERDICTS[verdict]}`;
}

/** What a reader of the course must also know. Code is in backticks. */
export const caveatsOf = ({ misfits = [], settings = {} }: ScenarioRun): string[] => [
  ...(misfits.length > 0 ? ['does not fit the code'] : []),
  ...Object.entries(settings).map(([key, value]) =>
    value === null ? `only with \`${key}\` changed` : `only with \`${key}\` set to \`${JSON.stringify(value)}\``,
  ),
];

/** A run in one line, for a table's cell. */
export const describeRun = (run: ScenarioRun): string => [describeCourse(run), ...caveatsOf(run)].join('; ');

/** Each completes "otherwise ...". */
export const OTHERWISE: Record<NonNullable<Choice['otherwise']>, string> = {
  waits: 'it can wait on a person',
  'no-wait': 'it need not wait',
  error: 'something throws',
  'other-result': 'the reply differs',
};

export function describeRequirement(requirement: Requirement): string {
  if (isMet(requirement)) return 'holds';
  const states = breaches(requirement).map(({ state }) => state);
  return states.length > 0 ? `is broken in ${states.join(', ')}` : 'is broken: the tool is not available';
}

/** Each once. Those that tell other stories from this one come first. */
export const tellingChoices = ({ choices = [] }: ScenarioRun): Choice[] =>
  groupBy(
    choices.toSorted((a, b) => Number(!a.otherwise) - Number(!b.otherwise)),
    ({ condition }) => `${condition.holds} ${condition.text}`,
  ).map(([first]) => first);
