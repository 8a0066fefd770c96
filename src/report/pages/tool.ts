import { isDeepStrictEqual } from 'node:util';
import { count, listed, plainText } from '../../diagram/words.ts';
import type { Finding } from '../../model/finding.ts';
import type { Route } from '../../model/route.ts';
import { scenariosOf } from '../../model/scenarios.ts';
import type { Tool } from '../../model/tool.ts';
import { groupBy } from '../../summary/collections.ts';
import { diagramView } from '../diagram-view.ts';
import {
  autoApproval,
  cancellation,
  canWait,
  promptCount,
  resolution,
  verdictWords,
  visibilityWords,
} from '../facts.ts';
import { formerPrompts } from '../former-values.ts';
import { code, type Inline, inline, joined, jsonBlock, lines, table } from '../markdown.ts';
import type { Page } from '../page.ts';
import { catalogView } from './catalog.ts';
import { backendOf, unreadInputs } from './differences.ts';
import { fixesTable, promptList } from './waits.ts';

const OPEN_GAPS = 3;

function verdictOf(route: Route): string {
  if (canWait(route)) return `${verdictWords(route)} on ${count(promptCount(route), 'prompt')}`;
  const awaited = route.unresolved.filter(({ wait }) => wait === 'blocks').length;
  return `${verdictWords(route)}${awaited > 0 ? ` (${count(awaited, 'call')} not resolved)` : ''}`;
}

/** The answer that the page leads with. */
function verdictLine(page: Page, { routes, asksByDesign }: Tool): string {
  const sentences = groupBy(routes, verdictOf).map((same) => {
    const states = page.states(same.map(({ state }) => state));
    return `${states ? `${states}: ` : ''}${verdictOf(same[0])}.`;
  });
  return inline(sentences.join(' '), asksByDesign && ' It asks by design.');
}

function approvals(page: Page, tool: Tool, route: Route): Inline {
  const asked = route.approvals.filter(({ asks }) => asks !== 'never');
  if (asked.length === 0) return 'Never asked';
  return lines(
    asked.map(({ tool: asker, asks, titles, at }) => [
      asker === tool.name ? (asks === 'always' ? 'Always: ' : 'Sometimes: ') : ['For ', page.tool(asker), ': '],
      page.sourced(
        listed(
          titles.map((title) => `“${plainText(title)}”`),
          1,
          'or',
        ) || 'a title that is not known',
        at,
      ),
    ]),
  );
}

const withoutRepeats = (cells: Inline[]): Inline[] =>
  cells.map((cell, index) => (cell && isDeepStrictEqual(cell, cells[index - 1]) ? 'The same' : cell));

/** One column for each set of states in which the answers are the same. */
function glance(page: Page, tool: Tool, { withVerdict = false } = {}): string {
  const questions: [string, (route: Route) => Inline][] = [
    ['Served by', (route) => page.map.extensions.length > 1 && backendOf(page, tool, route)],
    ['Chat approval', (route) => approvals(page, tool, route)],
    ['Auto-approval', autoApproval],
    ['Cancelling', cancellation],
    ['Resolved', resolution],
  ];
  const columns = tool.routes.map((route) => ({
    state: route.state,
    cells: [
      withVerdict && verdictOf(route),
      ...questions.map(([, answer]) => route.available && !!route.flow && answer(route)),
    ],
  }));
  const groups = groupBy(columns, ({ cells }) => JSON.stringify(cells));
  const rows = ['Waits on a person', ...questions.map(([question]) => question)]
    .map((question, index) => [question, ...withoutRepeats(groups.map(([{ cells }]) => cells[index]))])
    .filter(([, ...cells]) => cells.some(Boolean));
  return table(['', ...groups.map((group) => page.states(group.map(({ state }) => state)) ?? 'This tool')], rows);
}

