import { InputError } from '../model/input-error.ts';
import type { Tool } from '../model/tool.ts';
import type { ExtensionSource } from '../source/extension-source.ts';
import type { LoadedProfile } from './load.ts';
import { unknownName } from './mistakes.ts';
import { type Plan, planTrace } from './plan.ts';
import { Profile } from './schema/profile.ts';
import { DEFAULT_STATE, stateIds } from './states.ts';

/** The part of a map that is asked for. */
export interface Focus {
  tool?: string;
  /** The tool's whole input. */
  input?: Record<string, unknown>;
  /** A state or a variant. */
  state?: string;
  scenario?: string;
  /** A scenario's tool is traced too, as its pages need. */
  withRoutes: boolean;
}

export const describeFocus = ({ tool, input, state, scenario }: Focus): string =>
  Object.entries({ tool, input: input && JSON.stringify(input), scenario, state })
    .flatMap(([option, value]) => (value === undefined ? [] : `--${option} ${value}`))
    .join(' ');

function checkName(name: string | undefined, kind: string, known: string[]): void {
  const [mistake] = name === undefined ? [] : unknownName([], name, kind, known);
  if (mistake) throw new InputError(`${mistake.message}.`);
}

/** The code can register tools that no manifest names, so only a trace shows that there is no such tool. */
export function checkTool({ tool }: Focus, traced: Tool[], extensions: ExtensionSource[]): void {
  if (traced.length > 0) return;
  const contributed = extensions.flatMap(({ tools }) => tools.map(({ name }) => name));
  checkName(tool, 'tool', contributed);
}

export function planFocused(loaded: LoadedProfile | undefined, extensions: ExtensionSource[], focus: Focus): Plan {
  const { input, state, scenario, withRoutes } = focus;
  const profile = loaded?.content;
  checkName(state, 'state', profile ? [...stateIds(profile), ...Object.keys(profile.variants)] : [DEFAULT_STATE.id]);
  const scenarios = Object.keys(profile?.scenarios ?? {});
  if (scenario !== undefined && scenarios.length === 0) {
    throw new InputError(
      '--scenario needs a profile that has scenarios. "toolflow init" writes the derived ones to one, for --profile.',
    );
  }
  checkName(scenario, 'scenario', scenarios);
  if (scenario !== undefined && state !== undefined && profile && !stateIds(profile).includes(state)) {
    throw new InputError(
      `\`${state}\` is a variant, and has no scenarios. Use one of ${stateIds(profile).join(', ')}.`,
    );
  }
  const declared = extensions.flatMap(({ tools }) => tools).find(({ name }) => name === focus.tool)?.inputs;
  for (const name of declared?.length ? Object.keys(input ?? {}) : [])
    checkName(name, `input of \`${focus.tool}\` named`, declared?.map((each) => each.name) ?? []);

  const plan = planTrace(loaded && { ...loaded, content: narrowed(loaded.content, focus) }, extensions);
  const tool = scenario === undefined ? focus.tool : profile?.scenarios[scenario]?.tool;
  const request = {
    ...plan.request,
    states: scenario === undefined || withRoutes ? plan.request.states : [],
    only: tool === undefined ? undefined : { tool, given: input && { input } },
    derives: false,
  };
  return { ...plan, request };
}

/** Text about the whole map is left out, as what it cites would seem to be gone. */
function narrowed(profile: Profile, { tool, input, state, scenario }: Focus): Profile {
  const { formatVersion, title, extensions, labels, landmarks, assumptions, states, variants } = profile;
  const where = <Value>(all: Record<string, Value>, isKept: (id: string, value: Value) => boolean) =>
    Object.fromEntries(Object.entries(all).filter(([id, value]) => isKept(id, value)));
  // Scenarios are written for states, so in a variant their landmarks and expectations would seem to be wrong.
  const tellsAll = tool === undefined && stateIds(profile).includes(state ?? '');
  const told = where(profile.scenarios, (id) => (scenario === undefined ? tellsAll : id === scenario));
  const required = where(profile.requirements, (_, each) => {
    const coversState = state === undefined || (each.states ?? stateIds(profile)).includes(state);
    return scenario === undefined && !input && coversState && (tool ?? each.tool) === each.tool;
  });
  return {
    ...profile,
    ...Profile.parse({ formatVersion }),
    title,
    summary: undefined,
    proposal: undefined,
    extensions,
    labels,
    landmarks,
    assumptions,
    states: state === undefined ? states : where({ ...states, ...variants }, (id) => id === state),
    scenarios: Object.fromEntries(Object.entries(told).map(([id, each]) => [id, { ...each, ideal: {}, changes: [] }])),
    requirements: required,
  };
}
