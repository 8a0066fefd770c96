import { callBack } from '../async/tasks.ts';
import { noteHandedOver } from '../machine/handed-over.ts';
import { writeField } from '../machine/heap.ts';
import type { Call, Machine } from '../machine/machine.ts';
import { collect } from '../machine/steps.ts';
import { isListed, propertiesOf } from '../objects/properties.ts';
import { proxyOf } from '../objects/proxies.ts';
import { atomsOf, isCallable, LOST, SOME_DATA, UNDEFINED, unknown } from '../values/make.ts';
import type { Value } from '../values/value.ts';
import { arg } from './table.ts';

/** An unknown value whose parts can be told from all others. */
const ANY_TARGET = unknown({ extension: 'the target of a proxy' });

/** Whether a `get` trap, for any key, gives the target's own property and does nothing of note. */
function passesThrough(m: Machine, call: Call, trap: Value): boolean {
  const { length } = m.frame.actions;
  let result = LOST;
  const steps = collect(m, () => {
    const given = { node: call.node, self: arg(call, 1), args: [ANY_TARGET, SOME_DATA, LOST] };
    result = callBack(m, trap, given, { waits: [], pace: 'ready' }).value;
  });
  m.frame.actions.length = length;
  return steps.length === 0 && result.atoms.length === 1 && result.atoms[0]?.key === ANY_TARGET.atoms[0]?.key;
}

/** A proxy that only passes reads through is its target. Of one with other traps than `get`, nothing is known. */
export function makeProxy(m: Machine, call: Call): Value {
  const isRecord = arg(call, 1).atoms.every((atom) => atom.kind === 'object' && !atom.instanceOf);
  const { known, others } = propertiesOf(m, arg(call, 1), call.node);
  const onlyReads = isRecord && others.atoms.length === 0 && [...known.keys()].every((name) => name === 'get');
  if (onlyReads && [...known.values()].every(({ value }) => passesThrough(m, call, value))) return arg(call, 0);
  if (onlyReads && arg(call, 0).atoms.every((atom) => atom.kind === 'object' && !atom.tag && !atom.definition))
    return proxyOf(m, call.node, arg(call, 0), arg(call, 1));
  // What is written through it reaches the target.
  if (known.has('set') || !known.has('get'))
    for (const target of atomsOf(arg(call, 0), 'object'))
      for (const [name, held] of [...target.fields])
        if (isListed(name) && !held.atoms.some(isCallable)) writeField(m, target, name, LOST, UNDEFINED, false);
  noteHandedOver(m, call);
  return LOST;
}
