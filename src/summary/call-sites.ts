import type { Flows } from '../model/flow.ts';
import { compareLocations, locationKey } from '../model/location.ts';
import type { Arrival } from './arrivals.ts';
import { bottomUp } from './graph.ts';
import { type Place, placesOf } from './places.ts';
import type { PromptGraph } from './prompt-graph.ts';
import { type Awaitable, featureCall } from './sites.ts';
import type { Visit } from './visits.ts';

/** A set of call sites, with one bit for each. */
export type Sites = bigint;

/** A line at which the code could decline to go on. */
export interface CallSite {
  bit: Sites;
  place: Place<Awaitable>;
  depth: number;
  /** It is the call of a prompt. */
  asks: boolean;
  callees: Set<string>;
}

/** Code that reads the input or builds a result is the tool itself. To leave out its call would fix nothing. */
const isToolCode = bottomUp<boolean>(
  (flow, below) =>
    flow.tool !== undefined ||
    placesOf(flow).some(({ step }) => {
      if (step.kind === 'note') return step.fact === 'reads-input';
      return step.kind === 'outcome' ? step.outcome.kind === 'result' : below(step);
    }),
);

/** The calls on the way to a route's prompts at which an edit could close them. */
export class CallSites {
  private readonly byLine = new Map<string, CallSite>();
  private readonly bits = new Map<Place, Sites>();

  constructor(
    flows: Flows,
    private readonly graph: PromptGraph,
  ) {
    for (const { visit, asks, calls } of graph.values()) {
      for (const { site } of asks) this.add(site.place, featureCall(site), visit).asks = true;
      for (const { place, to } of calls) {
        // A wrapper serves other features too.
        const isWrapper = place.step.forwards && !isToolCode(flows, place.flow);
        if (place.flow.tool || isWrapper || isToolCode(flows, to.flow)) continue;
        this.add(place, place, visit).callees.add(locationKey(to.flow.at));
      }
    }
  }

  private add(holder: Place, place: Place<Awaitable>, { depth }: Visit): CallSite {
    const key = locationKey(place.step.at);
    const bit = 1n << BigInt(this.byLine.size);
    const site = this.byLine.get(key) ?? { bit, place, depth, asks: false, callees: new Set() };
    this.byLine.set(key, site);
    this.bits.set(holder, site.bit);
    return site;
  }

  among(set: Sites): CallSite[] {
    return [...this.byLine.values()]
      .filter(({ bit }) => bit & set)
      .sort((a, b) => compareLocations(a.place.step.at, b.place.step.at));
  }

  /** For each prompt that is left once some calls are gone, the calls that every path to it passes. */
  dominators(cut: Sites): Map<Arrival, Sites> {
    return this.solve(
      (before, bit) => (bit & cut ? undefined : before | bit),
      (a, b) => a & b,
    );
  }

  /** For each prompt, the first call on each of its paths: where the tool leaves its own code. */
  exitsByPrompt(): Map<Arrival, Sites> {
    // The lowest bit past the sites' own stands for a path that has passed none yet.
    const none = 1n << BigInt(this.byLine.size);
    return this.solve(
      (before, bit) => (bit !== 0n && before & none ? (before & ~none) | bit : before),
      (a, b) => a | b,
      none,
    );
  }

  /** Carries a set of sites along every path, to a fixpoint. A path ends where `pass` gives nothing. */
  private solve(
    pass: (before: Sites, bit: Sites) => Sites | undefined,
    meet: (a: Sites, b: Sites) => Sites,
    start: Sites = 0n,
  ): Map<Arrival, Sites> {
    const [root] = this.graph.keys();
    const atVisit = new Map<Visit, Sites>(root && [[root, start]]);
    const atPrompt = new Map<Arrival, Sites>();
    const changes = <Key>(known: Map<Key, Sites>, key: Key, before: Sites, place: Place): boolean => {
      const [old, passed] = [known.get(key), pass(before, this.bits.get(place) ?? 0n)];
      if (passed !== undefined) known.set(key, meet(old ?? passed, passed));
      return known.get(key) !== old;
    };
    // A set's iterator also yields what is added again after its removal, which makes this a worklist.
    const stale = new Set(atVisit.keys());
    for (const visit of stale) {
      stale.delete(visit);
      const before = atVisit.get(visit) ?? start;
      const { asks = [], calls = [] } = this.graph.get(visit) ?? {};
      for (const { site, prompt } of asks) changes(atPrompt, prompt, before, site.place);
      for (const { place, to } of calls) if (changes(atVisit, to, before, place)) stale.add(to);
    }
    return atPrompt;
  }
}
