import type { Assumption, Landmark as LandmarkRequest, ScenarioRequest } from '../trace/request.ts';
import type { Anchors } from './anchors.ts';
import type { Text } from './schema/common.ts';
import type { Profile } from './schema/profile.ts';
import type { Expected, Landmark, Scenario } from './schema/scenario.ts';
import { type NamedState, stateRequest, statesOf } from './states.ts';
import { suppositionOf } from './suppositions.ts';

/** What the profile says of one place, and what the tracer is asked about it. */
export interface Claim<Asked> {
  said: Landmark;
  /** Why it cannot be asked. */
  lost: string[];
  asked: Asked[];
}

/** One scenario in one state. */
export interface Run {
  scenario: string;
  request: ScenarioRequest;
  landmarks: Claim<LandmarkRequest>[];
  assumptions: { text: string; claims: Claim<Assumption>[] }[];
  expected: Expected;
  /** The scenario's own settings. */
  settings: Record<string, unknown>;
  remark: Text | undefined;
}

export function planRuns(profile: Profile, anchors: Anchors): Run[] {
  return Object.entries(profile.scenarios).flatMap(([id, scenario]) =>
    anchors.missingTool(scenario.tool).length > 0
      ? []
      : statesOf(profile)
          .filter((state) => scenario.states?.includes(state.id) ?? true)
          .map((state) => ({ scenario: id, ...planRun(profile, anchors, scenario, state) })),
  );
}

function planRun(profile: Profile, anchors: Anchors, scenario: Scenario, state: NamedState): Omit<Run, 'scenario'> {
  const own = scenario.cases.find(({ states }) => states.includes(state.id));
  const landmarks = [...new Set([...(scenario.via ?? []), ...(own?.via ?? [])])]
    .flatMap((each) => (typeof each === 'string' ? (profile.landmarks[each] ?? []) : each))
    .map((said) => claim(said, anchors));
  const assumptions = [...new Set([...scenario.assume, ...(own?.assume ?? [])])]
    .flatMap((name) => profile.assumptions[name] ?? [])
    .map(({ text, code }) => ({
      text,
      claims: Object.entries(code).map(([at, outcome]) => atEachNode(claim({ at, outcome }, anchors))),
    }));
  const settings = { ...scenario.settings, ...own?.settings };
  const request = {
    tool: scenario.tool,
    state: stateRequest({ ...state, settings: { ...state.settings, ...settings } }),
    input: scenario.input,
    anyInput: scenario.anyInput,
    assumptions: assumptions.flatMap(({ claims }) => claims).flatMap(({ asked }) => asked),
    landmarks: (scenario.via ?? own?.via) && landmarks.flatMap(({ asked }) => asked),
  };
  const expected = { ...scenario.expect, ...own?.expect };
  return { request, landmarks, assumptions, expected, settings, remark: own?.remark };
}

function claim(said: Landmark, anchors: Anchors): Claim<LandmarkRequest> {
  const supposes = suppositionOf(said);
  const { targets, failure } = anchors.pointer(said.at);
  // A class that is gone would rule out every implementation, and so hide their prompts.
  const lost = supposes.kind === 'served-by' ? anchors.missingClass(supposes.implementation) : [];
  if (failure) lost.unshift(failure);
  return { said, lost, asked: lost.length > 0 ? [] : [{ nodes: targets.map(({ node }) => node), supposes }] };
}

const atEachNode = ({ asked, ...rest }: Claim<LandmarkRequest>): Claim<Assumption> => ({
  ...rest,
  asked: asked.flatMap(({ nodes, supposes }) => nodes.map((node) => ({ node, supposes }))),
});
