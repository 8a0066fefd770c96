import type { ts } from 'ts-morph';
import { withoutData } from '../joining/late-rounds.ts';
import { isLaboured, isSetupOutOfRoom } from '../joining/room.ts';
import { behaviourOf } from '../values/behaviour.ts';
import { join } from '../values/join.ts';
import { NEVER, tick } from '../values/make.ts';
import { ofValue } from '../values/signature.ts';
import { isCoveredBy } from '../values/twins.ts';
import type { Contents, Entry, Value } from '../values/value.ts';
import type { State, TraceStep } from './frame.ts';
import { cut, isJoined, isSpent } from './limits.ts';
import type { Machine } from './machine.ts';
import { copyState, forgetFleetingFacts, guarded, joinStates } from './paths.ts';
import { restOn } from './recall.ts';
import { collect } from './steps.ts';

const MAX_ROUNDS = 30;
/** For so many rounds, values that look alike are compared in depth. Later that would keep a counter's loop from ending. */
const CLOSE_ROUNDS = 2;

/** Joins the end of a round into the head of its loop, and says whether the next round can differ. */
function absorb(head: State, end: State | undefined, start: number, round: number, isLate: boolean): boolean {
  if (!end) return false;
  let differs = false;
  for (const [binding, old] of head.variables) {
    const joined = join(old, end.variables.get(binding) ?? NEVER);
    if (joined === old || (differs && !isLate)) continue;
    if (ofValue(joined, start) === ofValue(old, start)) {
      differs ||= !isLate && round < CLOSE_ROUNDS && !isCoveredBy(joined, old);
      continue;
    }
    const next = isLate ? withoutData(joined, start, round) : joined;
    if (isLate) for (const { variables } of [head, end]) variables.set(binding, next);
    differs ||= !isLate || ofValue(next, start) !== ofValue(old, start);
  }
  for (const [path, fact] of head.facts) {
    if (end.facts.get(path) === fact) continue;
    head.facts.delete(path);
    differs = true;
  }
  const known = new Set(head.variables.keys());
  joinStates(head, end);
  if (differs) for (const binding of head.variables.keys()) if (!known.has(binding)) head.variables.delete(binding);
  return differs;
}

/** Runs code that repeats any number of times, until a round shows nothing new. The last round stands for all. */
export function repeat(m: Machine, node: ts.Node, round: () => void): void {
  forgetFleetingFacts(m);
  const { frame, repeatingAt, wideningAt } = m;
  const head = frame.state;
  if (!head) return;
  const start = tick();
  let { grownAt } = m;
  let steps: TraceStep[] = [];
  let isOpen = true;
  m.repeatingAt = start;
  guarded(m, 'order', () => {
    const [actions, tasks] = [frame.actions.length, frame.tasks];
    for (
      let rounds = 0;
      isOpen && rounds < MAX_ROUNDS && (rounds === 0 || (!isSpent(m) && !isSetupOutOfRoom(m)));
      rounds++
    ) {
      for (const action of frame.actions.slice(actions)) action.replaced = true;
      frame.tasks = [...tasks];
      frame.state = copyState(head);
      m.grownAt = Infinity;
      // A cheap loop can fail to settle too.
      const isLate = isLaboured(m) || (isJoined(m) && rounds >= MAX_ROUNDS / 2);
      if (isLate) m.wideningAt = start;
      if (isLate) restOn(frame, ['joined']);
      steps = collect(m, round);
      grownAt = Math.min(grownAt, m.grownAt);
      isOpen = absorb(head, frame.state, start, rounds, isLate) || m.grownAt < start;
    }
  });
  Object.assign(m, { repeatingAt, grownAt, wideningAt });
  frame.state = head;
  if (steps.length > 0) frame.out.push({ kind: 'loop', node, steps });
  if (isOpen && m.run.phase === 'call') cut(m, node, isSpent(m));
}

/** Runs code once or not at all. In a flow it reads as a loop, which is where such code comes from. */
function atMostOnce(m: Machine, node: ts.Node, run: () => void): void {
  const { frame } = m;
  if (!frame.state) return;
  const skipped = copyState(frame.state);
  let steps: TraceStep[] = [];
  guarded(m, 'branch', () => {
    steps = collect(m, run);
  });
  frame.state = joinStates(skipped, frame.state);
  if (steps.length > 0) frame.out.push({ kind: 'loop', node, steps });
}

/** Registrations are written as long tables, which must stay apart entry by entry. */
export const unrollLimit = (m: Machine): number =>
  m.run.phase === 'call' ? 16 : m.run.phase === 'activation' || m.run.followsTypes ? 400 : 60;

/** Entries that can do the same are visited as one, which bears the index of the first. */
function groupsOf(entries: Entry[]): { value: Value; index: number }[] {
  const groups = new Map<string, { value: Value; index: number }>();
  entries.forEach(({ value }, index) => {
    const key = [...new Set(value.atoms.map(behaviourOf))].sort().join();
    const first = groups.get(key);
    groups.set(key, first ? { value: join(first.value, value), index: first.index } : { value, index });
  });
  return [...groups.values()];
}

/** Visits the entries of a collection: one by one where they are known, else as a loop. */
export function forEachEntry(
  m: Machine,
  node: ts.Node,
  { entries, open }: Contents,
  visit: (value: Value, index: number) => void,
): void {
  if (
    !open &&
    entries.length <= (isLaboured(m) ? 1 : unrollLimit(m)) &&
    entries.filter(({ sure }) => !sure).length <= (m.run.phase === 'call' ? 3 : Infinity)
  ) {
    entries.forEach(({ value, sure }, index) => {
      if (!sure) atMostOnce(m, node, () => visit(value, index));
      else if (m.frame.state) visit(value, index);
    });
  } else if (entries.length > 0) {
    const groups = groupsOf(entries);
    // Wide collections are work too.
    for (const { value } of entries) m.steps += value.atoms.length;
    repeat(m, node, () => {
      const start = m.frame.state as State;
      let end: State | undefined;
      for (const { value, index } of groups) {
        m.frame.state = copyState(start);
        if (groups.length === 1) visit(value, index);
        else atMostOnce(m, node, () => visit(value, index));
        end = joinStates(end, m.frame.state);
      }
      m.frame.state = end;
    });
  }
}
