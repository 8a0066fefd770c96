import { type Check, checksOf, type Test } from '../model/test.ts';
import type { Arrival } from './arrivals.ts';
import { claimOf, isPresence } from './claims.ts';
import { guardKey } from './guards.ts';
import type { Draft, PathGuard } from './witness.ts';

const MOST_TRIGGERS = 3;
/** A further condition is part of the trigger only if it weighs this much of the first. */
const WORTH_SAYING = 0.4;
/** A condition of less weight is a routine check. It is a trigger only for want of any other. */
const TELLING = 1;

/** What a condition's weight is multiplied by. */
const FACTOR = {
  inOwnFunction: 1.3,
  forEachCallBetween: 0.93,
  forEachTellingOneBetween: 0.8,
  leadsToOtherPrompts: 0.7,
  leadsToEveryPrompt: 0.35,
  /** The backend in use and a person's last choice decide as much, however far above the prompt they are tested. */
  choice: 0.65,
};

/** The conditions that say best why a prompt opens, and not another: at most three, the most telling first. */
export function triggersOf(prompt: Arrival, drafts: Map<Arrival, Draft>): PathGuard[] {
  const { guards = [], after, depth = 0 } = drafts.get(prompt) ?? {};
  // What led to the earlier prompt is that one's trigger.
  const earlier = after && drafts.get(after.prompt)?.keys;
  const own = guards.filter((guard) => !earlier?.has(guardKey(guard.condition)) && guard.depth >= (after?.depth ?? 0));
  const rivals = [...drafts].flatMap(([other, { keys }]) => (leadsTo(prompt, other, drafts) ? [] : keys));
  const choices = [
    own.findLast(({ condition }) => condition.about === 'implementation'),
    own.findLast(({ condition }) => checksOf(claimOf(condition)).some(isPickedAnswer)),
  ];
  let telling = 0;
  const weighed = own.toReversed().map((guard) => {
    const plain = weightOf(guard, guard.depth >= depth);
    const calls = guard.depth >= depth ? FACTOR.inOwnFunction : FACTOR.forEachCallBetween ** (depth - guard.depth);
    const nearness = Math.max(
      calls * FACTOR.forEachTellingOneBetween ** telling,
      choices.includes(guard) ? FACTOR.choice : 0,
    );
    const sharing = choices.includes(guard) ? 0 : rivals.filter((keys) => keys.has(guardKey(guard.condition))).length;
    const shared = sharing < rivals.length ? FACTOR.leadsToOtherPrompts : FACTOR.leadsToEveryPrompt;
    if (plain >= TELLING) telling++;
    return { guard, plain, weight: plain * nearness * (sharing > 0 ? shared : 1) };
  });
  const [first, ...others] = weighed.filter(({ weight }) => weight > 0).sort((a, b) => b.weight - a.weight);
  if (!first) return [];
  const further = others.filter(({ plain, weight }) => plain >= TELLING && weight >= first.weight * WORTH_SAYING);
  return [first, ...further].slice(0, MOST_TRIGGERS).map(({ guard }) => guard);
}

const isPickedAnswer = (check: Check): boolean =>
  check.kind === 'compare' && check.is === 'answer' && !check.not && check.value !== undefined;

/** Whether a prompt is another, or is answered on the way to it. */
function leadsTo(first: Arrival, second: Arrival, drafts: Map<Arrival, Draft>): boolean {
  const chain = new Set([second]);
  for (const prompt of chain) chain.add(drafts.get(prompt)?.after?.prompt ?? prompt);
  return chain.has(first);
}

/** Code in the first arm of a test was written for that case. Code after a `throw` merely passed a check. */
function weightOf({ condition, how, isAlways, picksStep }: PathGuard, isInOwnFunction: boolean): number {
  const position = how === 'inside' ? (condition.holds ? 3 : 2) : how === 'return' ? 1.8 : 0.6;
  if (picksStep) return position;
  const [claim, isWrittenFor] = [claimOf(condition), how === 'inside' && condition.holds];
  // A value that the prompt's function works out and then tests is more than a check of what it was given.
  const least = isWrittenFor && isInOwnFunction && claim.kind === 'truthy' && claim.from && !claim.is ? 0.5 : 0;
  return position * Math.max(least, interestOf(claim, isWrittenFor)) * (isAlways ? 1 : 0.7);
}

/** From 0 to 1: how unusual it is for a claim to hold. */
function interestOf(claim: Test, isWrittenFor: boolean): number {
  if ('tests' in claim) {
    const parts = claim.tests.map((part) => interestOf(part, isWrittenFor));
    if (claim.kind === 'all')
      return Math.min(
        1,
        parts.reduce((sum, part) => sum + part * 1.25, 0),
      );
    // The opposite of a narrow case is nearly always true.
    return isWrittenFor ? Math.max(...parts) : Math.min(...parts) / 2;
  }
  if (claim.kind === 'runs') return 0.8;
  if (claim.kind === 'fails' || claim.kind === 'fact') return 1;
  if (claim.is === 'trust') return claim.not ? 1 : 0;
  if (claim.is === 'type') return 0.1;
  if (isPresence(claim))
    return claim.is === 'answer' ? 0 : claim.is === 'input' ? 1 : claim.counts ? (isWrittenFor ? 0.7 : 0.5) : 0.3;
  // One value is a case. All values but one are the rest.
  if (claim.kind === 'compare') return claim.not && claim.operator === '===' ? 0.4 : 1;
  return claim.not && !isWrittenFor ? 0.6 : 1;
}
