import { append } from '../../index/cached.ts';
import { ownName } from '../../index/names.ts';
import type { Route } from '../../model/route.ts';
import type { Tool, ToolManifest } from '../../model/tool.ts';
import { codeDefaults } from '../../summary/code-defaults.ts';
import { summariseRoute } from '../../summary/summarise-route.ts';
import type { StateRequest, TraceRequest, TraceResult } from '../request.ts';
import type { Gathered, Traced } from './gathered.ts';

export function routeOf(
  { store }: Gathered,
  state: string,
  traced: Traced | undefined,
  isKnownToBeMissing: boolean,
): Route {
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

export function toolOf(found: Gathered, manifest: ToolManifest, { states, variants }: TraceRequest): Tool {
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
    registeredUnder: binding?.under,
    approval: new Set(asks).size > 1 ? 'sometimes' : (asks[0] ?? 'never'),
    codeDefaults: codeDefaults(store.flows, roots),
    routes,
    variantRoutes: variants.map(routeIn),
  };
}

export function reachedBy({ routes }: Gathered, states: StateRequest[]): TraceResult['reached'] {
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
