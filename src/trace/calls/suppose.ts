import type { ts } from 'ts-morph';
import { quote } from '../../index/names.ts';
import { outlookOf } from '../async/outlook.ts';
import { makeCancellation, makeError, raise, throwValue } from '../machine/errors.ts';
import { changed, observe } from '../machine/heap.ts';
import type { Machine, Suppositions } from '../machine/machine.ts';
import { copyState } from '../machine/paths.ts';
import { note } from '../machine/steps.ts';
import type { Supposition } from '../request.ts';
import { pledge } from '../values/join.ts';
import { fromJson } from '../values/json.ts';
import { whereTruth } from '../values/logic.ts';
import { idOf, NEVER, text, unknown } from '../values/make.ts';
import type { Value } from '../values/value.ts';

/** Changes what a scenario takes for granted, and tells the memo. */
export function suppose<Key extends 'cancelled' | 'exitCode' | 'servedBy'>(
  m: Machine,
  key: Key,
  value: Suppositions[Key],
): void {
  if (m.supposed[key] === value) return;
  m.supposed[key] = value;
  changed(m, m.supposed.cell, key);
}

export const placeKey = (node: ts.Node): string => String(idOf(node));

const orUnknown = (value: Value): Value =>
  value.atoms.length > 0 ? value : unknown({ lost: true, fallible: true, truth: true, defined: true });

function supposedValue(m: Machine, node: ts.Node, supposition: Supposition, value: Value): Value {
  if (supposition.kind === 'value') return fromJson(m, node, supposition.value);
  return orUnknown(supposition.kind === 'truthy' ? whereTruth(value, true) : value);
}

function end(m: Machine, node: ts.Node, supposition: Supposition, result: Value): Value {
  const isPromise = result.atoms.some((atom) => atom.kind === 'promise' || (atom.kind === 'unknown' && atom.fallible));
  const outlook = isPromise ? outlookOf(m, result, node) : undefined;
  if (supposition.kind !== 'throws') {
    const value = supposedValue(m, node, supposition, outlook?.value ?? result);
    return outlook ? pledge({ ...outlook, value, error: NEVER }) : value;
  }
  const error =
    supposition.error === 'failure' ? makeError(m, node, 'Error', text('{the failure}')) : makeCancellation(m, node);
  if (outlook) return pledge({ ...outlook, value: NEVER, error: raise(m, error, node) });
  throwValue(m, error, node);
  return NEVER;
}

/** Runs a place that a scenario may assume something about. `site` is the code that reaches it. */
export function withSuppositions(m: Machine, node: ts.Node, site: ts.Node, run: () => Value): Value {
  const { frame, supposed } = m;
  frame.sites.push(node);
  frame.marks = new Set(frame.marks).add(node);
  observe(m, supposed.cell, placeKey(node));
  const all = supposed.active?.get(node);
  if (!all || !frame.state) return run();
  const { exitCode, servedBy } = supposed;
  const { thrown } = frame;
  const state = copyState(frame.state);
  for (const supposition of all) {
    if (supposition.kind === 'exits') suppose(m, 'exitCode', supposition.code);
    if (supposition.kind === 'served-by') suppose(m, 'servedBy', [...supposed.servedBy, supposition.implementation]);
  }
  let result = run();
  suppose(m, 'exitCode', exitCode);
  suppose(m, 'servedBy', servedBy);
  for (const supposition of all) {
    if (supposition.kind === 'cancelled' && !supposed.cancelled) {
      note(m, site, 'cancelled', quote(site));
      suppose(m, 'cancelled', true);
    }
    if (supposition.kind === 'cancelled' || supposition.kind === 'exits' || supposition.kind === 'served-by') continue;
    if (!frame.state && frame.out.at(-1)?.kind === 'exit') frame.out.pop();
    Object.assign(frame, { thrown, state: frame.state ?? state });
    result = end(m, site, supposition, result);
  }
  return result;
}
