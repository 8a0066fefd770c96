// A listener that was added before the call is traced once, for any event, and what it fires is not followed.
import { changesArguments } from '../../index/aliases.ts';
import { emittersNamedBy } from '../async/touches.ts';
import { runByHost } from '../calls/call-by-host.ts';
import { deliver } from '../calls/deliver.ts';
import { EMPTY, elementOf } from '../machine/collections.ts';
import type { Frame } from '../machine/frame.ts';
import type { Call, Machine } from '../machine/machine.ts';
import { keep, recall } from '../machine/recall.ts';
import { FOR_GOOD } from '../machine/stale.ts';
import { atomsOf, LOST, only, UNDEFINED } from '../values/make.ts';
import type { Atom } from '../values/value.ts';

function standingRun(m: Machine, listener: Atom, call: Call): Frame {
  const key = `listener ${listener.key}`;
  const known = recall(m, key);
  if (known && known.staleFor !== FOR_GOOD) return known;
  m.listening++;
  const node = listener.kind === 'function' ? listener.node : call.node;
  const frame = runByHost(m, call.node, false, () =>
    m.call(only(listener), { node, self: UNDEFINED, args: [], more: LOST }),
  );
  m.listening--;
  keep(m, key, frame);
  return frame;
}

/** Whether a listener changes its event, or refers to an emitter whose listeners may. */
function mayAnswer(m: Machine, first: Atom): boolean {
  const listeners = new Set([first]);
  for (const listener of listeners) {
    if (listener.kind !== 'function' || listener.node.parameters.length === 0) continue;
    if (changesArguments(m.world.sourceOf(listener.node), listener.node)) return true;
    for (const { contents = EMPTY } of m.isLarge ? [] : emittersNamedBy(m, listener))
      for (const next of elementOf(contents).atoms) listeners.add(next);
  }
  return false;
}

/** Says whether that one run will do. It does not where the listener can answer in a record or a list of the call's. */
export function notifyStanding(m: Machine, listener: Atom, call: Call): boolean {
  if (m.listening > 0) return true;
  const isOwn = call.args.some((value) => atomsOf(value, 'object').some(({ lasting }) => lasting === undefined));
  if (isOwn && mayAnswer(m, listener)) return false;
  if (!m.isNeutral) deliver(m, standingRun(m, listener, call), call);
  return true;
}
