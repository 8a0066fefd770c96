import type { ExtensionSource } from '../source/extension-source.ts';
import type { CallRequest, TraceRequest } from '../trace/request.ts';
import { Anchors } from './anchors.ts';
import type { LoadedProfile } from './load.ts';
import { planRuns, type Run } from './plan-runs.ts';
import type { Profile } from './schema/profile.ts';
import { DEFAULT_STATE, stateRequest, statesOf, variantsOf } from './states.ts';

/** One requirement in one state. */
export interface RequiredCall {
  requirement: string;
  request: CallRequest;
}

export interface Plan {
  request: TraceRequest;
  /** What `narrate` needs again. The lists are in the order of the request's scenarios and calls. */
  profile?: { loaded: LoadedProfile; anchors: Anchors; runs: Run[]; required: RequiredCall[] };
}

/** Turns a profile into questions for the tracer. It can ask and assume, and has no way to answer. */
export function planTrace(loaded: LoadedProfile | undefined, extensions: ExtensionSource[]): Plan {
  if (!loaded)
    return {
      request: { states: [stateRequest(DEFAULT_STATE)], variants: [], scenarios: [], watched: [], derives: true },
    };
  const { content } = loaded;
  const anchors = new Anchors(loaded, extensions);
  const runs = planRuns(content, anchors);
  const required = planCalls(content, anchors);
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
    calls: required.map((each) => each.request),
    derives: Object.keys(content.scenarios).length === 0,
    watched: [...new Set(watched)],
  };
  return { request, profile: { loaded, anchors, runs, required } };
}

function planCalls(profile: Profile, anchors: Anchors): RequiredCall[] {
  return Object.entries(profile.requirements).flatMap(([requirement, { tool, input, states }]) => {
    anchors.missingInputs(tool, input);
    const covered = statesOf(profile).filter(({ id }) => states?.includes(id) ?? true);
    return (anchors.missingTool(tool).length > 0 ? [] : covered).map((state) => ({
      requirement,
      request: { tool, input, anyInput: true, state: stateRequest(state) },
    }));
  });
}
