// A stream delivers what is fed to it. So its readers wait for all that its writers, its sources and its own callbacks
// wait for, and for the same of every stream that it is piped to or from.
import type { ts } from 'ts-morph';
import { anyNumberOf, collection } from '../machine/collections.ts';
import { allocate } from '../machine/heap.ts';
import type { Machine } from '../machine/machine.ts';
import { markStale } from '../machine/stale.ts';
import { foreignError } from '../machine/steps.ts';
import { join, makePromise } from '../values/join.ts';
import { DATA, NEVER } from '../values/make.ts';
import type { Atom, Obj, Pending, Value } from '../values/value.ts';
import { feedWith, lateWaits, waitsForWrites } from './late-writes.ts';

const FED = '[fed]';
const CARRIED = '[carried]';

const groups = new WeakMap<Obj, Set<Obj>>();
const groupOf = (channel: Obj): Set<Obj> => groups.get(channel) ?? new Set([channel]);

export const isChannel = (atom: Atom): boolean => atom.kind === 'object' && atom.tag === 'Channel';

export function connect(one: Obj, other: Obj): void {
  const group = new Set([...groupOf(one), ...groupOf(other)]);
  for (const member of group) groups.set(member, group);
}

/** The memo would skip what a function does with a channel that is older than it. */
const use = (m: Machine, channel: Obj): void => markStale([m.frame], channel.lasting === undefined ? channel.id : 0);

/** Records a write: the data, and what it waits for beside what the writer has waited for. */
export function feed(m: Machine, channel: Obj, data: Value, waits: Pending[] = []): void {
  use(m, channel);
  channel.fields.set(CARRIED, join(channel.fields.get(CARRIED) ?? NEVER, data));
  for (const member of groupOf(channel)) feedWith(m, member, FED, [...waits, ...lateWaits(m, channel)]);
}

export const carriedBy = (channel: Obj): Value =>
  [...groupOf(channel)].reduce((all, { fields }) => join(all, fields.get(CARRIED) ?? NEVER), DATA);

export function waitsOfReader(m: Machine, channel: Obj, node: ts.Node): Pending[] {
  if (m.run.phase !== 'call') return [];
  use(m, channel);
  const places = new Map([...groupOf(channel)].map((member) => [member, new Set([FED])]));
  return waitsForWrites(m, places, allocate(m, node), node);
}

/** The promise of the list of all that a channel delivers. */
export const readChannel = (m: Machine, channel: Obj, node: ts.Node): Value =>
  makePromise({
    value: collection(m, node, anyNumberOf(carriedBy(channel))),
    error: foreignError(m),
    waits: waitsOfReader(m, channel, node),
    pace: 'work',
  });
