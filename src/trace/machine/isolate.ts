import type { ts } from 'ts-morph';
import { tick } from '../values/make.ts';
import { Frame } from './frame.ts';
import { DETOUR } from './limits.ts';
import type { Machine, Run } from './machine.ts';

function modeFor(m: Machine, phase: Run['phase'], limit: number): Run {
  const common = { phase, limit, start: m.steps, part: tick() };
  if (phase === 'activation') return { ...common, lasting: m.world.id, memo: m.memos.activation };
  if (phase === 'call') return { ...common, lasting: undefined, memo: m.memos.routes, followsTypes: true };
  // What a background run learns of its own objects stops being true once they are long-lived.
  return { ...common, lasting: tick(), memo: new Map() };
}

/** Runs code apart from whatever is being traced, with a step budget of its own. */
export function isolated<Result>(
  m: Machine,
  node: ts.Node,
  phase: Run['phase'],
  budget: number,
  run: () => Result,
): Result {
  const { frame, guard, run: outer, suspendedAt, repeatingAt, grownAt, listening, supposed, steps, nesting } = m;
  const { stepsApart, wideningAt } = m;
  m.frame = new Frame(node, undefined, phase);
  m.run = modeFor(m, phase, steps + budget);
  m.supposed = { ...supposed, active: undefined, cancelled: undefined, exitCode: undefined, servedBy: undefined };
  Object.assign(m, { guard: undefined, suspendedAt: 0, repeatingAt: 0, wideningAt: 0, listening: 0 });
  m.nesting += DETOUR;
  const root = m.frame;
  try {
    return run();
  } finally {
    root.running = false;
    Object.assign(m, { frame, guard, run: outer, suspendedAt, repeatingAt, grownAt, listening, supposed, nesting });
    // Work apart is done once for all tools, so the run that happens to need it first does not pay for it.
    const spent = m.steps - steps;
    Object.assign(m, { stepsApart: stepsApart + spent, wideningAt });
    outer.limit += spent;
    outer.start += spent;
  }
}

/** The phase in which to make something that exists before any tool is called. */
export const setupPhase = (m: Machine): Run['phase'] => (m.run.phase === 'activation' ? 'activation' : 'background');
