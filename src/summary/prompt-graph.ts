import type { Arrival } from './arrivals.ts';
import { remembered } from './collections.ts';
import { isBlockingUi } from './prompting.ts';
import type { Site } from './sites.ts';
import type { Entry, Visit } from './visits.ts';

/** A visit from which a prompt that the call waits on can be reached. */
export interface Lead {
  visit: Visit;
  /** The prompts that it asks for itself. */
  asks: { site: Site; prompt: Arrival }[];
  /** Its calls that lead on to a prompt. */
  calls: Entry[];
  /** The prompt that is the fewest calls away. */
  nearest: Arrival;
  distance: number;
}

/** The part of a route that leads to prompts. The tool's own flow comes first. */
export type PromptGraph = Map<Visit, Lead>;

export const isPromptArrival = ({ site, wait }: Arrival): boolean => wait === 'blocks' && isBlockingUi(site.step);

export function promptGraph(prompts: Arrival[]): PromptGraph {
  const leads: PromptGraph = new Map();
  function leadOf(visit: Visit, nearest: Arrival, distance: number): Lead {
    const lead = leads.get(visit) ?? { visit, asks: [], calls: [], nearest, distance };
    leads.set(visit, lead);
    return lead;
  }
  for (const prompt of prompts) {
    for (const { visit, site } of prompt.ways) leadOf(visit, prompt, 0).asks.push({ site, prompt });
  }
  for (const { visit, nearest, distance } of leads.values()) {
    for (const entry of visit.entries) leadOf(entry.from, nearest, distance + 1).calls.push(entry);
  }
  for (const { calls } of leads.values()) calls.sort((a, b) => a.place.index - b.place.index);
  return new Map([...leads].sort(([a], [b]) => a.index - b.index));
}

/** The visits from which one prompt can be reached. */
export const visitsBefore = remembered(({ ways }: Arrival): Set<Visit> => {
  const visits = new Set(ways.map(({ visit }) => visit));
  for (const { entries } of visits) for (const { from } of entries) visits.add(from);
  return visits;
});
