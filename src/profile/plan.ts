import type { ExtensionSource } from '../source/extension-source.ts';
import type { Assumption, ScenarioRequest, StateRequest, Supposition, TraceRequest } from '../trace/request.ts';
import { Anchors } from './anchors.ts';
import type { LoadedProfile } from './load.ts';
import type { Text } from './schema/common.ts';
import type { Profile } from './schema/profile.ts';
import type { Supposed } from './schema/scenario.ts';
import { DEFAULT_STATE, statesOf, variantsOf } from './states.ts';

/** One scenario in one state. */
export interface Run {
  scenario: string;
  request: ScenarioRequest;
  /** Names of assumptions. */
  assumed: string[];
  remark: Text | undefined;
}

export interface Plan {
  request: TraceRequest;
  /** What `narrate` needs again. The runs are in the order of the request's scenarios. */
  profile?: { loaded: LoadedProfile; anchors: Anchors; runs: Run[] };
}

/** Turns a profile into questions for the tracer. It can ask and assume, and has no way to answer. */
export function planTrace(loaded: LoadedProfile | undefined, extensions: ExtensionSource[]): Plan {
  if (!loaded) return { request: { states: [stateRequest(DEFAULT_STATE)], variants: [], scenarios: [], watched: [] } };
  const { content } = loaded;
  const anchors = new Anchors(loaded, extensions);
  const runs = planRuns(content, anchors);
  const watched = [
    ...content.behaviours.flatMap(({ code }) => code),
    ...Object.values(content.curatedGaps).flatMap(({ code, tools }) => (tools ? [] : code.slice(0, 1))),
    // A labelled step belongs in a diagram even where it leads to no effect.
    ...Object.entries(content.labels).flatMap(([pointer, label]) => (typeof label === 'string' ? [pointer] : [])),
  ].flatMap((pointer) => anchors.pointer(pointer).targets.map(({ node }) => node));
  const request = {
    states: statesOf(content).map(stateRequest),
    variants: variantsOf(content).map(stateRequest),
    scenarios: runs.map((run) => run.request),
    watched: [...new Set(watched)],
  };
  return { request, profile: { loaded, anchors, runs } };
}

const stateRequest = ({ id, settings, extensions }: StateRequest): StateRequest => ({ id, settings, extensions });

function planRuns(profile: Profile, anchors: Anchors): Run[] {
  return Object.entries(profile.scenarios).flatMap(([id, scenario]) => {
    if (anchors.missingTool(scenario.tool).length > 0) return [];
    return statesOf(profile).map((state): Run => {
      const own = scenario.cases.find(({ states }) => states.includes(state.id));
      const assumed = [...new Set([...scenario.assume, ...(own?.assume ?? [])])];
      const settings = { ...state.settings, ...scenario.settings, ...own?.settings };
      const request = {
        tool: scenario.tool,
        state: stateRequest({ ...state, settings }),
        input: scenario.input,
        assumptions: assumed.flatMap((name) => assumptionsOf(profile.assumptions[name]?.code ?? {}, anchors)),
      };
      return { scenario: id, request, assumed, remark: own?.remark };
    });
  });
}

function assumptionsOf(code: Record<string, Supposed>, anchors: Anchors): Assumption[] {
  return Object.entries(code).flatMap(([pointer, supposed]) => {
    const supposes = supposition(supposed);
    // A class that is gone would rule out every implementation, and so hide their prompts.
    if (supposes.kind === 'served-by' && anchors.missingClass(supposes.implementation).length > 0) return [];
    return anchors.pointer(pointer).targets.map(({ node }) => ({ node, supposes }));
  });
}

const KEYWORDS: Record<Extract<Supposed, string>, Supposition> = {
  truthy: { kind: 'truthy' },
  succeeds: { kind: 'succeeds' },
  fails: { kind: 'throws', error: 'failure' },
  'throws-cancellation': { kind: 'throws', error: 'cancellation' },
  'is-cancelled': { kind: 'cancelled' },
};

function supposition(supposed: Supposed): Supposition {
  if (typeof supposed === 'string') return KEYWORDS[supposed];
  if ('is' in supposed) return { kind: 'value', value: supposed.is };
  if ('exits' in supposed) return { kind: 'exits', code: supposed.exits };
  return { kind: 'served-by', implementation: supposed.servedBy };
}
