import type { CallStep, EffectStep, Flow, Flows, Step } from '../model/flow.ts';
import { remembered } from './collections.ts';
import { type Place, placesOf } from './places.ts';

/** The flow that a step runs: a function, a command's handler or a nested tool. */
export const calleeOf = (flows: Flows, step: Step): Flow | undefined =>
  'flow' in step && step.flow !== undefined ? flows[step.flow] : undefined;

/** Everything that `start` leads to, each after what it leads to. It uses no recursion, as chains can be very long. */
export function postOrder<T>(start: T, next: (node: T) => T[]): T[] {
  const order: T[] = [];
  const seen = new Set([start]);
  const stack = [{ node: start, successors: next(start), taken: 0 }];
  for (let top = stack.at(-1); top; top = stack.at(-1)) {
    const node = top.successors[top.taken++];
    if (node === undefined) {
      order.push(top.node);
      stack.pop();
    } else if (!seen.has(node)) {
      seen.add(node);
      stack.push({ node, successors: next(node), taken: 0 });
    }
  }
  return order;
}

export interface Call {
  place: Place<CallStep | EffectStep>;
  callee: Flow;
}

const callsIn = remembered((flows: Flows) =>
  remembered((flow: Flow): Call[] => {
    const calls: Call[] = [];
    for (const place of placesOf(flow)) {
      const callee = calleeOf(flows, place.step);
      if (callee) calls.push({ place: place as Call['place'], callee });
    }
    return calls;
  }),
);

/** The steps of a flow that run another. */
export const callsOf = (flows: Flows, flow: Flow): Call[] => callsIn(flows)(flow);

/**
 * Defines a fact about a flow by the same fact about those it calls, and works it out once for each.
 * `below` gives nothing for a step that runs no flow, or that is recursive.
 */
export function bottomUp<T>(
  compute: (flow: Flow, below: (step: Step) => T | undefined, flows: Flows) => T,
): (flows: Flows, flow: Flow) => T {
  const known = new WeakMap<Flow, T>();
  return (flows, start) => {
    if (known.has(start)) return known.get(start) as T;
    const below = (step: Step) => {
      const callee = 'recursive' in step && step.recursive ? undefined : calleeOf(flows, step);
      return callee && known.get(callee);
    };
    const pending = (flow: Flow) =>
      callsOf(flows, flow)
        .filter(({ place, callee }) => !place.step.recursive && !known.has(callee))
        .map(({ callee }) => callee);
    for (const flow of postOrder(start, pending)) known.set(flow, compute(flow, below, flows));
    return known.get(start) as T;
  };
}
