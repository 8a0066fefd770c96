import { CAUGHT, type Condition } from '../model/flow.ts';
import { type Check, type Comparison, joinedTests, negated, type Test } from '../model/test.ts';

// What conditions claim, and what follows from several of them.

/** What is true where a condition applies. */
export function claimOf(condition: Condition): Test {
  const test = condition.test ?? treeless(condition);
  return condition.holds ? test : negated(test);
}

/** A condition has no tree where its text says all, or where an older toolflow wrote the map. */
function treeless({ text, holds, about, byHost }: Condition): Test {
  if (byHost) return { kind: 'fact', words: text };
  if (text === CAUGHT) return { kind: 'fails' };
  if (about === 'implementation') return { kind: 'runs', code: '', name: text };
  const [, not, code = holds ? text : `(${text})`] = /^(!?)([\w$.?]+)$/.exec(text) ?? [];
  const isToken = about === 'cancellation' && code.endsWith('.isCancellationRequested');
  return { kind: 'truthy', code, ...(not && { not: true }), ...(isToken && { is: about }) };
}

/** The parts of a claim that each hold. */
export const partsOf = (claim: Test): Test[] => (claim.kind === 'all' ? claim.tests : [claim]);

/** Equal for a claim and its opposite. */
export function topicOf(claim: Test): string {
  if ('tests' in claim) return `(${claim.tests.map(topicOf).join(', ')})`;
  if (claim.kind === 'fact') return claim.words;
  if (claim.kind === 'fails') return CAUGHT;
  if (claim.kind === 'runs') return `runs ${claim.name}`;
  return claim.kind === 'compare' ? `${claim.code} ${claim.operator} ${claim.other}` : claim.code;
}

export const isNegative = (claim: Test): boolean => ('tests' in claim ? claim.kind === 'any' : claim.not === true);

type Range = [least: number, most: number];
const ANY_COUNT: Range = [0, Number.POSITIVE_INFINITY];

/** The counts, among some, that satisfy a check of a length. Undefined for another check, or if they are no range. */
export function countsOf(check: Test, [least, most]: Range = ANY_COUNT): Range | undefined {
  if (!('counts' in check) || !check.counts) return undefined;
  const { operator, value } = check.kind === 'compare' ? check : { operator: '>', value: 0 };
  if (typeof value !== 'number' || !Number.isInteger(value)) return undefined;
  if (operator === '===' || operator === '==') {
    if (!check.not) return [Math.max(least, value), Math.min(most, value)];
    if (value > least && value < most) return undefined;
    return [value === least ? least + 1 : least, value === most ? most - 1 : most];
  }
  const bound = operator === '>' || operator === '<=' ? value + 1 : value;
  const isAtLeast = operator.startsWith('>') !== (check.not === true);
  return isAtLeast ? [Math.max(least, bound), most] : [least, Math.min(most, bound - 1)];
}

/** Whether a check says only that something is there. */
export function isPresence(check: Check): boolean {
  if (check.kind !== 'truthy' && check.kind !== 'compare') return false;
  if (check.counts) return countsOf(check)?.join() === `1,${ANY_COUNT[1]}`;
  if (check.kind === 'truthy') return !check.not && !check.code.endsWith(')');
  return check.not === true && (check.other === 'undefined' || check.other === 'null');
}

/** The checks of one function's tests that are known to hold, as a path passes them. */
export class Known {
  private readonly signs = new Map<string, boolean>();
  private readonly counts = new Map<string, Range>();

  /** Whether a claim follows from what is known, is ruled out by it, or neither. */
  decide(claim: Test): boolean | undefined {
    if ('tests' in claim) {
      const answers = claim.tests.map((part) => this.decide(part));
      const decisive = claim.kind === 'any';
      return answers.includes(decisive) ? decisive : answers.includes(undefined) ? undefined : !decisive;
    }
    const before = 'code' in claim ? this.counts.get(claim.code) : undefined;
    const after = before && countsOf(claim, before);
    if (after) return after[0] > after[1] ? false : after.join() === before.join() || undefined;
    const sign = this.signs.get(topicOf(claim));
    return sign === undefined ? undefined : sign === isNegative(claim);
  }

  /** Takes in a claim, and gives it without the alternatives that are ruled out and with its counts narrowed. */
  learn(claim: Test): Test {
    if ('tests' in claim) {
      if (claim.kind === 'all') return { kind: 'all', tests: claim.tests.map((part) => this.learn(part)) };
      const open = claim.tests.filter((part) => this.decide(part) !== false);
      if (open.length === 1 && open[0]) return this.learn(open[0]);
      return open.length > 0 ? joinedTests('any', open) : claim;
    }
    // A claim that is ruled out was made after the value had changed, so it replaces what was known.
    const before = 'code' in claim && this.decide(claim) !== false ? this.counts.get(claim.code) : undefined;
    this.signs.set(topicOf(claim), isNegative(claim));
    const range = countsOf(claim, before);
    if (!range || (claim.kind !== 'truthy' && claim.kind !== 'compare')) return claim;
    this.counts.set(claim.code, range);
    return asComparison(claim, range) ?? claim;
  }
}

function asComparison(check: Check & { kind: 'truthy' | 'compare' }, [least, most]: Range): Comparison | undefined {
  // `list?.length` can be undefined, which no count stands for.
  if (check.code.includes('?.') || (least !== most && most !== ANY_COUNT[1]) || most < least) return undefined;
  const { not: _, ...subject } = check;
  const value = least === most ? least : least - 1;
  return { ...subject, kind: 'compare', operator: least === most ? '===' : '>', other: String(value), value };
}
