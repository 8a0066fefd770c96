import type { ts } from 'ts-morph';
import { quote } from '../../index/names.ts';
import { isCallNode } from '../../index/syntax.ts';
import { coverageOf } from '../export/coverage.ts';
import { exportFlows } from '../export/flows.ts';
import type { Frame } from '../machine/frame.ts';
import type { Machine } from '../machine/machine.ts';
import type { ScenarioRequest, StateRequest } from '../request.ts';
import { isRunning } from '../setup/activation.ts';
import { behindDispatchers, findImplementations } from '../setup/implementation.ts';
import type { Gathered, Traced } from './gathered.ts';
import { startExtensions, traceRoute, traceScenario } from './tool-calls.ts';

function noteRegistrations(found: Gathered, m: Machine): Map<string, ts.Node> {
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

export function traceSetup(found: Gathered, m: Machine, states: StateRequest[], scenarios: ScenarioRequest[]): void {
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
