import type { RuleSummary, Severity } from '../model/finding.ts';
import type { Flow, Flows } from '../model/flow.ts';
import type { Location } from '../model/location.ts';
import type { Extension, Setup } from '../model/map.ts';
import type { Route } from '../model/route.ts';
import type { DynamicTools, Tool } from '../model/tool.ts';
import type { Arrival } from '../summary/arrivals.ts';
import type { Visit } from '../summary/visits.ts';

export interface GapInput {
  tools: Tool[];
  dynamicTools: DynamicTools[];
  flows: Flows;
  states: string[];
  /** What each state fixes, by its id. */
  setups: Record<string, Setup>;
  extensions: Extension[];
}

/** One tool in one state, with all that its call leads to. */
export interface TracedRoute extends GapInput {
  tool: Tool;
  route: Route;
  root: Flow;
  visits: Visit[];
  arrivals: Arrival[];
}

/** A defect as one route shows it. Those with the same first location and subject become one finding. */
export interface Defect {
  severity: Severity;
  /** It is given the name, in words, of the function or the tool that holds the defect. */
  title(place: string): string;
  experience: string;
  caveat?: string;
  extension: string;
  symbol: string;
  /** A name that tells defects at one place apart. It is part of the fingerprint, so it is never prose. */
  subject?: string;
  locations: [Location, ...Location[]];
  path?: Location[];
  prompts?: string[];
  stated?: true;
  /** Where a route meets it. How sure the way there is bears on its severity. */
  visit?: Visit;
  /** It rests on what the flows lack, and a rough route can lack anything. */
  isByAbsence?: boolean;
}

export interface Sighting extends Omit<Defect, 'visit' | 'isByAbsence'> {
  tool: string;
  states: string[];
}

/** A rule looks either at one route at a time, or at the map as a whole. */
export interface Rule extends RuleSummary {
  inRoute?(traced: TracedRoute): Defect[];
  inMap?(input: GapInput): Sighting[];
}
