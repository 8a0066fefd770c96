// What stands in the way of calling a package's call quiet, beside the functions that it holds.

import type { ts } from 'ts-morph';
import { quote } from '../../index/names.ts';
import { isProxy } from '../../index/package-uses.ts';
import { isCallNode, isLetGo } from '../../index/syntax.ts';
import { typesOf } from '../../index/types.ts';
import { waitsForWrites } from '../async/late-writes.ts';
import { addEntry } from '../machine/collections.ts';
import { allocate } from '../machine/heap.ts';
import type { Call, Machine } from '../machine/machine.ts';
import { markStale } from '../machine/stale.ts';
import { note, unresolved, unsettled, waitFor } from '../machine/steps.ts';
import { canEndAWait } from '../values/behaviour.ts';
import { joinAll } from '../values/join.ts';
import { atomsOf, isLost, unknown } from '../values/make.ts';
import type { Pending, Unknown, Value } from '../values/value.ts';
import { awaitsProgram, awaitsRequest, mayPrompt, signsIn } from './access.ts';
import { inventoryOf, isAbortSignal } from './holding.ts';
import { waitsForLease, waitsForModule } from './kept-elsewhere.ts';
import { inventoryBehind } from './run-kept.ts';
import { awaitsTopic, waitsForEvent, waitsForSignal } from './standing.ts';
import { observesStore } from './stores.ts';

/** A package that can ask can also put something of its own into a list, such as a step of a wizard. */
function addOwnTo(m: Machine, made: Unknown, args: Value[]): void {
  for (const list of atomsOf(joinAll(args), 'object').filter(({ tag }) => tag === 'Array'))
    addEntry(m, list, { value: unknown({ package: made.package, stage: 'settled' }), sure: false }, false);
}

/** A signal is assumed only to cut work short. With no other argument, the call also waits for what aborts it. */
function waitsForAbort(m: Machine, { node, args }: Call): Pending[] {
  const signals = args.flatMap((value) => atomsOf(value, 'object')).filter(isAbortSignal);
  if (signals.length === 0) return [];
  note(m, node, 'assumes', `${quote(node)} ends without its signal being aborted`);
  if (args.length > 1) return [];
  for (const { id, lasting } of signals) if (lasting === undefined) markStale([m.frame], id);
  return waitsForWrites(m, new Map(signals.map((signal) => [signal, new Set(['aborted'])])), allocate(m, node), node);
}

/** The package's own prompts, a signal from other code, or a function that the tracer lost. */
export function doubtsOf(m: Machine, made: Unknown, call: Call, isOfModule = false): Pending[] {
  const { node, args } = call;
  const name = made.package ?? '';
  m.frame.packages = (m.frame.packages ?? new Set<string>()).add(name);
  const inventory = inventoryBehind(m, made);
  if (
    mayPrompt(m, name, inventory.hasApi) ||
    signsIn(m, name, call, inventory.holdings) ||
    awaitsProgram(m, name, call)
  ) {
    addOwnTo(m, made, args);
    return waitFor(unresolved(m, node, 'ui-package', name));
  }
  const isWaitedFor = !isLetGo(node) || args.some((value) => canEndAWait(value));
  const events = isWaitedFor ? waitsForEvent(m, inventory, node) : [];
  const signals = isWaitedFor && events.length === 0 ? waitsForSignal(m, inventory.holdings, args, node) : events;
  const isSignalled =
    isWaitedFor &&
    signals.length === 0 &&
    (observesStore(m, inventory.holdings, args) ||
      awaitsRequest(name, call) ||
      (isOfModule && awaitsTopic(m, name, args, node)));
  const aborts = isWaitedFor ? waitsForAbort(m, call) : [];
  const lost = (isCallNode(node) ? node.arguments : undefined)?.find(
    (part, index) =>
      args[index]?.atoms.some(isLost) && (isProxy(part) || typesOf(m.world.sourceOf(node)).shape(part) === 'function'),
  );
  if (lost) return waitFor(unresolved(m, node, 'unknown-callee', quote(lost)));
  return [...aborts, ...(isSignalled ? waitFor(unsettled(m, node)) : signals)];
}

/** What other code can make a wait for the object last, beside what the object holds. */
export function waitsForOthers(m: Machine, subject: Unknown, node: ts.Node): Pending[] {
  if (m.run.phase !== 'call') return [];
  const inventory = inventoryOf(m, [subject]);
  return [
    ...waitsForModule(m, subject.package ?? '', inventory, node),
    ...waitsForLease(m, subject.package ?? '', inventory.holdings, node),
  ];
}
