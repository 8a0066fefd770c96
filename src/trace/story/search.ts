// Finds one path through a scenario's landmarks. A plan proposes sides, and a trace under them shows whether the values
// allow it. Where they do not, halving finds the choice to blame.
import { CHANGED, type Choices, crossroadsUnder } from '../machine/choices.ts';
import type { Frame } from '../machine/frame.ts';
import type { Landmark } from '../request.ts';
import { type Plan, planWay } from './plan-way.ts';
import { type Costs, compareHarm, type Pick, picksOf } from './ways.ts';

/** Past this, the tests that are not yet chosen stay open, and the route shows both their sides. */
const MAX_TRACES = 80;
/** Of a call with many receivers, so many others are tried in place of one that does not fit. */
const MAX_RIVALS = 3;

export interface Tracer {
  trace(choices: Choices): Frame;
  hasSeveralReplies(root: Frame): boolean;
  /** The share of its budget that is used. */
  spent(): number;
}

export interface Attempt extends Plan {
  root: Frame;
  picks: Pick[];
  /** The settings that are freed from their defaults. */
  changed: string[];
}

export interface Found {
  /** With no side chosen. */
  open: Attempt;
  chosen: Attempt;
}

interface Search {
  attempt(picks: Pick[], changed: string[]): Attempt;
  canGoOn(): boolean;
  /** With half its budget gone, it settles for any one path through the landmarks, and no longer seeks the plainest. */
  isHasty(): boolean;
  /** Picks that were tried and given up. */
  dropped: Pick[];
  /** Picks that showed an earlier one to be wrong. They are made before all others. */
  pinned: Pick[];
  /** It is already trying to spare a path that waits anyway some further harm. That is worth one repair. */
  isDetour?: boolean;
}

/** One error leads to others, which only later traces show, so their number is no reason to turn back. */
const harmOf = ({ way }: Plan): Costs => ({ ...way, errors: Math.min(way.errors, 1) });
const compare = (a: Plan, b: Plan): number => a.missed - b.missed || compareHarm(harmOf(a), harmOf(b));
const isNoWorse = (a: Plan, b: Plan, isHasty: boolean): boolean =>
  isHasty ? a.missed <= b.missed : compare(a, b) <= 0;
const isSame = (a: Pick, b: Pick['others'][number] | Pick): boolean => a.node === b.node && a.side === b.side;
const excludes = (a: Pick, b: Pick): boolean => a.others.some((other) => isSame(b, other));
const isForced = ({ others }: Pick): boolean => others.every(({ isAsGood }) => !isAsGood);

/** Picks are made in this order, so that the traces of a repair leave little work open, and blame the likeliest. */
function suspicionOf(pick: Pick): number {
  if (pick.test && isForced(pick)) return 0;
  return pick.isOdd ? 3 : pick.spares ? 1 : 2;
}

function choicesOf(picks: Pick[], changed: string[]): Choices {
  const choices = new Map<Pick['node'] | string, string[]>(changed.map((key) => [key, [CHANGED]]));
  for (const { node, side } of picks) choices.set(node, [...(choices.get(node) ?? []), side]);
  return choices;
}

export function findPath({ trace, hasSeveralReplies, spent }: Tracer, landmarks: Landmark[]): Found {
  let [traces, choosesWording] = [0, false];
  const used = (): number => Math.max(traces / MAX_TRACES, spent());
  const search: Search = {
    attempt(picks, changed) {
      const root = trace(choicesOf(picks, changed));
      traces++;
      return { root, picks, changed, ...planWay(root, landmarks, choosesWording) };
    },
    canGoOn: () => used() < 1,
    isHasty: () => used() >= 1 / 2,
    dropped: [],
    pinned: [],
  };
  const open = withNeededSettings(search, search.attempt([], []));
  let chosen = narrow(search, open);
  if (hasSeveralReplies(chosen.root)) {
    choosesWording = true;
    chosen = narrow(search, { ...chosen, ...planWay(chosen.root, landmarks, true) });
  }
  return { open, chosen };
}

/** Frees the fewest settings that let the path pass more landmarks. */
function withNeededSettings({ attempt, canGoOn }: Search, plain: Attempt): Attempt {
  let freed = plain;
  while (freed.missed > 0 && canGoOn()) {
    const read = [...crossroadsUnder(freed.root)].filter((place) => typeof place === 'string');
    const keys = [...new Set([...freed.changed, ...read])];
    if (keys.length === freed.changed.length) break;
    freed = attempt([], keys);
  }
  if (freed.missed >= plain.missed) return plain;
  for (const key of freed.changed) {
    const others = freed.changed.filter((other) => other !== key);
    const fewer = others.length > 0 && canGoOn() ? attempt([], others) : undefined;
    if (fewer && fewer.missed <= freed.missed) freed = fewer;
  }
  return freed;
}

