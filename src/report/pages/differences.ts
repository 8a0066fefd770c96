import { CURATED } from '../../diagram/wording.ts';
import { count, distinct, listed } from '../../diagram/words.ts';
import type { State } from '../../model/map.ts';
import type { Route } from '../../model/route.ts';
import type { Tool } from '../../model/tool.ts';
import { groupBy } from '../../summary/collections.ts';
import { behaviourOf, comparison, mostUrgentFirst, routeIn } from '../facts.ts';
import { code, type Inline, inline, joined, lines, strong, table } from '../markdown.ts';
import type { Page } from '../page.ts';

export const PRESENCE = { present: 'is present', absent: 'is absent', fails: 'fails to activate' };
const CALLS_SHOWN = 3;
const GAPS_SHOWN = 1;

function setUp(page: Page, { settings, extensions }: State): Inline {
  return lines([
    ...Object.entries(settings).map(([key, value]) => [
      code(key),
      ' is ',
      value === null ? 'unset' : code(JSON.stringify(value)),
    ]),
    ...Object.entries(extensions).map(([id, presence]) => `${page.role(id)} ${PRESENCE[presence]}`),
  ]);
}

export const backendOf = (page: Page, tool: Tool, route: Route): string =>
  listed(distinct([tool.extension, ...route.extensions]).map((id) => page.role(id)));

const awaitedCalls = ({ effects }: Route): string[] =>
  distinct(
    effects
      .filter(
        ({ kind, wait, provider }) =>
          (kind === 'tool' || kind === 'command') && wait === 'blocks' && provider !== 'host',
      )
      .map(({ target }) => target),
  );

export const unreadInputs = ({ inputs }: Tool, { inputsRead }: Route): string[] =>
  inputs.map(({ name }) => name).filter((name) => !inputsRead.some((read) => read.name === name || read.name === '*'));

/** What holds for a tool on one route, and not on all of them. */
function particulars(page: Page, tool: Tool, route: Route): Inline {
  if (!route.available) return 'Not available';
  const others = tool.routes.filter(({ available }) => available);
  const only = (factsOf: (each: Route) => string[]): string[] =>
    factsOf(route).filter((fact) => !others.every((other) => factsOf(other).includes(fact)));
  const gapsOn = ({ state }: Route): string[] =>
    page.map.findings
      .filter(({ reach }) => reach.some((each) => each.tool === tool.name && each.states.includes(state)))
      .map(({ id }) => id);
  const [calls, unread, gaps] = [only(awaitedCalls), only((each) => unreadInputs(tool, each)), only(gapsOn)];
  // A gap that every tool reaches says little about this one.
  const own = page.map.findings.filter(({ id }) => gaps.includes(id)).sort((a, b) => a.reach.length - b.reach.length);
  const helpers = route.extensions.filter((id) => id !== tool.extension).map((id) => page.role(id));
  return lines([
    strong(helpers.length > 0 ? `With ${listed(helpers)}` : `${page.role(tool.extension)} alone`),
    calls.length > 0 && [
      'Calls ',
      joined(calls.slice(0, CALLS_SHOWN).map(code)),
      calls.length > CALLS_SHOWN && ` and ${calls.length - CALLS_SHOWN} more`,
    ],
    unread.length > 0 && ['Ignores ', joined(unread.map(code))],
    ...own.slice(0, GAPS_SHOWN).map(({ id }) => page.titledGap(id)),
    own.length > GAPS_SHOWN && `and ${count(own.length - GAPS_SHOWN, 'more gap')} only here`,
  ]);
}

/** The set-ups, and what each tool does differently in them. With one set-up there is nothing to compare. */
export function differencesView(page: Page): object | undefined {
  const { map } = page;
  const setUps = [...map.states, ...map.variants];
  if (setUps.length < 2) return undefined;
  const groups = groupBy(map.states, ({ id }) =>
    map.tools
      .flatMap((tool) => routeIn(tool, id) ?? [])
      .map(behaviourOf)
      .join(),
  );
  const differs = ({ routes }: Tool): boolean => distinct(routes.map(behaviourOf)).length > 1;
  return {
    setUps: table(
      ['Set-up', 'Traced with', 'The tools', `Remark ${CURATED}`],
      setUps.map((state) => [
        state.title,
        setUp(page, state),
        comparison(map, state.id) ?? '–',
        page.prose(state.description),
      ]),
    ),
    tools: table(
      ['Tool', ...groups.map((states) => page.stateTitles(states.map(({ id }) => id)))],
      mostUrgentFirst(map.tools)
        .filter(differs)
        .map((tool) => [
          page.tool(tool.name),
          ...groups.map(([state]) => {
            const route = routeIn(tool, state.id);
            return route && particulars(page, tool, route);
          }),
        ]),
    ),
    alike: inline(
      map.states.length > 1 && joined(map.tools.filter((tool) => !differs(tool)).map(({ name }) => page.tool(name))),
    ),
  };
}
