import type { Test } from '../model/test.ts';
import type { Arrival } from './arrivals.ts';
import { claimOf, isPresence } from './claims.ts';
import { guardKey } from './guards.ts';
import type { Draft, PathGuard } from './witness.ts';

const MOST_TRIGGERS = 3;
/** A further condition is part of the trigger only if it weighs this much of the first. */
const WORTH_SAYING = 0.4;
/** What is left of a condition's weight for each telling one between it and the prompt. */
const FADING = 0.8;
/** What is left of it if it leads to other prompts too. */
const SHARED = 0.7;

/** The conditions that say best why a prompt opens, and not another: at most three, the most telling first. */
export function triggersOf(prompt: Arrival, drafts: Map<Arrival, Draft>): PathGuard[] {
  const { guards = [], after } = drafts.get(prompt) ?? {};
  const keysOf = (other: Arrival) => new Set(drafts.get(other)?.guards.map(({ condition }) => guardKey(condition)));
  // What led to the earlier prompt is that one's trigger.
  const earlier = after ? keysOf(after.prompt) : new Set();
  const rivals = [...drafts.keys()].filter((other) => !leadsTo(prompt, other, drafts)).map(keysOf);
  let nearness = 1;
  const weighed = guards.toReversed().flatMap((guard) => {
    const key = guardKey(guard.condition);
    if (earlier.has(key) || (after && guard.depth < after.depth)) return [];
    const sharing = rivals.filter((keys) => keys.has(key)).length;
    const own = weightOf(guard);
    const weight = own * nearness * (sharing === 0 ? 1 : SHARED);
    if (own >= 1) nearness *= FADING;
    return { guard, weight };
  });
  weighed.sort((a, b) => b.weight - a.weight);
  const least = (weighed[0]?.weight ?? 0) * WORTH_SAYING;
  return weighed
    .filter(({ weight }) => weight > 0 && weight >= least)
    .slice(0, MOST_TRIGGERS)
    .map(({ guard }) => guard);
}

/** Whether a prompt is another, or is answered on the way to it. */
function leadsTo(first: Arrival, second: Arrival, drafts: Map<Arrival, Draft>): boolean {
  const chain = new Set([second]);
  for (const prompt of chain) chain.add(drafts.get(prompt)?.after?.prompt ?? prompt);
  return chain.has(first);
}

/** Code in the first arm of a test was written for that case. Code after a `throw` merely passed a check. */
function weightOf({ condition, how, isAlways }: PathGuard): number {
  const position = how === 'inside' ? (condition.holds ? 3 : 2) : how === 'return' ? 1.8 : 0.6;
  return position * interestOf(claimOf(condition), how === 'inside' && condition.holds) * (isAlways ? 1 : 0.7);
}

/** From 0 to 1: how unusual it is for a claim to hold. */
function interestOf(claim: Test, isWrittenFor: boolean): number {
  if ('tests' in claim) {
    const parts = claim.tests.map((part) => interestOf(part, isWrittenFor));
    if (claim.kind === 'all')
      return Math.min(
        1,
        parts.reduce((sum, part) => sum + part, 0),
      );
    // The opposite of a narrow case is nearly always true.
    return isWrittenFor ? Math.max(...parts) : Math.min(...parts) / 2;
  }
  if (claim.kind === 'runs') return 0.8;
  if (claim.kind === 'fails' || claim.kind === 'fact') return 1;
  if (claim.is === 'trust') return claim.not ? 1 : 0;
  if (claim.is === 'type') return 0.1;
  if (isPresence(claim)) return claim.is === 'answer' ? 0 : claim.is === 'input' ? 1 : claim.counts ? 0.6 : 0.35;
  // One value is a case. All values but one are the rest.
  if (claim.kind === 'compare') return claim.not && claim.operator === '===' ? 0.4 : 1;
  return claim.not && !isWrittenFor ? 0.7 : 1;
}
