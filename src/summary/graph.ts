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
  const stack = [{ node: start, left: next(start).toReversed() }];
  for (let top = stack.at(-1); top; top = stack.at(-1)) {
    const node = top.left.pop();
    if (node === undefined) {
      order.push(top.node);
      stack.pop();
    } else if (!seen.has(node)) {
      seen.add(node);
      stack.push({ node, left: next(node).toReversed() });
    }
  }
  return order;
}

/** The steps of a flow that run another. */
export const callsOf = remembered((flow: Flow) =>
  placesOf(flow).filter((place): place is Place<CallStep | EffectStep> => 'flow' in place.step),
);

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
    const entered = (step: Step) => ('recursive' in step && step.recursive ? undefined : calleeOf(flows, step));
    const below = (step: Step) => {
      const callee = entered(step);
      return callee && known.get(callee);
    };
    const pending = (flow: Flow) =>
      callsOf(flow)
        .map(({ step }) => entered(step))
        .filter((callee): callee is Flow => callee !== undefined && !known.has(callee));
    for (const flow of postOrder(start, pending)) known.set(flow, compute(flow, below, flows));
    return known.get(start) as T;
  };
}
