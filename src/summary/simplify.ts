import type { Condition } from '../model/flow.ts';
import { checksOf, joinedTests, negated, type Test } from '../model/test.ts';
import { claimOf, countsOf, isPresence, Known, partsOf, topicOf } from './claims.ts';

/** A condition, and which function of a path tests it. */
export interface Placed {
  condition: Condition;
  depth: number;
}

/**
 * The conditions of a path, with each thing said once. Where two speak of the same, the later one stays: it is the
 * nearer, and a value can change on the way. That the call was not cancelled goes without saying.
 */
export function simplified<P extends Placed>(path: P[]): P[] {
  let known = new Known();
  const claims = path.map(({ condition, depth }, index) => {
    if (depth !== path[index - 1]?.depth) known = new Known();
    const claim = claimOf(condition);
    return claim.kind === 'any' && known.decide(claim) ? [] : partsOf(joinedTests('all', [known.learn(claim)]));
  });
  const said = new Set<string>();
  const kept: P[] = [];
  let nearer: Test[] = [];
  for (const [index, placed] of [...path.entries()].reverse()) {
    const { condition, depth } = placed;
    if (depth !== path[index + 1]?.depth) nearer = [];
    if (said.has(`text ${condition.text}`)) continue;
    const parts: Test[] = [];
    for (const part of claims[index]?.toReversed() ?? []) {
      if (said.has(topicOf(part)) || isNotCancelled(part) || nearer.some((other) => supersedes(other, part))) continue;
      said.add(topicOf(part));
      nearer.push(part);
      parts.unshift(part);
    }
    if (parts.length === 0) continue;
    said.add(`text ${condition.text}`);
    kept.unshift({ ...placed, condition: withClaim(condition, joinedTests('all', parts)) });
  }
  return kept;
}

const isNotCancelled = (part: Test): boolean =>
  checksOf(part).every((check) => 'is' in check && check.is === 'cancellation' && check.not);

/** Whether a later claim of the same function makes an earlier one needless. */
function supersedes(later: Test, earlier: Test): boolean {
  if (!('code' in later) || !('code' in earlier) || later.kind === 'runs') return false;
  // Code must check the type of an answer before it can read it.
  if (later.is === 'answer' && earlier.kind !== 'runs' && earlier.is === 'type') return true;
  if (later.code === earlier.code && countsOf(later) && earlier.kind !== 'runs' && earlier.counts) return true;
  // A property was read, so its owner is there.
  if (later.code.startsWith(`${earlier.code}.`)) return isPresence(earlier);
  const isOneValue = later.kind === 'compare' && later.operator === '===' && !later.not;
  const isAnother = earlier.kind === 'compare' && earlier.operator === '===' && earlier.not === true;
  return isOneValue && later.code === earlier.code && (isAnother || isPresence(earlier));
}

function withClaim(condition: Condition, claim: Test): Condition {
  if (!condition.test && !('tests' in claim)) return condition;
  return { ...condition, test: condition.holds ? claim : negated(claim) };
}
