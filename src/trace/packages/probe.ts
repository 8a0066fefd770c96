import type { ts } from 'ts-morph';
import { cached } from '../../index/cached.ts';
import { runByHost } from '../calls/call-by-host.ts';
import { finalForms } from '../export/relevance.ts';
import type { Frame } from '../machine/frame.ts';
import { isolated } from '../machine/isolate.ts';
import { BUDGET } from '../machine/limits.ts';
import type { Machine, Run, World } from '../machine/machine.ts';
import { isLoud } from '../machine/steps.ts';
import { only, tick, UNDEFINED, unknown } from '../values/make.ts';
import { ofAtom } from '../values/signature.ts';
import type { Kept } from './holding.ts';

const probing = new WeakSet<Run>();
const probes = cached((_: World) => new Map<string, Frame | undefined>());

/** A run of a kept function apart from the route, to learn whether it matters there. Undefined inside another such run. */
export function probe(m: Machine, { callee, self }: Kept, node: ts.Node): Frame | undefined {
  const [known, key] = [probes(m.world), `${ofAtom(callee, 0)} ${self?.key}`];
  if (known.has(key) || probing.has(m.run)) return known.get(key);
  known.set(key, undefined);
  const frame = isolated(m, node, 'call', BUDGET.search, () => {
    probing.add(m.run);
    // It may never run, so none of its writes is certain.
    m.suspendedAt = tick();
    const call = { node, self: self ? only(self) : UNDEFINED, args: [], more: unknown({}) };
    return runByHost(m, node, true, () => m.call(only(callee), call));
  });
  known.set(key, frame);
  return frame;
}

/** Whether a run waits for a prompt, or for something that is not resolved. */
export function holdsUp(root: Frame): boolean {
  const frames = new Set([root]);
  for (const { actions } of frames) {
    for (const { wait, effect, unresolved, callee } of actions.filter((one) => !one.replaced).flatMap(finalForms)) {
      if (wait !== 'blocks') continue;
      if (unresolved || (effect?.effect === 'ui' && isLoud(effect))) return true;
      if (callee) frames.add(callee);
    }
  }
  return false;
}
