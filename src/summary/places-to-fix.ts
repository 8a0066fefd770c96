import type { Flows } from '../model/flow.ts';
import type { Fix } from '../model/route.ts';
import type { Arrival } from './arrivals.ts';
import { type CallSite, CallSites, type Sites } from './call-sites.ts';
import { calleeOf } from './graph.ts';
import type { PromptGraph } from './prompt-graph.ts';

const MOST_FIXES = 5;
/** A prompt that more of the tool's own calls lead to is better closed nearer to itself. */
const MOST_SITES = 3;

interface Choice {
  sites: CallSite[];
  closes: Arrival[];
}

/**
 * The few calls that stand before a route's prompts, chosen greedily by how many prompts each edit closes. The tool's
 * own calls come first, because the code under them also serves people, who should still be asked.
 */
export function placesToFix(flows: Flows, graph: PromptGraph, idOf: (prompt: Arrival) => string): Fix[] {
  const sites = new CallSites(flows, graph);
  const exits = sites.exitsByPrompt();
  const fixes: Fix[] = [];
  let cut: Sites = 0n;
  for (let open = sites.dominators(cut); open.size > 0 && fixes.length < MOST_FIXES; open = sites.dominators(cut)) {
    const choice = bestExits(sites, exits, open, cut) ?? bestDominator(sites, open);
    if (!choice) break;
    const chosen =
      choice.sites.length > 1 ? choice.sites : choice.sites.map((site) => nearest(sites, site, choice, open));
    for (const { bit } of chosen) cut |= bit;
    fixes.push({ sites: chosen.map((site) => describe(flows, site)), closes: choice.closes.map(idOf) });
  }
  return fixes;
}

/** Of the calls by which the tool leaves its own code, those that together close the most prompts for each call. */
function bestExits(sites: CallSites, exits: Map<Arrival, Sites>, open: Map<Arrival, Sites>, cut: Sites) {
  const needs = [...open.keys()].map((prompt) => ({ prompt, needed: (exits.get(prompt) ?? 0n) & ~cut }));
  const choices = [...new Set(needs.map(({ needed }) => needed))].map((set) => ({
    sites: sites.among(set),
    closes: needs.flatMap(({ prompt, needed }) => (needed !== 0n && (needed & ~set) === 0n ? prompt : [])),
  }));
  const gain = (choice: Choice): number => choice.closes.length / choice.sites.length;
  return choices
    .filter((choice) => choice.sites.length > 0 && choice.sites.length <= MOST_SITES && gain(choice) >= 1)
    .sort((a, b) => gain(b) - gain(a) || a.sites.length - b.sites.length)[0];
}

/** The one call that closes most, as near to the prompts as it can be. */
function bestDominator(sites: CallSites, open: Map<Arrival, Sites>): Choice | undefined {
  const prompts = [...open];
  return sites
    .among(prompts.reduce((all, [, passed]) => all | passed, 0n))
    .map((site) => ({
      sites: [site],
      closes: prompts.flatMap(([prompt, passed]) => (passed & site.bit ? prompt : [])),
      site,
    }))
    .sort((a, b) => b.closes.length - a.closes.length || byNearness(a.site, b.site))[0];
}

/** A call that runs one of several functions is plumbing, which other features share. */
const byNearness = (a: CallSite, b: CallSite): number =>
  Number(a.callees.size > 1) - Number(b.callees.size > 1) || Number(b.asks) - Number(a.asks) || b.depth - a.depth;

/** A call further down in the same file that closes the same prompts takes less away from the tool. */
function nearest(sites: CallSites, site: CallSite, { closes }: Choice, open: Map<Arrival, Sites>): CallSite {
  const { checkout, file } = site.place.step.at;
  const [best = site] = sites
    .among(closes.reduce((all, prompt) => all & (open.get(prompt) ?? 0n), -1n))
    .filter(({ place: { step } }) => step.at.checkout === checkout && step.at.file === file)
    .sort(byNearness);
  return best;
}

function describe(flows: Flows, { place: { step, flow } }: CallSite): Fix['sites'][number] {
  const calls = step.kind === 'effect' ? step.target : (calleeOf(flows, step)?.symbol ?? '');
  return { at: step.at, symbol: flow.symbol, calls };
}
