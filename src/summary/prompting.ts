import type { Step } from '../model/flow.ts';
import { bottomUp } from './graph.ts';

/** How a point is reached: not at all, only after a person answered a prompt, or without any. The last wins a join. */
export const Way = { none: 0, prompted: 1, quiet: 2 } as const;

export interface Prompting {
  returns: number;
  throws: number;
  /** The steps that every path reaches only after a prompt. */
  afterPrompt: Set<Step>;
}

export const isBlockingUi = (step: Step): boolean =>
  step.kind === 'effect' && step.effect === 'ui' && step.wait === 'blocks';

/** Whether a flow can end, and reach each of its steps, without waiting for a person. */
export const promptingOf = bottomUp<Prompting>((flow, below) => {
  const ends = { returns: 0, throws: 0, jumps: 0 };
  const afterPrompt = new Set<Step>();
  let loops = 0;

  function walk(steps: Step[], start: number): number {
    let way = start;
    let group: { line: number | undefined; start: number } = { line: undefined, start };
    for (const step of steps) {
      const line = 'together' in step ? step.together : undefined;
      if (step.kind !== 'note' && (line === undefined || line !== group.line)) group = { line, start: way };
      const before = step.kind === 'note' ? way : group.start;
      if (before === Way.prompted) afterPrompt.add(step);
      way = Math.min(way, pass(step, before));
    }
    return way;
  }

  /** Runs some steps, and takes out one kind of exit that they lead to. */
  function intercept(exit: 'throws' | 'jumps', steps: Step[], way: number): [end: number, left: number] {
    const outer = ends[exit];
    ends[exit] = Way.none;
    const result: [number, number] = [walk(steps, way), ends[exit]];
    ends[exit] = outer;
    return result;
  }

  function leave(exit: keyof typeof ends, way: number): number {
    ends[exit] = Math.max(ends[exit], way);
    return Way.none;
  }

  function pass(step: Step, way: number): number {
    switch (step.kind) {
      case 'exit':
        if (step.how === 'jump') return loops > 0 ? leave('jumps', way) : way;
        return leave(step.how === 'return' ? 'returns' : 'throws', way);
      case 'branch':
        return Math.max(step.arms.length > 1 ? Way.none : way, ...step.arms.map(({ steps }) => walk(steps, way)));
      case 'loop':
        loops++;
        intercept('jumps', step.steps, way);
        loops--;
        return way;
      case 'try': {
        const [end, thrown] = intercept('throws', step.steps, way);
        // Where no step shows what throws, anything in the block may.
        return Math.max(end, walk(step.handler.steps, thrown || way));
      }
      case 'call':
      case 'effect':
      case 'unresolved':
        return step.wait === 'blocks' ? wait(step, way) : way;
      default:
        return way;
    }
  }

  function wait(step: Step, before: number): number {
    const way = isBlockingUi(step) ? Math.min(before, Way.prompted) : before;
    const callee = below(step);
    leave('throws', Math.min(way, callee?.throws ?? Way.quiet));
    // A callback runs only if its event comes, and a failure can be kept as a value without a `try`.
    const mayBeSkipped = step.kind === 'call' && step.trigger !== undefined;
    return callee && !mayBeSkipped ? Math.min(way, callee.returns || callee.throws) : way;
  }

  leave('returns', walk(flow.steps, Way.quiet));
  return { returns: ends.returns, throws: ends.throws, afterPrompt };
});
