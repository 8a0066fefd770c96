import { ts } from 'ts-morph';
import { quote } from '../../index/names.ts';
import { isCallNode } from '../../index/syntax.ts';
import { typesOf } from '../../index/types.ts';
import { settlementOf } from '../async/settlement.ts';
import { makeCancellation, makeError, raise, throwValue } from '../machine/errors.ts';
import type { Frame } from '../machine/frame.ts';
import type { Machine } from '../machine/machine.ts';
import { copyState } from '../machine/paths.ts';
import { restOn } from '../machine/recall.ts';
import { FOR_GOOD, markStale } from '../machine/stale.ts';
import { emit, note } from '../machine/steps.ts';
import type { Waypoint } from '../machine/waypoint.ts';
import type { Supposition } from '../request.ts';
import { makePromise } from '../values/join.ts';
import { fromJson } from '../values/json.ts';
import { equal, truthOf, whereTruth } from '../values/logic.ts';
import { constant, NEVER, text, unknown } from '../values/make.ts';
import type { Primitive, Value } from '../values/value.ts';
import { canFail } from './can-fail.ts';

type Ending = Extract<Supposition, { kind: 'value' | 'truthy' | 'falsy' | 'succeeds' | 'throws' }>;

const isEnding = (supposition: Supposition): supposition is Ending =>
  ['value', 'truthy', 'falsy', 'succeeds', 'throws'].includes(supposition.kind);

/** The part of a value that fits, or undefined if none does. */
function fitting(m: Machine, node: ts.Node, supposition: Ending, value: Value): Value | undefined {
  if (supposition.kind === 'truthy' || supposition.kind === 'falsy') {
    const part = whereTruth(value, supposition.kind === 'truthy');
    return part.atoms.length > 0 ? part : undefined;
  }
  if (supposition.kind !== 'value') return value;
  const json = supposition.value;
  if (truthOf(value) === !json) return undefined;
  // A read is held to its truth alone: a value that equals nothing is how a profile rules a comparison out.
  const isExact = json && typeof json !== 'object' && (isCallNode(node) || ts.isFunctionLike(node));
  return isExact && equal(value, constant(json as Primitive)) === false ? undefined : fromJson(m, node, json);
}

/** Nothing awaits a read, nor a call whose type is no promise. What only may be a promise must not become one there. */
function givesPromise(m: Machine, node: ts.Node, site: ts.Node, { atoms }: Value): boolean {
  if (!isCallNode(node) && !ts.isFunctionLike(node))
    return atoms.length > 0 && atoms.every(({ kind }) => kind === 'promise');
  if (atoms.some(({ kind }) => kind === 'promise')) return true;
  const mayBeOne = atoms.some((atom) => atom.kind === 'unknown' && atom.fallible);
  return mayBeOne && (!isCallNode(site) || typesOf(m.world.sourceOf(site)).shape(site) !== 'other');
}

/** What a place gives under a supposition, or undefined where the code cannot end that way. */
function end(m: Machine, { node, supposes }: Waypoint, site: ts.Node, result: Value, ran: Frame[]): Value | undefined {
  if (!isEnding(supposes)) return result;
  const settlement = givesPromise(m, node, site, result) ? settlementOf(m, result, site) : undefined;
  if (supposes.kind === 'throws') {
    if (ran.length > 0 && !ran.some((frame) => canFail(frame))) return undefined;
    const error =
      supposes.error === 'failure' ? makeError(m, site, 'Error', text('{the failure}')) : makeCancellation(m, site);
    return settlement ? makePromise({ ...settlement, value: NEVER, error: raise(m, error, site) }) : error;
  }
  const given = settlement?.value ?? result;
  if (!m.frame.state || (given.atoms.length === 0 && settlement?.error.atoms.length)) return undefined;
  const value = fitting(m, node, supposes, given.atoms.length > 0 ? given : unknown({ lost: true, fallible: true }));
  return value && settlement ? makePromise({ ...settlement, value, error: NEVER }) : value;
}

/** Runs a place that a scenario may assume something about. `site` is the code that reaches it. */
export function withSuppositions(m: Machine, node: ts.Node, site: ts.Node, run: () => Value): Value {
  const { frame, supposed } = m;
  frame.sites.push(node);
  if (m.summaries.assumed.has(node)) restOn(frame, [node]);
  const all = supposed.active?.get(node);
  if (!all || !frame.state) return run();
  const { exitCode, servedBy } = supposed;
  const { thrown, catching, marks } = frame;
  const [atThrow, state, earlierActions] = [catching?.state, copyState(frame.state), frame.actions.length];
  const waypoints = all.map((supposes): Waypoint => ({ kind: 'branch', arms: [], node, supposes, fits: true }));
  for (const waypoint of waypoints) emit(m, waypoint);
  for (const supposition of all) {
    if (supposition.kind === 'exits') supposed.exitCode = supposition.code;
    if (supposition.kind === 'served-by')
      supposed.servedBy = [...(supposed.servedBy ?? []), supposition.implementation];
  }
  frame.marks = [];
  let result = run();
  const startsProcess = frame.marks.includes('exitCode');
  restOn(frame, marks);
  Object.assign(supposed, { exitCode, servedBy });
  const ran = frame.actions.slice(earlierActions).flatMap((action) => (action.node === site && action.callee) || []);
  for (const waypoint of waypoints) {
    const { supposes } = waypoint;
    if (supposes.kind === 'cancelled') cancel(m, site);
    const ended = end(m, waypoint, site, result, ran);
    waypoint.fits = ended !== undefined && (supposes.kind !== 'exits' || supposes.code === 0 || startsProcess);
    if (!ended || !isEnding(supposes)) continue;
    if (!frame.state && frame.out.at(-1)?.kind === 'exit') frame.out.pop();
    Object.assign(frame, { thrown, state: frame.state ?? state });
    if (catching && !atThrow) catching.state = undefined;
    const throwsAtOnce = supposes.kind === 'throws' && ended.atoms.every(({ kind }) => kind !== 'promise');
    if (throwsAtOnce) throwValue(m, ended, site);
    result = throwsAtOnce ? NEVER : ended;
  }
  return result;
}

function cancel(m: Machine, site: ts.Node): void {
  if (m.supposed.cancelled) return;
  note(m, site, 'cancelled', quote(site));
  m.supposed.cancelled = true;
  // The memo would skip this change.
  markStale([m.frame], FOR_GOOD);
}
