import { changesArguments } from '../../index/aliases.ts';
import { addEntry, disturb } from '../machine/collections.ts';
import { letEscape } from '../machine/heap.ts';
import type { Call, Machine } from '../machine/machine.ts';
import { writeAnyMember } from '../objects/members.ts';
import { joinAll } from '../values/join.ts';
import { atomsOf, LOST } from '../values/make.ts';
import type { Closure, Obj } from '../values/value.ts';

/** The caller's own records and lists among the arguments, if the function can change them. */
export function changedBy(m: Machine, { node }: Closure, { args }: Call): Obj[] {
  const own = atomsOf(joinAll(args), 'object').filter(
    ({ lasting, instanceOf }) => lasting === undefined && !instanceOf,
  );
  return own.length > 0 && changesArguments(m.world.sourceOf(node), node) ? own : [];
}

/** A function that is not shown them can have put anything into them. */
export function allowForWrites(m: Machine, closure: Closure, call: Call): void {
  for (const object of changedBy(m, closure, call)) {
    if (object.tag) allowForEntries(m, object);
    else writeAnyMember(m, object, LOST);
  }
}

function allowForEntries(m: Machine, object: Obj): void {
  if (!object.contents) return;
  disturb(m, object);
  addEntry(m, object, { key: object.tag === 'Map' ? LOST : undefined, value: LOST, sure: false }, false);
}

/** A run has written to copies of these. A field takes in every write of the source once it is long-lived. */
export function allowForCopies(m: Machine, originals: Obj[]): void {
  for (const object of originals) if (object.lasting === undefined) allowForEntries(m, object);
  letEscape({ atoms: originals });
}
