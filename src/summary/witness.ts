import type { Condition, Flows } from '../model/flow.ts';
import type { Reason } from '../model/route.ts';
import type { Arrival } from './arrivals.ts';
import { earlierPrompt } from './earlier-prompt.ts';
import { type Guards, guardKey } from './guards.ts';
import { guardsOfStep } from './path-guards.ts';
import { placesOfKind } from './places.ts';
import { type Lead, type PromptGraph, visitsBefore } from './prompt-graph.ts';
import { simplified } from './simplify.ts';
import { featureCall } from './sites.ts';
import { type Draft, rankGuards } from './trigger.ts';
import { type WitnessPath, witnessPaths } from './witness-path.ts';

/** Why a prompt opens: one path to it, with all that must hold on that path. */
export interface Witness extends WitnessPath {
  reasons: Reason[];
  after?: Arrival;
}

/** The witness of each prompt of a route. `sharedBy` gives what holds on every path to one. */
export function witnessesOf(
  flows: Flows,
  graph: PromptGraph,
  sharedBy: (prompt: Arrival) => Guards,
): Map<Arrival, Witness> {
  const paths = witnessPaths(flows, graph);
  const drafts = new Map(
    [...paths].map(([prompt, path]) => [prompt, draftOf(flows, graph, prompt, path, sharedBy(prompt))]),
  );
  return new Map(
    [...paths].map(([prompt, path]) => {
      const { guards = [], after } = drafts.get(prompt) ?? {};
      const { triggers, notable } = rankGuards(prompt, drafts);
      const reasons = guards.map((guard): Reason => {
        const rank = triggers.indexOf(guard) + 1;
        return {
          ...guard.condition,
          depth: guard.depth,
          ...(rank > 0 && { trigger: rank }),
          ...(notable.includes(guard) && { notable: true }),
          ...(guard.isAlways && { always: true }),
        };
      });
      return [prompt, { ...path, reasons, after: after?.prompt }];
    }),
  );
}

function draftOf(flows: Flows, graph: PromptGraph, prompt: Arrival, path: WitnessPath, shared: Guards): Draft {
  const after = earlierPrompt(flows, graph, prompt, path);
  const guards = path.places.flatMap((place, depth) =>
    guardsOfStep(flows, place, after?.depth === depth ? after.handsOver : undefined).map((guard) => {
      const isAlways = shared.has(guardKey(guard.condition));
      const lead = path.visits[depth] && graph.get(path.visits[depth]);
      return { ...guard, depth, isAlways, isMoot: !isAlways && !!lead && isMoot(guard.condition, lead, prompt) };
    }),
  );
  return {
    guards: simplified(guards),
    keys: new Set(guards.flatMap(({ condition, isMoot }) => (isMoot ? [] : guardKey(condition)))),
    depth: path.places.lastIndexOf(featureCall(path.site)),
    after,
  };
}

/** Which implementation is in use does not matter where each of them leads to the prompt. */
function isMoot(condition: Condition, { visit, asks, calls }: Lead, prompt: Arrival): boolean {
  if (condition.about !== 'implementation') return false;
  const dispatch = placesOfKind(visit.flow, 'branch').find(({ step }) =>
    step.arms.some((arm) => arm.condition === condition),
  );
  const leading = [
    ...asks.flatMap((ask) => (ask.prompt === prompt ? ask.site.place : [])),
    ...calls.flatMap(({ place, to }) => (visitsBefore(prompt).has(to) ? place : [])),
  ];
  const arms = dispatch?.step.arms ?? [];
  return arms.length > 1 && arms.every((arm) => leading.some(({ guards }) => guards.has(guardKey(arm.condition))));
}
