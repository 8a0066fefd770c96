import { runByHost } from '../calls/call-by-host.ts';
import { finalForms } from '../export/relevance.ts';
import type { Frame, Postponed } from '../machine/frame.ts';
import { isolated } from '../machine/isolate.ts';
import { BUDGET } from '../machine/limits.ts';
import type { Machine } from '../machine/machine.ts';
import { only, tick } from '../values/make.ts';

function trace(m: Machine, { callee, call }: Postponed): Frame {
  return isolated(m, call.node, 'call', BUDGET.route, () => {
    // It runs beside other work, so none of its writes is certain.
    m.suspendedAt = tick();
    const awaited = { ...call, node: callee.kind === 'function' ? callee.node : call.node, trigger: undefined };
    return runByHost(m, call.node, true, () => m.call(only(callee), awaited));
  });
}

/** Traces each postponed call that a route turns out to wait for. Says whether there was one. */
export function catchUp(m: Machine, roots: Frame[]): boolean {
  const frames = new Set(roots);
  let hasTraced = false;
  for (const { actions } of frames) {
    for (const action of actions.filter(({ replaced, wait }) => !replaced && wait !== 'detached')) {
      const { postponed } = action;
      if (postponed) {
        hasTraced ||= !postponed.frame;
        action.postponed = undefined;
        postponed.frame ??= trace(m, postponed);
        Object.assign(action, { callee: postponed.frame, unresolved: undefined });
      }
      for (const { callee } of finalForms(action)) if (callee) frames.add(callee);
    }
  }
  return hasTraced;
}
