import { describeRequirement } from '../diagram/scenario-words.ts';
import { fileAndLine } from '../model/links.ts';
import { Problem, type ToolMap } from '../model/map.ts';
import type { Route, Verdict } from '../model/route.ts';
import { isMet } from '../model/scenarios.ts';
import { count } from '../pipeline/progress.ts';
import { asShown } from '../rules/as-shown.ts';

const WARNINGS_OF_A_KIND = 10;

const WORDS: Record<Verdict | 'absent', [one: string, many: string]> = {
  waits: ['waits on a person', 'wait on a person'],
  'can-wait': ['can wait on a person', 'can wait on a person'],
  'never-waits': ['never waits', 'never wait'],
  'not-known': ['is not known', 'are not known'],
  absent: ['is not available', 'are not available'],
};

/** What a run says about its map: warnings, then the tools by verdict in each state. */
export function summarise(map: ToolMap): string {
  const { checkouts, problems, tools, dynamicTools, states, findings, narrative, partial } = asShown(map);
  const routes = tools.flatMap((tool) => tool.routes);
  // Kind by kind, so that a long list of stale pointers does not hide a file that was left out.
  // A partial map may have no page to list the rest.
  const most = partial === undefined ? WARNINGS_OF_A_KIND : problems.length;
  const shown = Problem.shape.kind.options.flatMap((kind) =>
    problems.filter((problem) => problem.kind === kind).slice(0, most),
  );
  const unshown = problems.length - shown.length;
  const high = findings.filter(({ severity, accepted }) => severity === 'high' && !accepted).length;
  const broken = narrative?.requirements?.filter((requirement) => !isMet(requirement)) ?? [];
  const warnings = [
    ...checkouts.filter(({ dirty }) => dirty).map(({ id }) => `warning: ${id} has uncommitted changes.`),
    ...shown.map((problem) => `warning: ${withPlace(problem)}`),
    ...(unshown > 0 ? [`warning: README.md lists ${unshown} more, under "About this map".`] : []),
    ...broken.map((each) => `warning: the requirement ${each.id} ${describeRequirement(each)}.`),
  ];
  if (partial !== undefined) return [...warnings, `This is a partial map: only ${partial} was traced.`].join('\n');
  return [
    ...warnings,
    `Mapped ${count(tools.length, 'tool')}, with ${count(findings.length, 'finding')}${high ? ` (${high} high)` : ''}`,
    ...(tools.length > 0
      ? states.map(({ id }) => `  ${id}: ${tally(routes.filter(({ state }) => state === id))}`)
      : []),
    ...(dynamicTools.length > 0 ? [`  ${count(dynamicTools.length, 'source')} of tools known only at run time`] : []),
  ].join('\n');
}

function withPlace({ at, message }: Problem): string {
  if (!at) return message;
  return fileAndLine(at) + (message.startsWith(`${at.file} `) ? message.slice(at.file.length) : `: ${message}`);
}

const tally = (routes: Route[]): string =>
  Object.entries(WORDS)
    .flatMap(([key, [one, many]]) => {
      const { length } = routes.filter(({ available, verdict }) => (available ? verdict : 'absent') === key);
      return length > 0 ? `${length} ${length === 1 ? one : many}` : [];
    })
    .join(', ');
