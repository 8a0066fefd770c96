import type { ts } from 'ts-morph';
import type { Setup } from '../model/map.ts';
import type { Route } from '../model/route.ts';
import type { ExtensionSource } from '../source/extension-source.ts';
import { takeBackLent } from './calls/summaries.ts';
import { fitsExactly } from './joining/turn.ts';
import { BUDGET } from './machine/limits.ts';
import type { Machine, Summaries } from './machine/machine.ts';
import { isKnownToAsk } from './packages/access.ts';
import type { CallRequest, TraceRequest, TraceResult } from './request.ts';
import { reachedBy, routeOf, toolOf } from './run/catalog.ts';
import { placesOf, startGathering } from './run/gathered.ts';
import { startExtensions } from './run/tool-calls.ts';
import { type SetupRequest, traceSetup } from './run/trace-setup.ts';
import { createMachine } from './setup/world.ts';
import { VS_CODE } from './vscode/host.ts';

const setupKey = ({ settings, extensions }: Setup): string =>
  JSON.stringify([settings, extensions].map((part) => Object.entries(part).sort()));

/** Interprets every tool in every state, and each scenario. */
export function traceTools(extensions: ExtensionSource[], request: TraceRequest): TraceResult {
  const { scenarios, calls = [], only } = request;
  const found = startGathering(extensions, request);
  const contributed = extensions.flatMap(({ tools }) => tools);
  for (const tool of contributed) if (!found.manifests.has(tool.name)) found.manifests.set(tool.name, tool);
  const states = [...request.states, ...request.variants];
  const setups = new Map(
    [...states, ...[...calls, ...scenarios].map(({ state }) => state)].map((state) => [setupKey(state), state]),
  );
  const [site] = extensions.flatMap(({ files }) => files);
  let neutral: Machine | undefined;
  const create = (setup: Setup): Machine =>
    createMachine(VS_CODE, extensions, setup, found.sourceOf, found.marked, summaries, site as ts.Node);
  const start = (setup: Setup): Machine => {
    takeBackLent(summaries);
    return create(setup);
  };
  const summaries: Summaries = {
    varies: new Set([...setups.values()].flatMap((setup) => Object.keys({ ...setup.settings, ...setup.extensions }))),
    assumed: new Set(scenarios.flatMap(placesOf)),
    faults: new Set(),
    limit: request.limit ?? BUDGET.route,
    frames: new Map(),
    lent: new Set(),
    neutral() {
      if (neutral) return neutral;
      neutral = create({ settings: {}, extensions: {} });
      neutral.isNeutral = true;
      startExtensions(neutral);
      return neutral;
    },
  };
  let isLarge = false;
  for (const [key, setup] of site ? setups : []) {
    const isHere = (state: Setup): boolean => setupKey(state) === key;
    const part: SetupRequest = {
      only,
      states: states.filter(isHere),
      derivesIn: request.derives ? request.states.filter(isHere) : [],
      calls: calls.filter(({ state }) => isHere(state)),
      scenarios: scenarios.filter(({ state }) => isHere(state)),
    };
    // A state takes after those before it, which spares the exact attempt.
    isLarge ||= !fitsExactly(() => traceSetup(found, start(setup), part));
    if (!isLarge) continue;
    // Joined calls use no summary, and the machine behind those takes as much memory as a state's.
    neutral = undefined;
    summaries.frames.clear();
    traceSetup(found, Object.assign(start(setup), { isLarge }), part);
  }
  const routeFor = (call: CallRequest): Route => routeOf(found, call.state.id, found.calls.get(call), true);
  const traced = [...found.routes.values()].flatMap((routes) => [...routes.values()]);
  const uncontributed = [...found.manifests.values()].filter(({ declaration }) => !declaration);
  return {
    hostModel: VS_CODE.version,
    tools: [...contributed, ...uncontributed]
      .filter(({ name }) => !only || name === only.tool)
      .map((manifest) => toolOf(found, manifest, request)),
    dynamicTools: [...extensions.flatMap(({ mcpProviders }) => mcpProviders), ...found.dynamicTools.values()],
    opaquePackages: [...new Set(traced.flatMap(({ packages }) => packages))]
      .filter((name) => !isKnownToAsk(name))
      .sort(),
    flows: found.store.flows,
    scenarios: scenarios.map(routeFor),
    courses: scenarios.map((scenario) => found.calls.get(scenario)?.course ?? { fates: new Map() }),
    calls: calls.map(routeFor),
    derived: found.derived.map(({ traced: own, ...rest }) => ({
      ...rest,
      route: routeOf(found, rest.request.state.id, own, true),
    })),
    reached: reachedBy(found, request.states),
    switches: [...found.switches.values()],
    problems: [...summaries.faults].map((message) => ({ kind: 'skipped', message })),
  };
}
