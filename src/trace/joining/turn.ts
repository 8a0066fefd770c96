// Exact tracing tells calls apart by all their arguments, and in a large extension that has no end. A state whose
// routes outgrow it is traced afresh with calls joined.
import { BUDGET } from '../machine/limits.ts';
import type { Machine } from '../machine/machine.ts';

export class TooLargeForExact extends Error {}

export function turnToJoiningIfLarge(m: Machine): void {
  const { steps, run, effort } = m;
  if (effort.isJoined || run.phase !== 'call' || m.isNeutral) return;
  if (steps - run.start <= m.summaries.limit && steps - effort.since <= BUDGET.state) return;
  if (effort.isRoute) throw new TooLargeForExact();
  // A scenario comes after its state's routes, which stay exact, and joins the rest of its own calls.
  effort.isJoined = true;
}

/** Whether some tracing comes to its end without outgrowing exact calls. */
export function fitsExactly(trace: () => void): boolean {
  try {
    trace();
    return true;
  } catch (error) {
    if (error instanceof TooLargeForExact) return false;
    throw error;
  }
}
