import which from 'which';
import { listed } from '../diagram/words.ts';
import { InputError } from '../model/input-error.ts';
import type { State, ToolMap } from '../model/map.ts';
import type { Scenario, ScenarioRun } from '../model/narrative.ts';
import type { Answer } from '../model/observation.ts';
import { type Check, mergeWorkspaces, type Workspace } from '../model/recipe.ts';
import type { Route } from '../model/route.ts';
import { scenariosOf } from '../model/scenarios.ts';
import type { Tool } from '../model/tool.ts';
import type { Build } from './builds.ts';

export interface Selection {
  scenario?: string[];
  tool?: string;
  input?: Record<string, unknown>;
  state?: string;
}

/** One call to make in one state, and what the map says of it. */
export interface Trial {
  scenario?: string;
  tool: Tool;
  state: State;
  input: Record<string, unknown>;
  workspace: Workspace;
  answers: Answer[];
  checks: Check[];
  gaps: string[];
  /** All that the tool can do in this state. */
  route: Route;
  /** The scenario's own route. It binds where the workspace is known to be the story's. */
  story?: { route: Route; binds: boolean };
  /** Why no machine can run it. */
  skip?: string;
  notes?: string[];
}

function known<Item>(kind: string, items: Item[], nameOf: (item: Item) => string, name: string): Item {
  const found = items.find((item) => nameOf(item) === name);
  if (found) return found;
  const advice = items.length > 0 ? `Use one of ${items.map(nameOf).join(', ')}.` : 'It has none.';
  throw new InputError(`The map has no ${kind} "${name}". ${advice}`);
}

const routeIn = (tool: Tool, state: State): Route | undefined =>
  [...tool.routes, ...tool.variantRoutes].find((route) => route.state === state.id);

export function planTrials(map: ToolMap, selection: Selection): Trial[] {
  const setups = [...map.states, ...map.variants];
  const states = selection.state === undefined ? map.states : [known('state', setups, ({ id }) => id, selection.state)];
  if (selection.tool !== undefined) {
    const tool = known('tool', map.tools, ({ name }) => name, selection.tool);
    return states.flatMap((state) => toolTrial(map, tool, state, selection.input ?? {}) ?? []);
  }
  const all = scenariosOf(map);
  if (all.length === 0) throw new InputError('The map has no scenarios. Name a tool to call, with --tool.');
  const scenarios = [...new Set(selection.scenario ?? all.map(({ id }) => id))].map((name) =>
    known('scenario', all, ({ id }) => id, name),
  );
  const trials = scenarios.flatMap((scenario) =>
    states.flatMap((state) => {
      const run = scenario.current.find(({ route }) => route.state === state.id);
      return (run && scenarioTrial(map, scenario, run, state)) ?? [];
    }),
  );
  if (trials.length > 0) return trials;
  throw new InputError(
    `No scenario that was asked for is traced in ${listed(states.map(({ id }) => id))}. Choose another state, or use --tool.`,
  );
}

function toolTrial(map: ToolMap, tool: Tool, state: State, input: Trial['input']): Trial | undefined {
  const route = routeIn(tool, state);
  const workspace = mergeWorkspaces([map.narrative?.recipes?.always ?? {}, { settings: state.settings }]);
  return route && { tool, state, input, workspace, answers: [], checks: [], gaps: [], route };
}

function scenarioTrial(map: ToolMap, scenario: Scenario, run: ScenarioRun, state: State): Trial | undefined {
  const tool = map.tools.find(({ name }) => name === scenario.tool);
  const plain = tool && toolTrial(map, tool, state, scenario.input);
  if (!plain) return undefined;
  const recipe = map.narrative?.recipes?.scenarios.find(
    (each) => each.scenario === scenario.id && each.states.includes(state.id),
  );
  const settings = Object.entries(run.settings ?? {});
  const workspace = mergeWorkspaces([
    recipe?.workspace ?? plain.workspace,
    { settings: { ...state.settings, ...Object.fromEntries(settings.filter(([, value]) => value !== null)) } },
  ]);
  const input = { ...scenario.input, ...recipe?.input };
  const unknowns = [
    ...settings.flatMap(([key, value]) => (value === null && !(key in (workspace.settings ?? {})) ? key : [])),
    ...plain.tool.inputs.flatMap(({ name, required }) =>
      scenario.anyInput && required && !(name in input) ? name : [],
    ),
  ];
  const assumesNothing = run.assumptions.length === 0 && !run.choices?.length && !scenario.anyInput;
  const { answers = [], checks = [], gaps = [] } = recipe ?? {};
  return {
    ...{ ...plain, scenario: scenario.id, input, workspace, answers, checks, gaps },
    story: { route: run.route, binds: recipe !== undefined || assumesNothing },
    skip: recipe?.skip ?? (unknowns.length > 0 ? `It gives no value for ${listed(unknowns)}.` : undefined),
  };
}

/** The extensions that the map takes to be there, and that were not given. */
export function missingFrom({ state, tool, route }: Trial, builds: Build[]): string[] {
  const wanted = [tool.extension, ...route.extensions, ...Object.keys(state.extensions)];
  return [...new Set(wanted)].filter(
    (id) => state.extensions[id] !== 'absent' && !builds.some((build) => build.id === id),
  );
}

/** Why this machine cannot run a trial, with these builds and this permission. */
export function obstacleTo(trial: Trial, builds: Build[], allowCommands: boolean): string | undefined {
  const { tool, state, route, workspace, skip } = trial;
  if (skip) return skip;
  if (state.extensions[tool.extension] === 'absent') return `${tool.extension} is not installed in this state.`;
  const missing = missingFrom(trial, builds).filter(
    (id) => id === tool.extension || route.extensions.includes(id) || state.extensions[id] === 'fails',
  );
  if (missing.length > 0) return `It runs the code of ${listed(missing)}, which --extension does not name.`;
  const unbuilt = workspace.needsInBuild?.find((path) => !builds.some((build) => build.has(path)));
  if (unbuilt) return `It needs ${unbuilt}, which none of these builds has.`;
  const lacking = workspace.needs?.filter((program) => !which.sync(program, { nothrow: true })) ?? [];
  if (lacking.length > 0) return `It needs ${listed([...new Set(lacking)])} on the PATH.`;
  // A variable such as NODE_OPTIONS runs code as well as a command does.
  const hasCommands = [workspace.commands, workspace.programs, workspace.env].some(
    (part) => Object.keys(part ?? {}).length > 0,
  );
  return hasCommands && !allowCommands
    ? "It runs the profile's own commands. Read them, and add --allow-commands."
    : undefined;
}

/** The trial without its checks that are commands. The gaps that it was to show are then not shown. */
export function withoutCommands(trial: Trial): Trial {
  const left = trial.checks.filter((check) => 'command' in check);
  if (left.length === 0) return trial;
  const notes = left.map(({ text }) => `Not checked without --allow-commands: ${text}`);
  return { ...trial, checks: trial.checks.filter((check) => !('command' in check)), gaps: [], notes };
}