function narrow(search: Search, start: Attempt): Attempt {
  const fresh = freshPicks(search, start);
  if (fresh.length === 0 || !search.canGoOn()) return start;
  const all = search.attempt([...start.picks, ...fresh], start.changed);
  // A trace whose calls were joined says too little to blame a pick, and each further one would cost as much.
  if (isNoWorse(all, start, search.isHasty() || all.root.marks.includes('joined'))) return narrow(search, all);
  if (all.root.marks.includes('joined')) return start;
  const isSlight = all.missed <= start.missed && start.way.waits > 0;
  if (isSlight && search.isDetour) return narrow(search, all);
  const detour = {
    ...search,
    isDetour: search.isDetour || isSlight,
    dropped: [...search.dropped],
    pinned: [...search.pinned],
  };
  const repaired = narrow(detour, repair(detour, start, fresh, all));
  // A repair can only put the harm off. Where that is all it did, the plainer picks stand.
  return compare(repaired, all) < 0 ? repaired : narrow(search, all);
}

/** The plan's picks that are not made yet. A test has one side wherever it is reached, so a forced one goes first. */
function freshPicks({ dropped }: Search, { way, picks }: Attempt): Pick[] {
  const planned = picksOf(way);
  const forced = [...picks, ...planned.filter(isForced)];
  const fresh: Pick[] = [];
  for (const proposed of planned) {
    const pick = likeEarlier(proposed, [...forced, ...fresh]);
    const isSettled = [picks, dropped, fresh].some((some) =>
      some.some((other) => isSame(other, pick) || excludes(pick, other)),
    );
    if (!isSettled && (isForced(pick) || !forced.some((other) => excludes(pick, other)))) fresh.push(pick);
  }
  return fresh.sort((a, b) => suspicionOf(a) - suspicionOf(b));
}

/** Where several implementations would do, the story keeps to one that it has already. */
function likeEarlier(pick: Pick, earlier: Pick[]): Pick {
  if (pick.test?.origin?.about !== 'implementation') return pick;
  const isActive = (side: string): boolean => earlier.some((other) => other.side === side);
  const other = isActive(pick.side) ? undefined : pick.others.find(({ side, isAsGood }) => isAsGood && isActive(side));
  return other ? turned(pick, other) : pick;
}

function turned(pick: Pick, { node, side, test }: Pick['others'][number]): Pick {
  const former = pick.test ? [{ node: pick.node, side: pick.side, test: pick.test, isAsGood: false }] : [];
  return { node, side, test, others: [...former, ...pick.others.filter((other) => other.side !== side)] };
}

/** `failed` has all of `fresh`, and is worse than `base`. Gives an attempt that has settled the first pick to blame. */
function repair(search: Search, base: Attempt, fresh: Pick[], failed: Attempt): Attempt {
  const attempt = (picks: Pick[]): Attempt => search.attempt(picks, base.changed);
  const isHasty = search.isHasty();
  const isMended = (tried: Attempt): boolean => isNoWorse(tried, base, isHasty);
  let [good, bad, low, high] = [base, failed, 0, fresh.length];
  const borders = fresh.flatMap((pick, index) =>
    suspicionOf(pick) > suspicionOf(fresh[index - 1] ?? pick) ? index : [],
  );
  while (high - low > 1) {
    const middle = borders.findLast((border) => low < border && border < high) ?? (low + high) >> 1;
    const tried = attempt([...base.picks, ...fresh.slice(0, middle)]);
    if (isMended(tried)) [good, low] = [tried, middle];
    else [bad, high] = [tried, middle];
  }
  const culprit = fresh[low] as Pick;
  let best = bad;
  for (const other of culprit.others.slice(0, MAX_RIVALS)) {
    const tried = attempt([...good.picks, turned(culprit, other)]);
    if (compare(tried, best) < 0) best = tried;
    if (isMended(best)) break;
  }
  if (isMended(best)) return best;
  // Every side is worse than planned. A test that the path needs both ways stays open, as does a handler.
  const isNeededOpen = !culprit.test || picksOf(base.way).some((other) => excludes(culprit, other));
  if (isNeededOpen && best.missed > good.missed) {
    search.dropped.push(culprit);
    return good;
  }
  // An earlier pick may have led here in the hope of what this one rules out, so those are planned again.
  const last = best.picks.at(-1) as Pick;
  const sides = best.missed > good.missed && !isSame(last, culprit) ? [last, culprit] : [last];
  for (const pick of good.picks.length > search.pinned.length ? sides : []) {
    const restarted = attempt([...search.pinned, pick]);
    if (compare(restarted, best) >= 0) continue;
    search.pinned.push(pick);
    return restarted;
  }
  return best;
}
