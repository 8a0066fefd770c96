import type { ts } from 'ts-morph';
import { cached } from '../../index/cached.ts';
import { anchorOf } from '../../index/names.ts';
import type { DynamicTools, Tool, ToolManifest } from '../../model/tool.ts';
import type { ExtensionSource } from '../../source/extension-source.ts';
import type { Coverage } from '../export/coverage.ts';
import type { FlowStore } from '../export/flows.ts';
import type { Registration } from '../machine/machine.ts';
import type {
  CallRequest,
  Course,
  DerivedScenario,
  ScenarioRequest,
  StateRequest,
  TraceRequest,
  TraceResult,
} from '../request.ts';

export interface Traced extends Coverage {
  flow: string;
}

/** What the set-ups have shown so far. Each one's machine is dropped once its flows are stored. */
export interface Gathered {
  store: FlowStore;
  sourceOf(node: ts.Node): ExtensionSource;
  marked: Set<ts.Node>;
  manifests: Map<string, ToolManifest>;
  bindings: Map<
    string,
    { implementation: ts.Node; registration: Registration['node']; under?: Tool['registeredUnder'] }
  >;
  routes: Map<StateRequest, Map<string, Traced>>;
  /** Scenarios too. */
  calls: Map<CallRequest, Traced & { course?: Course }>;
  derived: (Omit<DerivedScenario, 'route'> & { traced: Traced })[];
  dynamicTools: Map<ts.Node, DynamicTools>;
  switches: Map<string, TraceResult['switches'][number]>;
  /** For each set-up, the extensions that have started. */
  running: Map<StateRequest, Set<string>>;
}

/** Where a scenario supposes something. */
export const placesOf = ({ assumptions, landmarks = [] }: ScenarioRequest): ts.Node[] => [
  ...assumptions.map(({ node }) => node),
  ...landmarks.flatMap(({ nodes }) => nodes),
];

export function startGathering(extensions: ExtensionSource[], { watched, scenarios }: TraceRequest): Gathered {
  const owners = new Map<ts.Node, ExtensionSource>(
    extensions
      .toReversed()
      .flatMap((source) => [...source.files, ...source.modelFiles()].map((file) => [file, source] as const)),
  );
  const sourceOf = cached(
    (node: ts.Node): ExtensionSource => owners.get(node.getSourceFile()) ?? (extensions[0] as ExtensionSource),
  );
  const locate = cached((node: ts.Node) => sourceOf(node).locate(anchorOf(node)));
  return {
    store: { flows: {}, ids: new Map(), counts: new Map(), locate, extensionOf: (node) => sourceOf(node).info.id },
    sourceOf,
    marked: new Set([...watched, ...scenarios.flatMap(placesOf)]),
    manifests: new Map(),
    bindings: new Map(),
    routes: new Map(),
    calls: new Map(),
    derived: [],
    dynamicTools: new Map(),
    switches: new Map(),
    running: new Map(),
  };
}
