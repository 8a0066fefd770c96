import type { ts } from 'ts-morph';
import { librariesOf } from '../../index/libraries.ts';
import { BUDGET } from '../machine/limits.ts';
import type { Call, Machine } from '../machine/machine.ts';
import type { Closure, Value } from '../values/value.ts';
import { deliver } from './deliver.ts';

import { enter } from './memo.ts';
import { callOutside } from './outside.ts';

export function libraryOf(m: Machine, node: ts.Node): string | undefined {
  const libraries = librariesOf(m.world.sourceOf(node));
  return libraries.size > 0 ? libraries.get(node.getSourceFile()) : undefined;
}

/** A library's helpers are traced. Its large features cannot prompt, and are as opaque as an installed package. */
export function callLibrary(m: Machine, closure: Closure, call: Call, key: string, library: string): Value {
  const { run: mode, world, frame: caller } = m;
  if (!world.searched.has(closure.node)) {
    const [spared, { staleFor }] = [Math.max(0, mode.limit - m.steps - BUDGET.declaration), caller];
    mode.limit -= spared;
    const { isTrial } = mode;
    mode.isTrial = spared > 0 || isTrial;
    const frame = enter(m, closure, call, key, false);
    mode.isTrial = isTrial;
    const isWhole = m.steps <= mode.limit;
    mode.limit += spared;
    if (isWhole || spared === 0) return deliver(m, frame, call);
    caller.staleFor = staleFor;
    world.searched.add(closure.node);
  }
  return callOutside(m, call, { package: library });
}
