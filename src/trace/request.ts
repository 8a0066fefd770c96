import type { ts } from 'ts-morph';
import type { Flows } from '../model/flow.ts';
import type { Location } from '../model/location.ts';
import type { Problem, Setup } from '../model/map.ts';
import type { Route } from '../model/route.ts';
import type { DynamicTools, Tool } from '../model/tool.ts';

export interface StateRequest extends Setup {
  id: string;
}

/**
 * What a scenario takes for granted at one place. The code there is still traced, so an assumption settles how it
 * ends and hides none of its prompts.
 */
export type Supposition =
  | { kind: 'value'; value: unknown } // JSON; null stands for undefined
  | { kind: 'truthy' }
  | { kind: 'succeeds' } // it does not throw or reject
  | { kind: 'throws'; error: 'failure' | 'cancellation' }
  | { kind: 'cancelled' } // the call's token is cancelled while this is under way
  | { kind: 'exits'; code: number } // every process started inside it ends with this code
  | { kind: 'served-by'; implementation: string }; // of several implementations, this class is the active one

export interface Assumption {
  /** A function, a call, or (for `value` and `truthy`) a read of a variable or a property. */
  node: ts.Node;
  supposes: Supposition;
}

export interface ScenarioRequest {
  tool: string;
  /** A state, with the scenario's own settings merged in. */
  state: StateRequest;
  /** The whole input: a property that is not here is absent. */
  input: Record<string, unknown>;
  assumptions: Assumption[];
}

export interface TraceRequest {
  states: StateRequest[];
  variants: StateRequest[];
  scenarios: ScenarioRequest[];
  /** Functions and calls for which the caller wants to know the states in which a tool reaches them. */
  watched: ts.Node[];
}

export interface TraceResult {
  hostModel: string;
  tools: Tool[];
  dynamicTools: DynamicTools[];
  opaquePackages: string[];
  flows: Flows;
  /** In the order of the request. */
  scenarios: Route[];
  /** For each watched node, the tools that reach it, by state id. */
  reached: Map<ts.Node, Map<string, string[]>>;
  /** Settings and extension checks that decide branches on some route, for suggesting states. */
  switches: { kind: 'setting' | 'extension'; name: string; at: Location }[];
  problems: Problem[];
}
