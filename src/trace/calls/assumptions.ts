import type { ts } from 'ts-morph';
import { quote } from '../../index/names.ts';
import { settlementOf } from '../async/settlement.ts';
import { makeCancellation, makeError, raise, throwValue } from '../machine/errors.ts';
import { FOR_GOOD, markStale } from '../machine/heap.ts';
import type { Machine } from '../machine/machine.ts';
import { copyState } from '../machine/paths.ts';
import { restOn } from '../machine/recall.ts';
import { note } from '../machine/steps.ts';
import type { Supposition } from '../request.ts';
import { makePromise } from '../values/join.ts';
import { fromJson } from '../values/json.ts';
import { whereTruth } from '../values/logic.ts';
import { NEVER, text, unknown } from '../values/make.ts';
import type { Value } from '../values/value.ts';

const orUnknown = (value: Value): Value =>
  value.atoms.length > 0 ? value : unknown({ lost: true, fallible: true, truth: true, defined: true });

function supposedValue(m: Machine, node: ts.Node, supposition: Supposition, value: Value): Value {
  if (supposition.kind === 'value') return fromJson(m, node, supposition.value);
  return orUnknown(supposition.kind === 'truthy' ? whereTruth(value, true) : value);
}

function end(m: Machine, node: ts.Node, supposition: Supposition, result: Value): Value {
  const isPromise = result.atoms.some((atom) => atom.kind === 'promise' || (atom.kind === 'unknown' && atom.fallible));
  const settlement = isPromise ? settlementOf(m, result, node) : undefined;
  if (supposition.kind !== 'throws') {
    const value = supposedValue(m, node, supposition, settlement?.value ?? result);
    return settlement ? makePromise({ ...settlement, value, error: NEVER }) : value;
  }
  const error =
    supposition.error === 'failure' ? makeError(m, node, 'Error', text('{the failure}')) : makeCancellation(m, node);
  if (settlement) return makePromise({ ...settlement, value: NEVER, error: raise(m, error, node) });
  throwValue(m, error, node);
  return NEVER;
}

/** Runs a place that a scenario may assume something about. `site` is the code that reaches it. */
export function withSuppositions(m: Machine, node: ts.Node, site: ts.Node, run: () => Value): Value {
  const { frame, supposed } = m;
  frame.sites.push(node);
  if (m.summaries.assumed.has(node)) restOn(frame, [node]);
  const all = supposed.active?.get(node);
  if (!all || !frame.state) return run();
  const { exitCode, servedBy } = supposed;
  const { thrown, catching } = frame;
  const atThrow = catching?.state;
  const state = copyState(frame.state);
  for (const supposition of all) {
    if (supposition.kind === 'exits') supposed.exitCode = supposition.code;
    if (supposition.kind === 'served-by')
      supposed.servedBy = [...(supposed.servedBy ?? []), supposition.implementation];
  }
  let result = run();
  Object.assign(supposed, { exitCode, servedBy });
  for (const supposition of all) {
    if (supposition.kind === 'cancelled' && !supposed.cancelled) {
      note(m, site, 'cancelled', quote(site));
      supposed.cancelled = true;
      // The memo would skip this change.
      markStale([frame], FOR_GOOD);
    }
    if (supposition.kind === 'cancelled' || supposition.kind === 'exits' || supposition.kind === 'served-by') continue;
    if (!frame.state && frame.out.at(-1)?.kind === 'exit') frame.out.pop();
    Object.assign(frame, { thrown, state: frame.state ?? state });
    if (catching && !atThrow) catching.state = undefined;
    result = end(m, site, supposition, result);
  }
  return result;
}