function declarationRows(page: Page, tool: Tool): [string, Inline][] {
  const { extension, declaration, implementation, implementationName, registration, referenceName, when } = tool;
  const callers = page.map.tools.filter(({ routes }) =>
    routes.some(({ effects }) => effects.some(({ kind, target }) => kind === 'tool' && target === tool.name)),
  );
  const rows: [string, Inline][] = [
    [
      'Contributed by',
      [page.role(extension), ' (', code(extension), '), ', page.source(declaration) ?? 'with no entry in its manifest'],
    ],
    [
      'Implemented by',
      implementation
        ? [implementationName && [code(implementationName), ' in '], page.module(implementation)]
        : 'Nothing that was found',
    ],
    ['Registered at', page.source(registration)],
    ['The model sees it', [visibilityWords(tool), when && [' (', code(`when: ${when}`), ')']]],
    ['Name in a prompt', referenceName && code(`#${referenceName}`)],
    ['Described to users as', tool.userDescription],
    ['Called by', callers.length > 0 && joined(callers.map(({ name }) => page.tool(name)))],
    ['Tool sets', tool.toolSets.length > 0 && joined(tool.toolSets.map(code))],
    ['Tags', tool.tags.length > 0 && joined(tool.tags.map(code))],
  ];
  return rows.filter(([, value]) => value);
}

function inputs(page: Page, tool: Tool): string {
  const traced = tool.routes.filter(({ available, flow }) => available && flow);
  const rows = tool.inputs.map(({ name, type, required, description, schemaDefault, at }) => {
    const unread = traced.filter((route) => unreadInputs(tool, route).includes(name)).map(({ state }) => state);
    const defaults = tool.codeDefaults.filter(({ input }) => input === name);
    return [
      page.sourced(code(name), at),
      [type, required && ', required'],
      description,
      schemaDefault !== undefined && code(JSON.stringify(schemaDefault)),
      lines(defaults.map((each) => page.sourced(code(each.value), each.at))),
      unread.length > 0 && (page.states(unread) ?? 'Any call'),
    ];
  });
  return table(
    ['Input', 'Type', 'Description', 'Default in the schema', 'Default in the code', 'No read found in'],
    rows,
  );
}

const IN_THE_TABLE = ['type', 'description', 'default'];

/** Whether the table of inputs says all that a schema does, so that the JSON would only repeat it. */
function isInTheTable({ type, required: _, properties = {}, ...rest }: Record<string, unknown>): boolean {
  const isPlain = ({ items, ...keywords }: Record<string, unknown>): boolean =>
    Object.keys(keywords).every((keyword) => IN_THE_TABLE.includes(keyword)) &&
    (items === undefined || Object.keys(Object(items)).join() === 'type');
  return (
    type === 'object' && Object.keys(rest).length === 0 && Object.values(Object(properties)).map(Object).every(isPlain)
  );
}

export function toolView(page: Page, tool: Tool): object {
  const { map, diagrams } = page.pageIndex;
  const own = map.findings.filter(({ reach }) => reach.some((each) => each.tool === tool.name));
  const worst = own.slice(0, OPEN_GAPS);
  const gapLine = ({ id, reach }: Finding): string =>
    inline(page.titledGap(id), page.onlyIn(reach.flatMap((each) => (each.tool === tool.name ? each.states : []))));
  const scenarios = scenariosOf(map).filter((each) => each.tool === tool.name);
  return {
    name: inline(code(tool.name)),
    displayName: inline(tool.displayName),
    description: inline(tool.modelDescription?.trim()),
    verdict: verdictLine(page, tool),
    fixes: fixesTable(page, tool),
    waits: promptList(page, tool),
    byState: glance(page, tool),
    scenarios: inline(joined(scenarios.map(({ id }) => page.scenario(id)))),
    gaps: worst.map(gapLine),
    otherGaps: inline(own.length > OPEN_GAPS && page.gaps(own.slice(OPEN_GAPS).map(({ id }) => id))),
    declaration: declarationRows(page, tool).map(([name, value]) => inline(name, ': ', value)),
    inputs: inputs(page, tool),
    hasSchemaDefaults: tool.inputs.some(({ schemaDefault }) => schemaDefault !== undefined),
    schema: tool.inputSchema && !isInTheTable(tool.inputSchema) ? jsonBlock(tool.inputSchema) : '',
    flows: (diagrams.overviews[tool.name] ?? []).map(({ states, sequence }) => ({
      states: inline(page.states(states)),
      diagram: diagramView(page, sequence, { isOverview: true }),
    })),
    ...catalogView(page, tool),
    ...page.former(() => ({
      glance: glance(page, tool, { withVerdict: true }),
      prompts: formerPrompts(page, tool),
      moreGaps: own.slice(OPEN_GAPS).map(gapLine),
      identity: table(['', 'Declared as'], declarationRows(page, tool)),
    })),
  };
}
