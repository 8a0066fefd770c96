import { type Check, checksOf } from '../model/test.ts';
import type { Arrival } from './arrivals.ts';
import { claimOf } from './claims.ts';
import type { EarlierPrompt } from './earlier-prompt.ts';
import { isCase, isCheck, type PathGuard, TELLING, weightOf } from './guard-weight.ts';
import { guardKey } from './guards.ts';

/** A witness before its conditions are ranked, which takes those of the route's other prompts. */
export interface Draft {
  guards: PathGuard[];
  /** Of the guards. */
  keys: Set<string>;
  /** Where on the path the prompt is asked for, outside any wrapper. */
  depth: number;
  after?: EarlierPrompt;
}

interface Weighed {
  guard: PathGuard;
  /** Its weight by itself, and where it stands. */
  plain: number;
  weight: number;
}

const MOST_TRIGGERS = 3;
const MOST_CASES = 3;
const NEAR_DISPATCH = 6;
/** A further condition is part of the trigger only if it weighs this much of the first. */
const WORTH_SAYING = 0.4;
/** What the first must weigh by itself: more than a check that a value is there, on some paths only. */
const WORTH_LEADING = 0.7;

/** What a condition's weight is multiplied by. */
const FACTOR = {
  inOwnFunction: 1.3,
  forEachCallBetween: 0.93,
  forEachTellingOneBetween: 0.8,
  leadsToOtherPrompts: 0.7,
  leadsToEveryPrompt: 0.35,
};

/**
 * `triggers` say best why a prompt opens, and not another: at most three, the most telling first. `notable` are the other
 * choices and cases on the way, without which a reader could not bring the prompt up.
 */
export function rankGuards(prompt: Arrival, drafts: Map<Arrival, Draft>): Record<'triggers' | 'notable', PathGuard[]> {
  const { guards = [], after, depth = 0 } = drafts.get(prompt) ?? {};
  const weighed = weigh(prompt, drafts).sort((a, b) => b.weight - a.weight);
  const triggers = triggersAmong(weighed, { after, depth });
  const cases = weighed
    .filter(({ guard, plain }) => !triggers.includes(guard) && !isChoice(guard) && plain >= TELLING && isCase(guard))
    .slice(0, MOST_CASES);
  const choices = guards.filter((guard) => isChoice(guard) && !triggers.includes(guard));
  return { triggers, notable: [...choices, ...cases.map(({ guard }) => guard)] };
}

/** The guards since the earlier prompt, the nearest first. What led to that prompt is its own trigger. */
function weigh(prompt: Arrival, drafts: Map<Arrival, Draft>): Weighed[] {
  const { guards = [], after, depth = 0 } = drafts.get(prompt) ?? {};
  const earlier = after && drafts.get(after.prompt)?.keys;
  const own = guards.filter((guard) => !earlier?.has(guardKey(guard.condition)) && guard.depth >= (after?.depth ?? 0));
  const rivals = [...drafts].flatMap(([other, { keys }]) => (leadsTo(prompt, other, drafts) ? [] : keys));
  let telling = 0;
  return own.toReversed().flatMap((guard) => {
    const plain = weightOf(guard, depth - guard.depth);
    const calls = guard.depth >= depth ? FACTOR.inOwnFunction : FACTOR.forEachCallBetween ** (depth - guard.depth);
    const sharing = rivals.filter((keys) => keys.has(guardKey(guard.condition))).length;
    const shared = sharing < rivals.length ? FACTOR.leadsToOtherPrompts : FACTOR.leadsToEveryPrompt;
    const weight = plain * calls * FACTOR.forEachTellingOneBetween ** telling * (sharing > 0 ? shared : 1);
    if (plain >= TELLING) telling++;
    return weight > 0 ? { guard, plain, weight } : [];
  });
}

/**
 * The last choice of each kind decides as much as the weightiest condition, however far above the prompt it is tested.
 * An answer to the prompt just before leads. An implementation says only where the prompt lies, so it comes last.
 */
function triggersAmong(weighed: Weighed[], { after, depth }: Pick<Draft, 'after' | 'depth'>): PathGuard[] {
  const last = (isOfKind: (guard: PathGuard) => boolean): PathGuard[] =>
    weighed
      .map(({ guard }) => guard)
      .filter(isOfKind)
      .sort((a, b) => b.depth - a.depth)
      .slice(0, 1);
  const [answer, step, implementation] = [last(isPicked), last(({ picksStep }) => !!picksStep), last(isDispatch)];
  const [best, ...others] = weighed.filter(({ guard }) => !isChoice(guard));
  // A prompt deep in shared code lies under many dispatches, and the one on this path is chance.
  const isOwnDispatch = (guard: PathGuard): boolean =>
    guard.isAlways || !!after || depth - guard.depth <= NEAR_DISPATCH;
  const choices = [...answer, ...step, ...implementation.filter(isOwnDispatch)];
  // A routine check is a trigger only for want of any other reason, which an earlier prompt is too.
  const least =
    choices.length > 0 && best && isCheck(best.guard) ? TELLING : choices.length > 0 || after ? WORTH_LEADING : 0;
  const first = best && best.plain >= least ? [best] : [];
  const further = others.filter(
    ({ plain, weight }) => plain >= TELLING && weight >= (best?.weight ?? 0) * WORTH_SAYING,
  );
  const chosen = new Set(
    [...first.map(({ guard }) => guard), ...choices, ...further.map(({ guard }) => guard)].slice(0, MOST_TRIGGERS),
  );
  const isDirect = (guard: PathGuard): boolean =>
    (answer.includes(guard) || step.includes(guard)) && guard.depth >= Math.min(best?.guard.depth ?? 0, depth);
  const order = (guard: PathGuard): number => (isDirect(guard) ? 0 : isChoice(guard) ? 2 : 1);
  return [...chosen].sort((a, b) => order(a) - order(b));
}

const isPickedAnswer = (check: Check): boolean =>
  check.kind === 'compare' && check.is === 'answer' && !check.not && check.value !== undefined;

const isPicked = ({ condition }: PathGuard): boolean => checksOf(claimOf(condition)).some(isPickedAnswer);

const isDispatch = ({ condition, isMoot }: PathGuard): boolean => condition.about === 'implementation' && !isMoot;

const isChoice = (guard: PathGuard): boolean => isPicked(guard) || isDispatch(guard) || !!guard.picksStep;

/** Whether a prompt is another, or is answered on the way to it. */
function leadsTo(first: Arrival, second: Arrival, drafts: Map<Arrival, Draft>): boolean {
  const chain = new Set([second]);
  for (const prompt of chain) chain.add(drafts.get(prompt)?.after?.prompt ?? prompt);
  return chain.has(first);
}
