import { allSteps, type Flow, type Flows, type Step } from '../model/flow.ts';
import { remembered } from './collections.ts';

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

export const stepsOf = remembered((flow: Flow): Step[] => allSteps(flow.steps));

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
      stepsOf(flow)
        .flatMap((step) => entered(step) ?? [])
        .filter((callee) => !known.has(callee));
    for (const flow of postOrder(start, pending)) known.set(flow, compute(flow, below, flows));
    return known.get(start) as T;
  };
}
