import type { ts } from 'ts-morph';
import { isConsumedAtOnce } from '../async/await.ts';
import { type EffectDetails, Frame } from '../machine/frame.ts';
import { DETOUR } from '../machine/limits.ts';
import type { Call, Machine } from '../machine/machine.ts';
import { forgetFleetingFacts } from '../machine/paths.ts';
import type { Value } from '../values/value.ts';
import { noteWhatItWaitsFor } from './costs.ts';
import { deliver } from './deliver.ts';
import { conclude, returnValue } from './return.ts';

/** Runs what VS Code does on the extension's behalf, as if it were an async function that stands at `node`. */
export function runByHost(m: Machine, node: ts.Node, isAwaited: boolean, run: () => Value): Frame {
  const { frame: caller, guard, suspendedAt } = m;
  const frame = new Frame(node, caller);
  frame.isAsync = true;
  frame.concurrentSince = isAwaited ? caller.concurrentSince : frame.id;
  forgetFleetingFacts(m);
  m.frame = frame;
  m.nesting += DETOUR;
  returnValue(m, run(), node);
  m.nesting -= DETOUR;
  conclude(m, false);
  frame.finish();
  Object.assign(m, { frame: caller, guard, suspendedAt });
  return frame;
}

export function callByHost(m: Machine, call: Call, node: ts.Node, effect: EffectDetails, run: () => Value): Value {
  const frame = runByHost(m, node, isConsumedAtOnce(call.node), run);
  noteWhatItWaitsFor(frame);
  return deliver(m, frame, call, effect);
}
