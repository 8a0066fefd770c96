import type { Condition, Flows } from '../model/flow.ts';
import { locationKey } from '../model/location.ts';
import { checksOf } from '../model/test.ts';
import { followsPrompt } from './all-paths.ts';
import type { Arrival } from './arrivals.ts';
import { claimOf, isPresence } from './claims.ts';
import { callsOf } from './graph.ts';
import { guardKey } from './guards.ts';
import type { Place } from './places.ts';
import type { PromptGraph } from './prompt-graph.ts';
import { promptingOf, Way } from './prompting.ts';
import { featureCall } from './sites.ts';
import type { WitnessPath } from './witness-path.ts';

export interface EarlierPrompt {
  prompt: Arrival;
  /** Where on the path it is asked. */
  depth: number;
  /** Set where a step of a wizard asks it: why the steps from there on return one another. */
  handsOver?: Condition[];
}

/** A step that can ask. `doubt` grows with the calls down to a prompt that the step may not reach. */
interface Asking {
  place: Place;
  prompt: Arrival;
  doubt: number;
}

/** A prompt that lies more calls below a step belongs to shared code, and seldom opens there. */
const NEAR = 2;

/** The prompt that a person has answered last, on the way to another. */
export function earlierPrompt(
  flows: Flows,
  graph: PromptGraph,
  own: Arrival,
  path: WitnessPath,
): EarlierPrompt | undefined {
  let possible: EarlierPrompt | undefined;
  for (const [depth, place] of [...path.places.entries()].reverse()) {
    const asked = askedBeside(flows, graph, path, depth).filter(({ prompt }) => prompt !== own);
    const given = stepBefore(flows, place, asked);
    if (given) return { ...given, depth };
    if (!followsPrompt(flows, place)) continue;
    const before = asked
      .filter((each) => canPrecede(each.place, place))
      .sort((a, b) => a.doubt - b.doubt || b.place.index - a.place.index);
    const last = before.find((each) => each.doubt <= NEAR && isAnswered(flows, each.place, place));
    if (last) return { prompt: last.prompt, depth };
    possible ??= before[0] && { prompt: before[0].prompt, depth };
  }
  return possible;
}

/** The steps that can ask in the function at one depth of a path. A wrapper's prompts belong to a caller above it. */
function askedBeside(flows: Flows, graph: PromptGraph, { places, visits }: WitnessPath, depth: number): Asking[] {
  const leads = visits.slice(0, depth + 1).map((visit) => graph.get(visit));
  const own = leads.flatMap((lead, start) =>
    (lead?.asks ?? []).flatMap(({ site: { chain }, prompt }) => {
      const place = chain[depth - start];
      const isBeside = place && chain.slice(0, depth - start).every((each, down) => each === places[start + down]);
      return isBeside ? { place, prompt, doubt: 0 } : [];
    }),
  );
  const below = (leads[depth]?.calls ?? []).flatMap(({ place, to }) => {
    const lead = graph.get(to);
    const isSure = promptingOf(flows, to.flow).returns === Way.prompted;
    return lead ? { place, prompt: lead.nearest, doubt: isSure ? 0 : lead.distance } : [];
  });
  return [...own, ...below];
}

/** In a wizard whose steps return the next, the last step before this one that asks. */
function stepBefore(flows: Flows, place: Place, asked: Asking[]): Omit<EarlierPrompt, 'depth'> | undefined {
  const handsOver: Condition[] = [];
  const steps = new Set([place.step]);
  for (const step of steps) {
    if (step.kind !== 'call' || !step.returnedBy) break;
    const { symbol, conditions } = step.returnedBy;
    handsOver.unshift(...conditions);
    const given = asked.find(
      (each) => featureCall(each.prompt.site).flow.symbol === symbol && (place.inLoop || canPrecede(each.place, place)),
    );
    if (given) return { prompt: given.prompt, handsOver };
    const giver = callsOf(flows, place.flow).find((call) => call.callee.symbol === symbol);
    if (giver) steps.add(giver.place.step);
  }
  return undefined;
}

/** Whether one run of a function can pass both steps, in this order. */
function canPrecede(first: Place, second: Place): boolean {
  const isExcluded = [...first.guards.values()].some(({ condition, how }) => {
    if (second.guards.has(guardKey(condition))) return false;
    if (second.guards.has(guardKey({ ...condition, holds: !condition.holds }))) return true;
    // The arms of a dispatch stand at one place, and a loop can take one after the other.
    const isRival = (other: typeof condition) => locationKey(other.at) === locationKey(condition.at);
    return how === 'inside' && !first.inLoop && [...second.guards.values()].some((other) => isRival(other.condition));
  });
  return first.index < second.index && !isExcluded;
}

/**
 * Whether the first step was passed on the way to the second. A check that a value is there does not show it: the value
 * can come from a prompt in one branch, and from elsewhere in the other.
 */
function isAnswered(flows: Flows, first: Place, second: Place): boolean {
  if ([...first.guards.keys()].every((key) => second.guards.has(key))) return true;
  if (promptingOf(flows, second.flow).afterPrompt.has(second.step)) return true;
  return [...second.guards.values()].some(
    ({ condition }) => condition.about === 'answer' && !checksOf(claimOf(condition)).every(isPresence),
  );
}
