import type { ts } from 'ts-morph';
import type { Flows } from '../model/flow.ts';
import type { Location } from '../model/location.ts';
import type { Problem, Setup } from '../model/map.ts';
import type { ScenarioRun } from '../model/narrative.ts';
import type { Route } from '../model/route.ts';
import type { DynamicTools, Tool } from '../model/tool.ts';

export interface StateRequest extends Setup {
  id: string;
}

/**
 * What a scenario takes for granted at one place. The code there is still traced, so an assumption settles how it
 * ends and hides none of its prompts. One that the code contradicts has no effect.
 */
export type Supposition =
  | { kind: 'reached' } // it runs, however it ends
  | { kind: 'value'; value: unknown } // JSON; null stands for undefined
  | { kind: 'truthy' }
  | { kind: 'falsy' }
  | { kind: 'succeeds' } // it does not throw or reject
  | { kind: 'throws'; error: 'failure' | 'cancellation' }
  | { kind: 'cancelled' } // the call's token is cancelled while this is under way
  | { kind: 'exits'; code: number } // every process started inside it ends with this code
  | { kind: 'served-by'; implementation: string }; // of several implementations, this class is the active one

export interface Assumption {
  /** A function, a call, or (for `value`, `truthy` and `falsy`) a read of a variable or a property. */
  node: ts.Node;
  supposes: Supposition;
}

/** A place that a scenario's path must pass. Any one of the nodes will do. */
export interface Landmark {
  nodes: ts.Node[];
  supposes: Supposition;
}

export interface GivenInput {
  input: Record<string, unknown>;
  /** A property that is not in `input` can have any value. Without this, it is absent. */
  anyInput?: boolean;
}

/** Every call of a tool with some input, with nothing assumed. */
export interface CallRequest extends GivenInput {
  tool: string;
  state: StateRequest;
}

/** Its state has the scenario's own settings merged in. */
export interface ScenarioRequest extends CallRequest {
  assumptions: Assumption[];
  /** With these, even none, one path is chosen. Without, the route holds every path that the assumptions leave. */
  landmarks?: Landmark[];
}

export type Fate = 'met' | 'contradicted' | 'missed';

/** What a scenario's route does not show. */
export interface Course extends Pick<ScenarioRun, 'choices' | 'otherPrompts' | 'settings' | 'failure'> {
  /** For each of the request's assumptions and landmarks. */
  fates: Map<Assumption | Landmark, Fate>;
}

/** A scenario that the tracer thought of itself. */
export interface DerivedScenario {
  kind: 'success' | 'wait' | 'hidden-failure';
  /** The wording of the prompt, or the name of what fails. */
  subject?: string;
  request: ScenarioRequest;
  route: Route;
  course: Course;
}

export interface TraceRequest {
  states: StateRequest[];
  variants: StateRequest[];
  scenarios: ScenarioRequest[];
  calls?: CallRequest[];
  /** The routes of this tool alone are traced, for the given input if there is one. */
  only?: { tool: string; given?: GivenInput };
  /** Each tool gets a few derived scenarios in each state. */
  derives?: boolean;
  /** Functions and calls for which the caller wants to know the states in which a tool reaches them. */
  watched: ts.Node[];
  /** The steps of a route after which its state is traced with calls joined. Tests set it to 0. */
  limit?: number;
}

export interface TraceResult {
  hostModel: string;
  tools: Tool[];
  dynamicTools: DynamicTools[];
  opaquePackages: string[];
  flows: Flows;
  /** In the order of the request. */
  scenarios: Route[];
  courses: Course[];
  calls: Route[];
  derived: DerivedScenario[];
  /** For each watched node, the tools that reach it, by state id. */
  reached: Map<ts.Node, Map<string, string[]>>;
  /** Settings and extension checks that decide branches on some route, for suggesting states. */
  switches: { kind: 'setting' | 'extension'; name: string; at: Location }[];
  problems: Problem[];
}
