import { cached } from '../../index/cached.ts';
import { isSteered } from '../machine/choices.ts';
import type { Action, Frame } from '../machine/frame.ts';
import { isolated } from '../machine/isolate.ts';
import { BUDGET } from '../machine/limits.ts';
import type { Call, Machine } from '../machine/machine.ts';
import { FOR_GOOD, markStale } from '../machine/stale.ts';
import { only } from '../values/make.ts';

const UNDER_WAY: Action[] = [];
/** The replays within another that came back to one under way. They lack its steps, and so hold only while it lasts. */
const partsOf = cached((_: Frame | Call): (Frame | Call)[] => []);

/**
 * What a call has to wait for when it awaits a step that was started before it. Steps of activation and of set-up
 * are traced by values alone and in small rooms, so the function behind one is traced again, in full.
 */
export function replayed(m: Machine, action: Action): Action[] {
  const { owner, callee, node, unresolved, unless, postponed } = action;
  if (owner.phase === 'call') return [action];
  // No tool is called until `activate`, and all that it awaits, has finished.
  if (owner.phase === 'activation' && owner.concurrentSince === 0 && action.wait === 'blocks') return [];
  // No choice reaches into a skipped call, so a story takes the path on which that has ended.
  if (postponed && isSteered(m)) return [];
  const closure = callee?.closure ?? postponed?.callee;
  const run = callee ?? postponed?.call;
  if (!closure || !run) return unresolved && !unless ? [] : [action];
  const { self, args } = run;
  const { replays } = m.world;
  // Two such steps can wait for each other. The run that comes back to the first lacks it, and stands for no other call.
  if (replays.get(run) === UNDER_WAY) markStale([m.frame], FOR_GOOD);
  if (!replays.has(run)) {
    const [outer] = [...replays].find(([, steps]) => steps === UNDER_WAY) ?? [];
    replays.set(run, UNDER_WAY);
    isolated(m, node, 'call', BUDGET.route, () => {
      m.call(only(closure), { node, self, args, more: postponed?.call.more });
      replays.set(run, m.frame.actions);
      if (outer && m.frame.staleFor === FOR_GOOD) partsOf(outer).push(run);
    });
    for (const part of partsOf(run).splice(0)) replays.delete(part);
  }
  return replays.get(run) ?? [];
}
