import { ts } from 'ts-morph';
import { bindingOf } from '../../index/scopes.ts';
import { bare, lastName } from '../../index/syntax.ts';
import type { Machine } from '../machine/machine.ts';
import { joinWaits } from '../values/join.ts';
import { atomsOf } from '../values/make.ts';
import type { Obj, Pending, Value } from '../values/value.ts';
import { awaitedSince } from './await-history.ts';
import { waitForAll } from './waits.ts';

/** By variable or property name. They are kept for one tool call, which its mode stands for. */
const lateWrites = new WeakMap<object, Map<Obj, Map<string, Pending[]>>>();

/** Notes what code that runs on its own has waited for before it makes this write. */
export function noteLateWrite(m: Machine, object: Obj, name: string): void {
  if (m.run.phase !== 'call' || object.id > m.suspendedAt) return;
  const waits = awaitedSince(m, object.id).flatMap((moment) => moment.waits);
  if (waits.length === 0) return;
  const objects = lateWrites.get(m.run) ?? new Map<Obj, Map<string, Pending[]>>();
  const fields = objects.get(object) ?? new Map<string, Pending[]>();
  lateWrites.set(m.run, objects.set(object, fields.set(name, joinWaits(fields.get(name) ?? [], waits))));
}

/** A callback of `setInterval` that settles a promise waits for whatever sets the variables that it looks at. */
export const polledByCallback = (m: Machine): Pending[] =>
  [...(m.frame.boxes?.values() ?? [])].flatMap((box) => [...(lateWrites.get(m.run)?.get(box)?.values() ?? [])].flat());

/** `while (!done) await sleep()` waits for whatever has to happen before `done` is set. */
export function waitWhilePolling(m: Machine, test: ts.Node, seen: Map<ts.Node, Value>): void {
  const node = bare(test);
  if (ts.isPrefixUnaryExpression(node)) waitWhilePolling(m, node.operand, seen);
  else if (ts.isBinaryExpression(node) && /^[=!]==?$/.test(node.operatorToken.getText()))
    waitWhilePolling(m, node.left, seen);
  else {
    const binding = ts.isIdentifier(node) ? bindingOf(node) : undefined;
    const box = binding && (m.frame.boxes?.get(binding) ?? m.world.statics.get(binding));
    const holders = ts.isPropertyAccessExpression(node) ? atomsOf(seen.get(bare(node.expression)), 'object') : [];
    for (const holder of box ? [box] : holders)
      waitForAll(
        m,
        lateWrites
          .get(m.run)
          ?.get(holder)
          ?.get(lastName(node) ?? '') ?? [],
      );
  }
}
