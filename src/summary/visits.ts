import { type Flow, type Flows, type Wait, weakerWait } from '../model/flow.ts';
import { calleeOf, callsOf, postOrder } from './graph.ts';
import { type Guard, type Guards, NO_GUARDS } from './guards.ts';
import type { Place } from './places.ts';
import { promptingOf } from './prompting.ts';
import type { Awaitable } from './sites.ts';

export interface Entry {
  from: Visit;
  place: Place<Awaitable>;
}

/** A flow as one route reaches it with one wait. It stands for all such paths, however many they are. */
export interface Visit {
  flow: Flow;
  wait: Wait;
  /** The steps that call it. The first is on the most direct path. */
  entries: Entry[];
  depth: number;
  /** What holds on every path to it. */
  guards: Guards;
  /** Every path to it passes a prompt. */
  afterPrompt: boolean;
}

/** Everything that a tool's flow leads to, nearest first. */
export function visitAll(flows: Flows, root: Flow): Visit[] {
  const start: Visit = { flow: root, wait: 'blocks', entries: [], depth: 0, guards: NO_GUARDS, afterPrompt: false };
  const next = new Map<Visit, Visit[]>([[start, []]]);
  const known = new Map<Flow, Partial<Record<Wait, Visit>>>([[root, { blocks: start }]]);
  // A map's iterator also yields what is added on the way, which makes this a breadth-first search.
  for (const [from, callees] of next) {
    for (const place of callsOf(from.flow)) {
      const flow = calleeOf(flows, place.step);
      if (!flow) continue;
      const wait = weakerWait(from.wait, place.step.wait);
      const byWait = known.get(flow) ?? {};
      byWait[wait] ??= { ...start, flow, wait, entries: [], depth: from.depth + 1 };
      const visit = byWait[wait];
      known.set(flow, byWait);
      if (!next.has(visit)) next.set(visit, []);
      if (visit !== start) visit.entries.push({ from, place });
      callees.push(visit);
    }
  }
  settle(flows, postOrder(start, (visit) => next.get(visit) ?? []).reverse());
  return [...next.keys()];
}

/** Whether a person has answered a prompt of this flow before the step runs. */
export const followsPrompt = (flows: Flows, { flow, step, guards }: Place): boolean =>
  promptingOf(flows, flow).afterPrompt.has(step) ||
  [...guards.values()].some(({ condition }) => condition.about === 'answer');

/** Narrows what all paths share. Callers come first, so only recursion needs more than one round. */
function settle(flows: Flows, order: Visit[]): void {
  const started = new Set(order.slice(0, 1));
  for (let again = true; again; ) {
    again = false;
    let isCyclic = false;
    for (const visit of order.slice(1)) {
      const entries = visit.entries.filter(({ from }) => started.has(from));
      const guards = guardsOnAll(entries);
      const afterPrompt = entries.every(({ from, place }) => from.afterPrompt || followsPrompt(flows, place));
      isCyclic ||= entries.length < visit.entries.length;
      again ||= started.has(visit) && (guards.size < visit.guards.size || afterPrompt !== visit.afterPrompt);
      Object.assign(visit, { guards, afterPrompt });
      started.add(visit);
    }
    again ||= isCyclic;
  }
}

function guardsOnAll([first, ...others]: Entry[]): Guards {
  if (!first) return NO_GUARDS;
  if (others.length === 0 && first.place.guards.size === 0) return first.from.guards;
  const shared = new Map<string, Guard>();
  for (const guards of [first.from.guards, first.place.guards]) {
    for (const [key, guard] of guards) {
      if (others.every(({ from, place }) => from.guards.has(key) || place.guards.has(key))) shared.set(key, guard);
    }
  }
  return shared;
}

/** The steps from the tool's entry to a visit, on the most direct path. */
export function pathTo(visit: Visit): Place<Awaitable>[] {
  const path: Place<Awaitable>[] = [];
  for (let [entry] = visit.entries; entry; [entry] = entry.from.entries) path.push(entry.place);
  return path.reverse();
}
