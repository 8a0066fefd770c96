import type { ts } from 'ts-morph';
import type { ToolManifest } from '../../model/tool.ts';
import type { Frame } from '../machine/frame.ts';
import type { Machine } from '../machine/machine.ts';
import type { DerivedScenario, ScenarioRequest, StateRequest } from '../request.ts';
import { type Idea, ideasFor } from '../story/derive.ts';
import type { Gathered } from './gathered.ts';
import { type Story, traceStory } from './trace-story.ts';

/** For each tool: how many stories of a kind are told, and how many ideas are tried for them. */
const TOLD: Record<Idea['kind'], number> = { success: 1, wait: 3, 'hidden-failure': 1 };
const TRIED: Record<Idea['kind'], number> = { success: 1, wait: 6, 'hidden-failure': 3 };
/** In steps. The tools of a state share it equally, and what one leaves goes to those after it. */
const BUDGET = 300_000;

export interface DerivedStory extends Story, Pick<DerivedScenario, 'kind' | 'subject' | 'request'> {}

export interface TracedRoute {
  tool: ToolManifest;
  site: ts.Node;
  root: Frame;
}

function isWorthTelling({ kind }: Idea, { course, way }: Story): boolean {
  if (!way || [...course.fates.values()].some((fate) => fate !== 'met')) return false;
  if (kind === 'wait') return way.waits > 0;
  return !way.throws;
}

export function deriveStories(found: Gathered, m: Machine, state: StateRequest, routes: TracedRoute[]): DerivedStory[] {
  // No path through a route whose calls were joined can be vouched for.
  const whole = routes.filter(({ root }) => !root.marks.includes('joined'));
  const planned = whole.map((route) => {
    const all = ideasFor(route.root);
    const rank = (idea: Idea): number => all.filter(({ kind }) => kind === idea.kind).indexOf(idea);
    const ideas = all.filter((idea) => rank(idea) < TRIED[idea.kind]).sort((a, b) => rank(a) - rank(b));
    return { ...route, ideas };
  });
  // The memo tells runs apart only by places that were marked before any of them.
  for (const { landmarks } of planned.flatMap(({ ideas }) => ideas)) {
    for (const node of landmarks.flatMap(({ nodes }) => nodes)) {
      m.supposed.marked.add(node);
      m.summaries.assumed.add(node);
    }
  }
  let left = BUDGET;
  return planned.flatMap(({ tool, site, ideas }, index) => {
    const floor = left - left / (planned.length - index);
    const told: DerivedStory[] = [];
    for (const idea of ideas) {
      const { kind, subject, landmarks } = idea;
      const sameKind = told.filter((story) => story.kind === kind);
      if (left <= floor || sameKind.length >= TOLD[kind]) continue;
      if (kind === 'wait' && sameKind.some(({ prompts }) => prompts?.includes(subject ?? ''))) continue;
      const request: ScenarioRequest = {
        tool: tool.name,
        state,
        input: {},
        anyInput: true,
        assumptions: [],
        landmarks,
      };
      const story = traceStory(m, found.store, request, { tool, site, budget: left - floor });
      left -= story.steps;
      if (isWorthTelling(idea, story)) told.push({ ...story, kind, subject, request });
    }
    return told.sort((a, b) => Object.keys(TOLD).indexOf(a.kind) - Object.keys(TOLD).indexOf(b.kind));
  });
}
