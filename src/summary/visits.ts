import { type Flow, type Flows, type Wait, weakerWait } from '../model/flow.ts';
import { remembered } from './collections.ts';
import { callsOf } from './graph.ts';
import type { Place } from './places.ts';
import type { Awaitable } from './sites.ts';

/** A step of one visit that leads to another. */
export interface Entry {
  from: Visit;
  to: Visit;
  place: Place<Awaitable>;
}

/** A flow as one route reaches it with one wait. It stands for all such paths, however many they are. */
export interface Visit {
  flow: Flow;
  wait: Wait;
  /** Its position among the visits of the route. */
  index: number;
  /** The steps that call it. The first is on the most direct path. The tool's own flow has none. */
  entries: Entry[];
  /** Its own steps that call another. */
  calls: Entry[];
  depth: number;
}

/** A flow with one wait. Routes share these, so that each call is looked up once for the whole map. */
interface Vertex {
  flow: Flow;
  wait: Wait;
  edges?: { place: Place<Awaitable>; to: Vertex }[];
}

const verticesIn = remembered((_flows: Flows) => {
  const byWait = remembered((_flow: Flow): Partial<Record<Wait, Vertex>> => ({}));
  return (flow: Flow, wait: Wait): Vertex => (byWait(flow)[wait] ??= { flow, wait, edges: undefined });
});

/** Everything that a tool's flow leads to, nearest first. */
export function visitAll(flows: Flows, root: Flow): Visit[] {
  const vertexOf = verticesIn(flows);
  const queue: { vertex: Vertex; visit: Visit }[] = [];
  const known = new Map<Vertex, Visit>();
  function begin(vertex: Vertex, depth: number): Visit {
    const visit = { flow: vertex.flow, wait: vertex.wait, index: queue.length, entries: [], calls: [], depth };
    queue.push({ vertex, visit });
    known.set(vertex, visit);
    return visit;
  }
  const start = begin(vertexOf(root, 'blocks'), 0);
  // An array's iterator also yields what is added on the way, which makes this a breadth-first search.
  for (const { vertex, visit: from } of queue) {
    vertex.edges ??= callsOf(flows, vertex.flow).map(({ place, callee }) => ({
      place,
      to: vertexOf(callee, weakerWait(vertex.wait, place.step.wait)),
    }));
    for (const { place, to } of vertex.edges) {
      const visit = known.get(to) ?? begin(to, from.depth + 1);
      if (visit === start) continue;
      const entry = { from, to: visit, place };
      visit.entries.push(entry);
      from.calls.push(entry);
    }
  }
  return queue.map(({ visit }) => visit);
}

/** The steps from the tool's entry to a visit, on the most direct path. */
export function pathTo(visit: Visit): Place<Awaitable>[] {
  const path: Place<Awaitable>[] = [];
  for (let entry = visit.entries[0]; entry; entry = entry.from.entries[0]) path.push(entry.place);
  return path.reverse();
}

/** The visits of a route that some path reaches without passing a step of one sort. */
export function visitsAvoiding(visits: Visit[], isAvoided: (place: Place) => boolean): Set<Visit> {
  const reached = new Set(visits.slice(0, 1));
  for (const { calls } of reached) {
    for (const { place, to } of calls) if (!reached.has(to) && !isAvoided(place)) reached.add(to);
  }
  return reached;
}
