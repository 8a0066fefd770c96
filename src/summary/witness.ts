import { allSteps, type Condition, type Flows } from '../model/flow.ts';
import { locationKey } from '../model/location.ts';
import type { Reason } from '../model/route.ts';
import type { Test } from '../model/test.ts';
import type { Arrival } from './arrivals.ts';
import { claimOf } from './claims.ts';
import { type EarlierPrompt, earlierPrompt } from './earlier-prompt.ts';
import { calleeOf } from './graph.ts';
import { type Guard, type Guards, guardKey } from './guards.ts';
import type { Place } from './places.ts';
import type { PromptGraph } from './prompt-graph.ts';
import { simplified } from './simplify.ts';
import { featureCall } from './sites.ts';
import { triggersOf } from './trigger.ts';
import { type WitnessPath, witnessPaths } from './witness-path.ts';

/** Why a prompt opens: one path to it, with all that must hold on that path. */
export interface Witness extends WitnessPath {
  reasons: Reason[];
  after?: Arrival;
}

interface StepGuard extends Guard {
  /** It is why this step comes at all, as where the step before in a wizard returns it. */
  picksStep?: true;
}

/** A guard on a witness. */
export interface PathGuard extends StepGuard {
  depth: number;
  /** It holds on every path to the prompt. */
  isAlways: boolean;
}

export interface Draft {
  guards: PathGuard[];
  /** Of the guards. */
  keys: Set<string>;
  /** Where on the path the prompt is asked for, outside any wrapper. */
  depth: number;
  after?: EarlierPrompt;
}

/** The witness of each prompt of a route. `sharedBy` gives what holds on every path to one. */
export function witnessesOf(
  flows: Flows,
  graph: PromptGraph,
  sharedBy: (prompt: Arrival) => Guards,
): Map<Arrival, Witness> {
  const paths = witnessPaths(flows, graph);
  const drafts = new Map<Arrival, Draft>();
  for (const [prompt, path] of paths) {
    const shared = sharedBy(prompt);
    const after = earlierPrompt(flows, graph, prompt, path);
    const guards = path.places.flatMap((place, depth) =>
      [...guardsOf(place, after?.handsOver === true && after.depth === depth), ...joinedWork(flows, place)].map(
        ({ condition, how, picksStep }) => ({
          picksStep,
          condition: namingFailure(flows, place, condition),
          how,
          depth,
          isAlways: shared.has(guardKey(condition)),
        }),
      ),
    );
    const keys = new Set(guards.map(({ condition }) => guardKey(condition)));
    drafts.set(prompt, {
      guards: simplified(guards),
      keys,
      depth: path.places.lastIndexOf(featureCall(path.site)),
      after,
    });
  }
  return new Map(
    [...paths].map(([prompt, path]) => {
      const { guards = [], after } = drafts.get(prompt) ?? {};
      const triggers = triggersOf(prompt, drafts);
      const reasons = guards.map((guard): Reason => {
        const rank = triggers.indexOf(guard) + 1;
        const { condition, depth, isAlways } = guard;
        return { ...condition, depth, ...(rank > 0 && { trigger: rank }), ...(isAlways && { always: true }) };
      });
      return [prompt, { ...path, reasons, after: after?.prompt }];
    }),
  );
}

/** Which function a variable holds is no more than the path says. Why the step before returned that one is more. */
function guardsOf({ step, guards }: Place, followsGiver: boolean): StepGuard[] {
  const all = [...guards.values()].map((guard) => ({ guard, claim: claimOf(guard.condition) }));
  const isOfVariable = (claim: Test): boolean => claim.kind === 'runs' && claim.code !== '';
  // The first step of a wizard is called outright, whoever else returns it.
  const isLater = followsGiver || all.some(({ claim }) => isOfVariable(claim));
  const given = isLater && step.kind === 'call' ? step.returnedBy : undefined;
  const telling = all.filter(({ claim }) => claim.kind !== 'runs' || (claim.name && !(given && isOfVariable(claim))));
  const returnedOn =
    given?.conditions.map((condition): StepGuard => ({ condition, how: 'inside', picksStep: true })) ?? [];
  return [...telling.map(({ guard }) => guard), ...returnedOn];
}

/** A wait for another function's step has none of that function's conditions, so the wait itself is the reason. */
function joinedWork(flows: Flows, { step, flow }: Place): StepGuard[] {
  const starter = step.kind === 'call' && step.joins ? calleeOf(flows, step)?.symbol : undefined;
  if (step.kind !== 'call' || starter === undefined || starter === flow.symbol) return [];
  const words = `the call waits for what \`${starter}\` has started`;
  const condition: Condition = { text: words, holds: true, about: 'other', at: step.at, test: { kind: 'fact', words } };
  return [{ condition, how: 'inside', picksStep: true }];
}

/** Says what a handler catches the failure of, where its block waits for one thing alone, or else where it is. */
function namingFailure(flows: Flows, { handling, flow }: Place, condition: Condition): Condition {
  if (claimOf(condition).kind !== 'fails') return condition;
  const tried = handling.find(({ handler }) => locationKey(handler.at) === locationKey(condition.at));
  const names = allSteps(tried?.steps ?? []).flatMap((step) => {
    if (!('wait' in step) || step.wait !== 'blocks') return [];
    return step.kind === 'call' ? calleeOf(flows, step)?.symbol : step.kind === 'effect' ? step.target : step.subject;
  });
  const known = new Set(names).size === 1 ? { name: names[0] } : { in: flow.symbol };
  return { ...condition, test: { kind: 'fails', ...known } };
}
