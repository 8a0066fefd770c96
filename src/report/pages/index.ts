import { LEGEND } from '../../diagram/legend.ts';
import { toMermaid } from '../../diagram/mermaid.ts';
import { clip, count, distinct, listed } from '../../diagram/words.ts';
import { repositoryName, repositoryUrl } from '../../model/links.ts';
import type { Checkout, ToolMap } from '../../model/map.ts';
import type { Route } from '../../model/route.ts';
import type { Tool } from '../../model/tool.ts';
import { canWait, headline, mostUrgentFirst, promptCount, verdictWords, worstGaps } from '../facts.ts';
import { anchor, code, codeBlock, type Inline, inline, joined, link, strong, table, withCode } from '../markdown.ts';
import type { Page } from '../page.ts';
import { anchorOf, noteAnchor, PAGES } from '../page-index.ts';
import { differencesView } from './differences.ts';
import { requirementLines, scenarioTable } from './scenario-run.ts';
import { seenSummary } from './seen.ts';

const VISIBILITY_NOTES: Partial<Record<Tool['visibility'], string>> = { hidden: ' (hidden)', dropped: ' (dropped)' };

export const mapTitle = ({ narrative, extensions }: ToolMap): string =>
  narrative?.title ??
  `Agent tools of ${listed(
    extensions.map(({ displayName }) => displayName),
    3,
  )}`;

/** Short enough for one line of a wide table. */
const briefVerdict = (route: Route): Inline =>
  canWait(route) ? [strong(verdictWords(route)), ` (${promptCount(route)})`] : verdictWords(route);

function approvalCell({ name, approval, routes }: Tool): string {
  if (approval !== 'never') return approval === 'always' ? 'Always' : 'Sometimes';
  if (routes.every(({ flow }) => !flow)) return '–';
  const isNested = routes.some(({ approvals }) =>
    approvals.some(({ tool, asks }) => tool !== name && asks !== 'never'),
  );
  return isNested ? 'Nested tools' : 'Never';
}

const purpose = ({ userDescription, modelDescription = '' }: Tool): string =>
  clip((userDescription ?? modelDescription).split(/(?<=\w\w\.)\s/)[0] ?? '', 70);

function toolTable(page: Page): string {
  const { tools, states } = page.map;
  const hasSeveralOwners = distinct(tools.map(({ extension }) => extension)).length > 1;
  const columns = states.length > 1 ? states.map(({ title }) => title) : ['Waits on a person'];
  const rows = mostUrgentFirst(tools).map((tool) => [
    [page.tool(tool.name), VISIBILITY_NOTES[tool.visibility]],
    hasSeveralOwners && page.role(tool.extension),
    states.length === 1 && purpose(tool),
    ...tool.routes.map(briefVerdict),
    approvalCell(tool),
  ]);
  return table(['Tool', 'Extension', 'What it is for', ...columns, 'Chat approval'], rows);
}

function revision(checkout: Checkout): Inline {
  const { id, commit, dirty } = checkout;
  const repository = repositoryUrl(checkout);
  const short = commit && code(commit.slice(0, 8));
  return [
    repositoryName(checkout) ?? id,
    short && [' at ', repository ? link(`${repository}/tree/${commit}`, short) : short],
    dirty && [', ', strong('with uncommitted changes')],
  ];
}

function coverage({ tools }: ToolMap): string {
  const routes = tools.flatMap((tool) => tool.routes).filter(({ flow, available }) => flow && available);
  if (routes.length === 0) return '';
  const whole = routes.filter(({ unresolved }) =>
    unresolved.every(({ wait, reason }) => wait !== 'blocks' && reason !== 'cut'),
  ).length;
  return `${whole} of ${count(routes.length, 'route')}`;
}

export function indexView(page: Page, written: Set<string>): object {
  const { map } = page;
  const { narrative, findings, problems } = map;
  const urlIfWritten = (path: string): string => (written.has(path) ? page.url(path) : '');
  const stale = problems.filter(({ kind }) => kind === 'stale').length;
  return {
    title: inline(mapTitle(map)),
    summary: inline(page.prose(narrative?.summary)),
    headline: inline(headline(map)),
    seen: seenSummary(page),
    staleCount: stale > 0 ? count(stale, 'pointer') : '',
    tools: toolTable(page),
    hasPrompts: map.tools.some(({ routes }) => routes.some(canWait)),
    dynamicTools: map.dynamicTools.map(({ kind, subject, at }) =>
      inline(kind === 'mcp-provider' ? 'The MCP provider ' : 'A computed name, ', page.sourced(code(subject), at)),
    ),
    gapCount: findings.length,
    worstGaps: worstGaps(map).map(({ id, reach }) => {
      const states = page.states(reach.flatMap((each) => each.states));
      return inline(page.titledGap(id), states && ` · ${states}`);
    }),
    lessons: narrative?.lessons.map((lesson) => inline(page.prose(lesson))) ?? [],
    differences: differencesView(page),
    scenarios: scenarioTable(page),
    areDerived: !!map.derivedScenarios,
    requirements: requirementLines(page),
    partial: inline(map.partial !== undefined && code(map.partial)),
    isJudged: map.rules.length > 0,
    questions:
      narrative?.questions.map(({ question }, index) =>
        inline(page.link(PAGES.questions + anchorOf(`${index + 1}. ${question}`), question.replaceAll('`', ''))),
      ) ?? [],
    urls: Object.fromEntries(Object.entries(PAGES).map(([name, path]) => [name, urlIfWritten(path)])),
    legend: codeBlock('mermaid', toMermaid(LEGEND)),
    checkouts: inline(joined(map.checkouts.map(revision), ' and ')),
    hostModel: inline(map.hostModel),
    profile: inline(narrative && code(narrative.name)),
    coverage: coverage(map),
    opaquePackages: inline(joined(map.opaquePackages.map(code))),
    problems: problems.map(({ kind, message, at }, index) =>
      inline(
        kind === 'stale' && [anchor(noteAnchor(index)), `Note ${index + 1}. `],
        at && [page.source(at), ': '],
        withCode(message),
      ),
    ),
  };
}
