import type { ts } from 'ts-morph';
import { append, cached } from '../index/cached.ts';
import { anchorOf, ownName, quote } from '../index/names.ts';
import { isCallNode } from '../index/syntax.ts';
import type { Setup } from '../model/map.ts';
import type { Route } from '../model/route.ts';
import type { DynamicTools, Tool, ToolManifest } from '../model/tool.ts';
import type { ExtensionSource } from '../source/extension-source.ts';
import { codeDefaults } from '../summary/code-defaults.ts';
import { summariseRoute } from '../summary/summarise-route.ts';
import { type Coverage, coverageOf } from './export/coverage.ts';
import { exportFlows, type FlowStore } from './export/flows.ts';
import type { Frame } from './machine/frame.ts';
import type { Machine, Registration, Summaries } from './machine/machine.ts';
import { wrapsVsCode } from './objects/packages.ts';
import type { ScenarioRequest, StateRequest, TraceRequest, TraceResult } from './request.ts';
import { isRunning } from './setup/activation.ts';
import { behindDispatchers, findImplementations } from './setup/implementation.ts';
import { createMachine } from './setup/world.ts';
import { startExtensions, traceRoute, traceScenario } from './trace-state.ts';
import { HOST_MODEL } from './vscode/chat-host.ts';

interface Traced extends Coverage {
  flow: string;
}

/** What the set-ups have shown so far. Each one's machine is dropped once its flows are stored. */
interface Findings {
  store: FlowStore;
  sourceOf(node: ts.Node): ExtensionSource;
  marked: Set<ts.Node>;
  manifests: Map<string, ToolManifest>;
  bindings: Map<string, { implementation: ts.Node; registration: Registration['node'] }>;
  routes: Map<StateRequest, Map<string, Traced>>;
  scenarios: Map<ScenarioRequest, Traced>;
  dynamicTools: Map<ts.Node, DynamicTools>;
  switches: Map<string, TraceResult['switches'][number]>;
  /** For each set-up, the extensions that have started. */
  running: Map<StateRequest, Set<string>>;
}

const setupKey = ({ settings, extensions }: Setup): string =>
  JSON.stringify([settings, extensions].map((part) => Object.entries(part).sort()));

function noteRegistrations(found: Findings, m: Machine): Map<string, ts.Node> {
  const { store, manifests, bindings } = found;
  const implementations = findImplementations(m.world.tools);
  m.world.toolSites = implementations;
  for (const [name, [first]] of m.world.tools) {
    const implementation = implementations.get(name);
    if (!first || !implementation || bindings.has(name)) continue;
    bindings.set(name, { implementation, registration: first.node });
    const modelDescription = first.isDefinition ? 'The code defines this tool when it registers it.' : undefined;
    const bare = {
      name,
      extension: store.extensionOf(first.node),
      declaration: null,
      modelDescription,
      tags: [],
      toolSets: [],
      inputs: [],
    };
    if (!manifests.has(name)) manifests.set(name, { ...bare, visibility: first.isDefinition ? 'visible' : 'hidden' });
  }
  for (const { kind, node } of m.world.unnamed) {
    const subject = quote((isCallNode(node) && node.arguments?.[0]) || node);
    if (kind === 'tool')
      found.dynamicTools.set(node, {
        extension: store.extensionOf(node),
        kind: 'computed-name',
        subject,
        at: store.locate(node),
      });
  }
  return implementations;
}

function traceSetup(found: Findings, m: Machine, states: StateRequest[], scenarios: ScenarioRequest[]): void {
  startExtensions(m);
  const sites = noteRegistrations(found, m);
  const running = new Set(m.world.sources.filter((source) => isRunning(m, source)).map(({ info }) => info.id));
  const traced = <Key>(key: Key, name: string, trace: (site: ts.Node) => Frame | undefined): [Key, Frame][] => {
    const site = sites.get(name);
    const root = site && running.has(found.store.extensionOf(site)) ? trace(site) : undefined;
    return root ? [[key, root]] : [];
  };
  const tools = states.length > 0 ? [...found.manifests.values()] : [];
  const routes = tools.flatMap((tool) => traced(tool.name, tool.name, (site) => traceRoute(m, tool, site)));
  for (const [name, implementation] of behindDispatchers(sites, routes)) {
    const binding = found.bindings.get(name);
    if (binding && binding.implementation === sites.get(name)) binding.implementation = implementation;
  }
  const stories = scenarios.flatMap((scenario) =>
    traced(scenario, scenario.tool, (site) => traceScenario(m, scenario, site)),
  );
  const ids = exportFlows(
    found.store,
    [...routes, ...stories].map(([, root]) => root),
  );
  const describe = (root: Frame): Traced => ({ flow: ids.get(root) as string, ...coverageOf(root, found.marked) });
  const described = new Map(routes.map(([name, root]) => [name, describe(root)]));
  for (const state of states) {
    found.routes.set(state, described);
    found.running.set(state, running);
  }
  for (const [scenario, root] of stories) found.scenarios.set(scenario, describe(root));
  for (const [name, { origin, node }] of m.world.switches) {
    if (origin.decides && !found.switches.has(name))
      found.switches.set(name, { ...origin.decides, at: found.store.locate(node) });
  }
}

