import type { Action } from '../machine/frame.ts';
import { isolated } from '../machine/isolate.ts';
import { BUDGET } from '../machine/limits.ts';
import type { Machine } from '../machine/machine.ts';
import { only } from '../values/make.ts';

/**
 * What a call has to wait for when it awaits a step that was started before it. Steps of activation and of set-up
 * are traced by values alone and on a ration, so the function behind one is traced again, in full.
 */
export function replayed(m: Machine, action: Action): Action[] {
  const { owner, callee, node, unresolved, unless } = action;
  if (owner.phase === 'call') return [action];
  // No tool is called until `activate`, and all that it awaits, has finished.
  if (owner.phase === 'activation' && owner.concurrentSince === 0 && action.wait === 'blocks') return [];
  if (!callee?.closure) return unresolved && !unless ? [] : [action];
  const { closure, self, args } = callee;
  const { replays } = m.world;
  if (!replays.has(callee)) {
    replays.set(callee, []);
    isolated(m, node, 'call', BUDGET.route, () => {
      m.call(only(closure), { node, self, args });
      replays.set(callee, m.frame.actions);
    });
  }
  return replays.get(callee) ?? [];
}
