import type { Prose, Scenario, ScenarioRun } from '../model/narrative.ts';
import type { Anchors } from './anchors.ts';
import { idealFlows } from './ideals.ts';
import type { JudgedRun } from './judge-runs.ts';
import type { Claim } from './plan-runs.ts';
import type { Cite } from './prose.ts';
import type { Profile } from './schema/profile.ts';
import { claimOf } from './suppositions.ts';

/** Sets the profile's words beside the routes that the tracer derived, one for each run. */
export function narrateScenarios(
  profile: Profile,
  { anchors, cite, runs }: { anchors: Anchors; cite: Cite; runs: JudgedRun[] },
): Scenario[] {
  return Object.entries(profile.scenarios).map(([id, scenario]) => {
    const { title, tool, input, anyInput } = scenario;
    const current = runs.filter((run) => run.scenario === id).map((run) => narrateRun(run, anchors, cite));
    const story = cite(scenario.story, [
      ...anchors.missingTool(tool),
      ...anchors.missingInputs(tool, input),
      ...[scenario, ...scenario.cases].flatMap(({ settings }) => anchors.missingSettings(settings)),
    ]);
    const changes = scenario.changes.map((text) => cite(text));
    const ideal = idealFlows(profile, scenario);
    return { id, title, story, tool, input, ...(anyInput && { anyInput }), current, ideal, changes };
  });
}

function narrateRun(run: JudgedRun, anchors: Anchors, cite: Cite): ScenarioRun {
  const { route, course, refuted, doubts, remark } = run;
  const inWords = (text: string, claims: Claim<unknown>[]): Prose =>
    cite(
      { text, code: claims.map(({ said }) => said.at) },
      claims.flatMap((claim) => [...claim.lost, refuted.get(claim) ?? []].flat()),
    );
  const assumptions = [
    ...run.landmarks.map((claim) => inWords(claim.said.text ?? `${claimOf(claim.said)}.`, [claim])),
    ...run.assumptions.map(({ text, claims }) => inWords(text, claims)),
  ];
  const misfits = [...new Set([...assumptions.flatMap(({ stale }) => stale), ...doubts])];
  const { choices, otherPrompts, failure } = course;
  const settings = { ...course.settings, ...anchors.awayFromDefaults(run.settings) };
  return {
    route,
    assumptions,
    // A remark describes the diagram, which is another diagram once the run does not fit.
    ...(remark && { remark: cite(remark, misfits) }),
    ...(choices && { choices, otherPrompts }),
    ...(misfits.length > 0 && { misfits }),
    ...(Object.keys(settings).length > 0 && { settings }),
    ...(failure && { failure }),
  };
}