function routeOf({ store }: Findings, state: string, traced: Traced | undefined, isKnownToBeMissing: boolean): Route {
  if (traced)
    return {
      state,
      flow: traced.flow,
      available: true,
      ...summariseRoute(store.flows, traced.flow),
      resolvedCalls: traced.resolvedCalls,
    };
  const nothing = {
    approvals: [],
    effects: [],
    outcomes: [],
    unresolved: [],
    extensions: [],
    inputsRead: [],
    assumptions: [],
  };
  return {
    state,
    flow: null,
    available: !isKnownToBeMissing,
    verdict: 'not-known',
    resolvedCalls: 0,
    cancellation: 'ignored',
    ...nothing,
  };
}

function toolOf(found: Findings, manifest: ToolManifest, { states, variants }: TraceRequest): Tool {
  const { name, extension } = manifest;
  const { store } = found;
  const binding = found.bindings.get(name);
  const routeIn = (state: StateRequest): Route =>
    routeOf(
      found,
      state.id,
      found.routes.get(state)?.get(name),
      binding !== undefined || !found.running.get(state)?.has(extension),
    );
  const routes = states.map(routeIn);
  const roots = routes.flatMap(({ flow }) => flow ?? []);
  const asks = routes
    .filter(({ flow }) => flow)
    .map(({ approvals }) => approvals.find(({ tool }) => tool === name)?.asks ?? 'never');
  return {
    ...manifest,
    implementation: binding ? store.locate(binding.implementation) : null,
    implementationName: binding && ownName(binding.implementation),
    registration: binding ? store.locate(binding.registration) : null,
    approval: new Set(asks).size > 1 ? 'sometimes' : (asks[0] ?? 'never'),
    codeDefaults: codeDefaults(store.flows, roots),
    routes,
    variantRoutes: variants.map(routeIn),
  };
}

function startFindings(extensions: ExtensionSource[], { watched, scenarios }: TraceRequest): Findings {
  const owners = new Map<ts.Node, ExtensionSource>(
    extensions.toReversed().flatMap((source) => source.files.map((file) => [file, source] as const)),
  );
  const sourceOf = cached(
    (node: ts.Node): ExtensionSource => owners.get(node.getSourceFile()) ?? (extensions[0] as ExtensionSource),
  );
  const locate = cached((node: ts.Node) => sourceOf(node).locate(anchorOf(node)));
  return {
    store: { flows: {}, ids: new Map(), counts: new Map(), locate, extensionOf: (node) => sourceOf(node).info.id },
    sourceOf,
    marked: new Set([...watched, ...scenarios.flatMap(({ assumptions }) => assumptions.map(({ node }) => node))]),
    manifests: new Map(),
    bindings: new Map(),
    routes: new Map(),
    scenarios: new Map(),
    dynamicTools: new Map(),
    switches: new Map(),
    running: new Map(),
  };
}

function reachedBy({ routes }: Findings, states: StateRequest[]): TraceResult['reached'] {
  const reached: TraceResult['reached'] = new Map();
  for (const state of states) {
    for (const [tool, traced] of routes.get(state) ?? []) {
      for (const node of traced.reached) {
        const byState = reached.get(node) ?? new Map<string, string[]>();
        append(byState, state.id, tool);
        reached.set(node, byState);
      }
    }
  }
  return reached;
}

/** Interprets every tool in every state, and each scenario. */
export function traceTools(extensions: ExtensionSource[], request: TraceRequest): TraceResult {
  const found = startFindings(extensions, request);
  const contributed = extensions.flatMap(({ tools }) => tools);
  for (const tool of contributed) if (!found.manifests.has(tool.name)) found.manifests.set(tool.name, tool);
  const states = [...request.states, ...request.variants];
  const setups = new Map(
    [...states, ...request.scenarios.map(({ state }) => state)].map((state) => [setupKey(state), state]),
  );
  const [site] = extensions.flatMap(({ files }) => files);
  let neutral: Machine | undefined;
  const start = (setup: Setup): Machine =>
    createMachine(extensions, setup, found.sourceOf, found.marked, summaries, site as ts.Node);
  const summaries: Summaries = {
    varies: new Set([...setups.values()].flatMap((setup) => Object.keys({ ...setup.settings, ...setup.extensions }))),
    assumed: new Set(request.scenarios.flatMap(({ assumptions }) => assumptions.map(({ node }) => node))),
    frames: new Map(),
    neutral() {
      if (neutral) return neutral;
      neutral = start({ settings: {}, extensions: {} });
      neutral.isNeutral = true;
      startExtensions(neutral);
      return neutral;
    },
  };
  for (const [key, setup] of site ? setups : []) {
    const m = start(setup);
    traceSetup(
      found,
      m,
      states.filter((state) => setupKey(state) === key),
      request.scenarios.filter(({ state }) => setupKey(state) === key),
    );
  }
  const traced = [...found.routes.values()].flatMap((routes) => [...routes.values()]);
  const uncontributed = [...found.manifests.values()].filter(({ declaration }) => !declaration);
  return {
    hostModel: HOST_MODEL,
    tools: [...contributed, ...uncontributed].map((manifest) => toolOf(found, manifest, request)),
    dynamicTools: [...extensions.flatMap(({ mcpProviders }) => mcpProviders), ...found.dynamicTools.values()],
    opaquePackages: [...new Set(traced.flatMap(({ packages }) => packages))]
      .filter((name) => !wrapsVsCode(name))
      .sort(),
    flows: found.store.flows,
    scenarios: request.scenarios.map((scenario) =>
      routeOf(found, scenario.state.id, found.scenarios.get(scenario), true),
    ),
    reached: reachedBy(found, request.states),
    switches: [...found.switches.values()],
    problems: [],
  };
}
