import { deferredsIn, letEscape } from '../machine/heap.ts';
import { isJoined } from '../machine/limits.ts';
import type { Call, Machine } from '../machine/machine.ts';
import { restOn } from '../machine/recall.ts';
import { idOf, only } from '../values/make.ts';
import type { Obj } from '../values/value.ts';
import { type Outliner, outlineOf } from './outline.ts';

/** In steps. A promise with its resolvers costs less, and is always made anew. */
const COSTLY = 150;

/** Each new instance would have all its methods traced again. */
export const isMadeOften = (m: Machine, { node }: Call): boolean =>
  (m.isNeutral && m.run.phase === 'call') || (isJoined(m) && m.world.numerous.has(node));

/** What one place makes again and again, with arguments of one outline, is one long-lived object. */
export function oneInstance(m: Machine, type: Obj, call: Call, make: (call: Call) => Obj): Obj {
  const o: Outliner = { m, keeps: 'flags', hidden: [] };
  const args = call.args.map((value) => outlineOf(o, value));
  const key = `${type.key} ${idOf(call.node)} ${args.map((one) => one.key)}`;
  letEscape({ atoms: o.hidden });
  if (isJoined(m)) restOn(m.frame, ['joined']);
  const known = m.world.constructed.get(key);
  if (known) return known;
  const { steps } = m;
  const made = make({ ...call, args: args.map((one) => one.make()) });
  const [isCostly, hasResolvers] = [m.steps - steps > COSTLY, deferredsIn(only(made)).length > 0];
  if (m.isNeutral ? isCostly && !hasResolvers : isCostly || !hasResolvers) {
    letEscape(only(made));
    m.world.constructed.set(key, made);
  }
  return made;
}
