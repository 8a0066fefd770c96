import type { Test } from '../model/test.ts';
import { claimOf, isPresence, partsOf } from './claims.ts';
import type { StepGuard } from './path-guards.ts';

/** A guard on a witness. */
export interface PathGuard extends StepGuard {
  depth: number;
  /** It holds on every path to the prompt. */
  isAlways: boolean;
  /** The other arms of its branch lead to the prompt too. */
  isMoot: boolean;
}

/** A guard of less weight is a routine check. */
export const TELLING = 1;

const NEAR = 2;
/** The interest of a check that a value is there. */
const PRESENCE = 0.3;

/** Whether a guard says only that things are there. */
export const isCheck = ({ condition }: PathGuard): boolean =>
  partsOf(claimOf(condition)).every((part) => !('tests' in part) && isPresence(part));

/** Whether a guard picks out one case among many: a value, a setting, or what its arm was written for. */
export function isCase(guard: PathGuard): boolean {
  const { condition, how } = guard;
  const parts = partsOf(claimOf(condition));
  if (parts.some((part) => 'is' in part && (part.is === 'type' || part.is === 'trust'))) return false;
  const isOneValue = (part: Test): boolean => part.kind === 'compare' && part.operator === '===' && !part.not;
  if (condition.about === 'setting' || parts.some(isOneValue)) return true;
  return how === 'inside' && condition.holds && !isCheck(guard);
}

/**
 * From 0 to 3: how much a guard says by itself. Code in the first arm of a test was written for that case. Code after a
 * `throw` merely passed a check.
 */
export function weightOf({ condition, how, isAlways, isMoot, picksStep }: PathGuard, callsToPrompt: number): number {
  if (isMoot) return 0;
  const position = how === 'inside' ? (condition.holds ? 3 : 2) : how === 'return' ? 1.8 : 0.6;
  if (picksStep) return position;
  const [claim, isWrittenFor] = [claimOf(condition), how === 'inside' && condition.holds];
  // A value that the prompt's function works out and then tests is more than a check of what it was given.
  const least = isWrittenFor && callsToPrompt <= 0 && claim.kind === 'truthy' && claim.from && !claim.is ? 0.5 : 0;
  // That a list is not empty says something only of a prompt that offers it.
  const isFarList = callsToPrompt > NEAR && !('tests' in claim) && isPresence(claim) && 'counts' in claim;
  return position * Math.max(least, isFarList ? PRESENCE : interestOf(claim, isWrittenFor)) * (isAlways ? 1 : 0.7);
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
    return claim.is === 'answer' ? 0 : claim.is === 'input' ? 1 : claim.counts ? (isWrittenFor ? 0.7 : 0.5) : PRESENCE;
  // One value is a case. All values but one are the rest.
  if (claim.kind === 'compare') return claim.not && claim.operator === '===' ? 0.4 : 1;
  return claim.not && !isWrittenFor ? 0.6 : 1;
}
