import { allSteps, type Condition, type Flows } from '../model/flow.ts';
import { locationKey } from '../model/location.ts';
import type { Test } from '../model/test.ts';
import { claimOf } from './claims.ts';
import { calleeOf } from './graph.ts';
import type { Guard } from './guards.ts';
import type { Place } from './places.ts';

export interface StepGuard extends Guard {
  /** It is why this step comes at all, as where the step before in a wizard returns it. */
  picksStep?: true;
}

/** What must hold at one step of a witness. `handsOver` is why a wizard comes to this step, where that is known. */
export const guardsOfStep = (flows: Flows, place: Place, handsOver: Condition[] | undefined): StepGuard[] =>
  [...guardsOf(place, handsOver), ...joinedWork(flows, place)].map((guard) => ({
    ...guard,
    condition: namingFailure(flows, place, guard.condition),
  }));

/** Which function a variable holds is no more than the path says. Why the step before returned that one is more. */
function guardsOf({ step, guards }: Place, handsOver: Condition[] | undefined): StepGuard[] {
  const all = [...guards.values()].map((guard) => ({ guard, claim: claimOf(guard.condition) }));
  const isOfVariable = (claim: Test): boolean => claim.kind === 'runs' && claim.code !== '';
  // The first step of a wizard is called outright, whoever else returns it.
  const isLater = step.kind === 'call' && all.some(({ claim }) => isOfVariable(claim));
  const given = handsOver ?? (isLater ? step.returnedBy?.conditions : undefined);
  const telling = all.filter(({ claim }) => claim.kind !== 'runs' || (claim.name && !(given && isOfVariable(claim))));
  const returnedOn = (given ?? []).map((condition): StepGuard => ({ condition, how: 'inside', picksStep: true }));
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
  const shown = allSteps(tried?.steps ?? []).flatMap((step) => {
    if (!('wait' in step) || step.wait !== 'blocks') return [];
    return step.kind === 'call' ? calleeOf(flows, step)?.symbol : step.kind === 'effect' ? step.target : step.subject;
  });
  // A step has the better name, such as a nested tool's, but the block can await more than its steps show.
  const awaits = tried?.handler.awaits ?? [];
  const [name, ...others] = new Set(awaits.length > 1 || shown.length === 0 ? awaits : shown);
  return { ...condition, test: { kind: 'fails', ...(name && others.length === 0 ? { name } : { in: flow.symbol }) } };
}
