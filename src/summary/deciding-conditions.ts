import type { Condition } from '../model/flow.ts';
import { claimOf, isPresence } from './claims.ts';
import { affirms, type Guard, type Guards } from './guards.ts';
import { simplified } from './simplify.ts';

// A prompt that the call waits on has a witness. Any other step has these few conditions.

const MOST_CONDITIONS = 5;
/** Routine checks are named only to make up this many. */
const FEW_CONDITIONS = 3;
const HOW: Record<Guard['how'], number> = { inside: 2, return: 1, throw: 0 };
const ABOUT: Record<Condition['about'], number> = {
  input: 3,
  setting: 3,
  implementation: 2,
  answer: 1.5,
  error: 1,
  cancellation: 1,
  other: 0,
};
/** The tests nearest to a step are the ones written to decide it. */
const NEAREST = [3, 1.5];

/** A check that something is there, or a step of a runner's own machinery. It seldom tells a reader anything. */
function isRoutine({ condition, how }: Guard): boolean {
  const claim = claimOf(condition);
  if ((condition.about !== 'other' && condition.about !== 'error') || claim.kind === 'fails') return false;
  return how === 'throw' || (claim.kind === 'truthy' && isPresence(claim) && claim.name === undefined);
}

/** The few conditions that say most about whether a step is reached, outermost first. */
export function decidingConditions(guards: Guards): Condition[] {
  // That the call was not cancelled goes without saying.
  const all = [...guards.values()].filter(({ condition }) => condition.about !== 'cancellation' || affirms(condition));
  const few = all
    .map((guard, index) => {
      const distance = all.length - 1 - index;
      const weight = HOW[guard.how] + ABOUT[guard.condition.about] + (NEAREST[distance] ?? 0);
      const isFiller = distance > 0 && isRoutine(guard);
      return { condition: guard.condition, index, weight: isFiller ? -1 : weight };
    })
    .sort((a, b) => b.weight - a.weight || b.index - a.index)
    .filter(({ weight }, rank) => rank < (weight < 0 ? FEW_CONDITIONS : MOST_CONDITIONS))
    .sort((a, b) => a.index - b.index);
  // Which function tests each is not known here, so none is taken to bear on another.
  return simplified(few.map(({ condition }, depth) => ({ condition, depth }))).map(({ condition }) => condition);
}
