import type { Prose, Scenario } from '../model/narrative.ts';
import type { Route } from '../model/route.ts';
import type { Anchors } from './anchors.ts';
import { idealFlows } from './ideals.ts';
import type { Run } from './plan.ts';
import type { Cite } from './prose.ts';
import type { Profile } from './schema/profile.ts';

/** Sets the profile's words beside the routes that the tracer derived, one for each run. */
export function narrateScenarios(
  profile: Profile,
  { anchors, cite, runs, routes }: { anchors: Anchors; cite: Cite; runs: Run[]; routes: Route[] },
): Scenario[] {
  const assumptions = assumptionTexts(profile, anchors, cite);
  return Object.entries(profile.scenarios).map(([id, scenario]) => {
    const { title, tool, input } = scenario;
    const current = runs.flatMap((run, index) => {
      const route = routes[index];
      if (run.scenario !== id || !route) return [];
      const assumed = run.assumed.flatMap((name) => assumptions.get(name) ?? []);
      // A remark describes the diagram, which is another diagram once an assumption is lost.
      const lost = assumed.flatMap(({ stale }) => stale);
      return [{ route, assumptions: assumed, ...(run.remark && { remark: cite(run.remark, lost) }) }];
    });
    const story = cite(scenario.story, [
      ...anchors.missingTool(tool),
      ...anchors.missingInputs(tool, input),
      ...[scenario, ...scenario.cases].flatMap(({ settings }) => anchors.missingSettings(settings)),
    ]);
    const changes = scenario.changes.map((text) => cite(text));
    return { id, title, story, tool, input, current, ideal: idealFlows(profile, scenario), changes };
  });
}

function assumptionTexts(profile: Profile, anchors: Anchors, cite: Cite): Map<string, Prose> {
  return new Map(
    Object.entries(profile.assumptions).map(([name, { text, code }]) => {
      const classes = Object.values(code).flatMap((supposed) =>
        typeof supposed === 'object' && 'servedBy' in supposed ? anchors.missingClass(supposed.servedBy) : [],
      );
      return [name, cite({ text, code: Object.keys(code) }, classes)];
    }),
  );
}
