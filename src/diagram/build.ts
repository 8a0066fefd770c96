import type { ToolMap } from '../model/map.ts';
import type { Scenario } from '../model/narrative.ts';
import type { Route } from '../model/route.ts';
import { scenariosOf } from '../model/scenarios.ts';
import { RouteDrawer } from './current.ts';
import { fileNamer } from './file-names.ts';
import { drawIdeal } from './ideal.ts';
import { type Diagrams, messagesOf, type Sequence, type StateDiagram } from './sequence.ts';
import { toText } from './text.ts';
import { citedGaps } from './wording.ts';
import { listed } from './words.ts';

/** What a reader can tell apart: two diagrams with the same signature are drawn once. */
const signature = (sequence: Sequence): string =>
  toText(sequence) + JSON.stringify(messagesOf(sequence.items).map(({ at, folded, flags }) => [at, folded?.id, flags]));

export function buildDiagrams(map: ToolMap): Diagrams {
  const name = fileNamer();
  const drawer = new RouteDrawer(map, name);
  const titled = (title: string, states: string[]): string => {
    const titles = states.map((id) => map.states.find((state) => state.id === id)?.title ?? id);
    return map.states.length > 1 ? `${title}: ${listed(titles)}` : title;
  };

  /** States whose diagrams would be the same share one. */
  function byState(id: string, routes: Route[], draw: (route: Route) => Sequence): StateDiagram[] {
    const groups = new Map<string, StateDiagram>();
    for (const route of routes) {
      const sequence = draw(route);
      const key = signature(sequence);
      const group = groups.get(key) ?? { states: [], sequence };
      group.states.push(route.state);
      groups.set(key, group);
    }
    return [...groups.values()].map(({ states, sequence }) => ({
      states,
      sequence: {
        ...sequence,
        id: name(groups.size > 1 ? `${id}-${states[0]}` : id),
        title: titled(sequence.title, states),
      },
    }));
  }

  function scenarioDiagrams({
    id,
    title,
    input,
    current,
    ideal,
    changes,
    tool: toolName,
  }: Scenario): Diagrams['scenarios'][string] {
    const tool = map.tools.find((each) => each.name === toolName);
    const routes = current.map(({ route }) => route);
    const gapsIn = (route: Route): string[] => {
      const remark = current.find((run) => run.route === route)?.remark;
      return (remark ? [remark] : changes).flatMap(citedGaps);
    };
    return {
      current: tool
        ? byState(`${id}-current`, routes, (route) =>
            drawer.story(tool, route, `${title}, today`, input, gapsIn(route)),
          )
        : [],
      ideal: ideal.map((flow) => {
        const { phase, states } = flow;
        const heading = titled(`${title}, ideal ${phase === 'target' ? 'after' : 'during'} the transition`, states);
        return { phase, states, sequence: drawIdeal(map, flow, name(`${id}-${phase}-${states[0]}`), heading) };
      }),
    };
  }

  return {
    overviews: Object.fromEntries(
      map.tools.map((tool) => [tool.name, byState(tool.name, tool.routes, (route) => drawer.overview(tool, route))]),
    ),
    scenarios: Object.fromEntries(scenariosOf(map).map((each) => [each.id, scenarioDiagrams(each)])),
  };
}

/** Every diagram that gets a page and a picture, once. A folded part with no wait is a short list, and gets neither. */
export function allSequences({ overviews, scenarios }: Diagrams): Sequence[] {
  const shown = [
    ...Object.values(overviews),
    ...Object.values(scenarios).flatMap(({ current, ideal }) => [current, ideal]),
  ];
  const found = new Set(shown.flat().map(({ sequence }) => sequence));
  for (const { items } of found) {
    for (const { folded, waits } of messagesOf(items)) if (folded && waits) found.add(folded);
  }
  return [...found];
}

/** Those of them that stand behind a folded step. */
export const foldedParts = (diagrams: Diagrams): Sequence[] => allSequences(diagrams).filter(({ ending }) => !ending);
