import type { ts } from 'ts-morph';
import { quote } from '../../index/names.ts';
import { isCallNode } from '../../index/syntax.ts';
import type { ToolManifest } from '../../model/tool.ts';
import { decidingSetting } from '../evidence/deciding-settings.ts';
import { coverageOf } from '../export/coverage.ts';
import { exportFlows } from '../export/flows.ts';
import type { Frame } from '../machine/frame.ts';
import type { Machine } from '../machine/machine.ts';
import type { CallRequest, ScenarioRequest, StateRequest, TraceRequest } from '../request.ts';
import { isRunning } from '../setup/activation.ts';
import { behindDispatchers, findImplementations } from '../setup/implementation.ts';
import { deriveStories } from './derived-stories.ts';
import type { Gathered, Traced } from './gathered.ts';
import { finishCalls, startExtensions, traceRoute } from './tool-calls.ts';
import { traceStory } from './trace-story.ts';

export interface SetupRequest extends Pick<TraceRequest, 'only'> {
  states: StateRequest[];
  /** Those of the states in which tools get derived scenarios. */
  derivesIn: StateRequest[];
  calls: CallRequest[];
  scenarios: ScenarioRequest[];
}

function noteRegistrations(found: Gathered, m: Machine): Map<string, ts.Node> {
  const { store, manifests, bindings } = found;
  const implementations = findImplementations(m.world.tools);
  m.world.toolSites = implementations;
  for (const [name, [first]] of m.world.tools) {
    const implementation = implementations.get(name);
    if (!first || !implementation || bindings.has(name)) continue;
    bindings.set(name, { implementation, registration: first.node, under: decidingSetting(m, name, store.locate) });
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

/** Traces the part of a request that has this machine's set-up. */
export function traceSetup(found: Gathered, m: Machine, request: SetupRequest): void {
  const { states, only, derivesIn } = request;
  startExtensions(m);
  const sites = noteRegistrations(found, m);
  const running = new Set(m.world.sources.filter((source) => isRunning(m, source)).map(({ info }) => info.id));
  const callable = (name: string): { tool: ToolManifest; site: ts.Node }[] => {
    const [tool, site] = [found.manifests.get(name), sites.get(name)];
    return tool && site && running.has(found.store.extensionOf(site)) ? [{ tool, site }] : [];
  };
  // Routes share what they learn, so they are traced in an order that no edit of the manifest or of `activate` changes.
  const names = states.length === 0 ? [] : only ? [only.tool] : [...found.manifests.keys()].sort();
  const routes = names
    .flatMap(callable)
    .map((each) => ({ ...each, root: traceRoute(m, each.tool, each.site, only?.given) }));
  const rootsByName = routes.map(({ tool, root }): [string, Frame] => [tool.name, root]);
  for (const [name, implementation] of behindDispatchers(sites, rootsByName)) {
    const binding = found.bindings.get(name);
    if (binding && binding.implementation === sites.get(name)) binding.implementation = implementation;
  }
  const calls = request.calls.flatMap((call) =>
    callable(call.tool).map(({ tool, site }) => ({ call, root: traceRoute(m, tool, site, call), course: undefined })),
  );
  const stories = request.scenarios.flatMap((call) =>
    callable(call.tool).map((target) => ({ call, ...traceStory(m, found.store, call, target) })),
  );
  const roots = [...routes, ...calls, ...stories].map(({ root }) => root);
  finishCalls(m, roots);
  const ids = exportFlows(found.store, roots);
  const describe = (root: Frame): Traced => ({ flow: ids.get(root) as string, ...coverageOf(root, found.marked) });
  const described = new Map(rootsByName.map(([name, root]) => [name, describe(root)]));
  for (const state of states) {
    found.routes.set(state, described);
    found.running.set(state, running);
  }
  for (const { call, root, course } of [...calls, ...stories]) found.calls.set(call, { ...describe(root), course });
  // These come after the export, so that they cannot change a route.
  const derived = derivesIn[0] ? deriveStories(found, m, derivesIn[0], routes) : [];
  const derivedRoots = derived.map(({ root }) => root);
  finishCalls(m, derivedRoots);
  for (const [root, id] of exportFlows(found.store, derivedRoots)) ids.set(root, id);
  for (const state of derivesIn) {
    for (const { kind, subject, request: asked, root, course } of derived)
      found.derived.push({ kind, subject, request: { ...asked, state }, course, traced: describe(root) });
  }
  for (const [name, { origin, node }] of m.world.switches) {
    if (origin.decides && !found.switches.has(name))
      found.switches.set(name, { ...origin.decides, at: found.store.locate(node) });
  }
}
