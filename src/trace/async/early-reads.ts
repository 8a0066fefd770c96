// Code that goes on after a wait is traced at once, before the code that started it has gone on. Where that code then
// changes what was read, the reader is traced again, and whoever waits for it waits for the second run too.

import { cached } from '../../index/cached.ts';
import { quote } from '../../index/names.ts';
import { type Action, Frame } from '../machine/frame.ts';
import type { Machine, Run } from '../machine/machine.ts';
import { markStale } from '../machine/stale.ts';
import { act, collect, waitFor } from '../machine/steps.ts';
import { addsCode } from '../values/behaviour.ts';
import { join, outcomeOf } from '../values/join.ts';
import { atomsOf, DATA, NEVER, only, tick } from '../values/make.ts';
import { ofValue, someAtom } from '../values/signature.ts';
import type { Obj, Pending, Settlement, Value } from '../values/value.ts';
import { awaitedSince } from './await-history.ts';

const MAX_RERUNS = 8;

/** By object and field, the calls that went on by themselves and then read it. */
const readers = new WeakMap<Obj, Map<string, Set<Frame>>>();
/** The readers that are out of date, each with the age of what has changed. */
const overtaken = new WeakMap<Run, Map<Frame, number>>();
/** For each reader, the call that its promise carries: itself, unless it gave no promise. */
const carriers = new WeakMap<Frame, Frame>();
/** For each carrier, the readers that have gone on with its result: by awaiting it somewhere, or else by being given it. */
const followers = new WeakMap<Frame, { reader: Frame; awaiter?: Frame }[]>();
const reruns = cached((_: Frame) => ({ count: 0 }));
/** What the later runs of a reader have given, if it is not what the first did, by the calls that lead to it. */
const laterResults = cached((_: Run) => new Map<Frame, Value>());
/** What the rerun of a reaction is given, beside its first argument. */
const laterArguments = new WeakMap<Frame, Value>();
/** The reader that is being traced again. Promises carry its first run, so that is the one to note. */
let repeated: Frame | undefined;

function carry(reader: Frame, carrier: Frame): void {
  carriers.set(reader, carrier);
  if (!followers.has(carrier)) followers.set(carrier, []);
}

/** The call that the current code goes on in by itself. From here on it counts as a reader. */
function currentReader(m: Machine): Frame | undefined {
  if (m.run.phase !== 'call' || m.effort.isJoined || m.frame.id < m.suspendedAt) return undefined;
  let reader = m.frame;
  while (reader.parent && reader.parent.id >= m.suspendedAt) reader = reader.parent;
  if (!reader.closure) return undefined;
  // Without a step, its promise would carry nothing.
  reader.notable = true;
  if (!carriers.has(reader)) carry(reader, reader);
  return reader;
}

/** Notes a read, by code that runs apart, of an object that the call has made. */
export function noteEarlyRead(m: Machine, object: Obj, name: string): void {
  const reader = currentReader(m);
  if (!reader) return;
  const fields = readers.get(object) ?? new Map<string, Set<Frame>>();
  readers.set(object, fields.set(name, (fields.get(name) ?? new Set<Frame>()).add(repeated ?? reader)));
}

const carriersAmong = (waits: Pending[]): Frame[] =>
  waits.flatMap(({ on: { callee } }) => (callee && followers.has(callee) ? callee : []));

/** Notes that code which runs apart has awaited a result that a second run may change. */
export function noteEarlyAwait(m: Machine, waits: Pending[]): void {
  for (const carrier of carriersAmong(waits).filter(({ id }) => id < m.suspendedAt)) {
    const reader = currentReader(m);
    if (!reader) return;
    followers.get(carrier)?.push({ reader: repeated ?? reader, awaiter: m.frame });
  }
}

/** The same for the reactions to such a result. */
export function noteEarlyReactions(reactions: Frame[], waits: Pending[]): void {
  for (const carrier of repeated ? [] : carriersAmong(waits)) {
    for (const reaction of reactions.filter(({ closure, args }) => closure && args.length > 0)) {
      followers.get(carrier)?.push({ reader: reaction });
      if (!carriers.has(reaction)) carry(reaction, reaction);
    }
  }
}

export const forgetEarlyReads = (object: Obj): boolean => readers.delete(object);

/** Notes a change by the code that made the object. It comes first unless that code has waited for some step since. */
export function noteOvertaking(m: Machine, object: Obj, name: string): void {
  const frames = object.id > m.suspendedAt ? readers.get(object)?.get(name) : undefined;
  for (const reader of frames ?? []) {
    if (reader.running) continue;
    frames?.delete(reader);
    if (awaitedSince(m, reader.id).some(({ waits }) => waits.length > 0)) continue;
    overtaken.set(m.run, (overtaken.get(m.run) ?? new Map<Frame, number>()).set(reader, object.id));
  }
}

/** A reaction that gave no promise may give one in its second run. These empty steps keep the place for that. */
export function placesForReruns(m: Machine, reactions: Frame[]): Pending[] {
  return reactions.flatMap((reader) => {
    if (carriers.get(reader) !== reader || reader.result.atoms.some(({ kind }) => kind === 'promise')) return [];
    const callee = new Frame(reader.node, m.frame);
    callee.finish();
    callee.users.push(m.frame);
    callee.entry = act(m, reader.calledAt ?? reader.node, { callee });
    carry(reader, callee);
    return waitFor(callee.entry);
  });
}

/** Makes a finished call wait for one more step. What was concluded about its callers no longer holds. */
function extend(reader: Frame, step: Action): void {
  const added: Action = { ...step, owner: reader, wait: 'blocks', guard: reader.entry?.guard };
  reader.steps.unshift(added);
  reader.actions.push(added);
  const users = new Set([reader]);
  for (const frame of users) {
    frame.staleFor = Math.min(frame.staleFor, frame.id);
    frame.matters = true;
    frame.isResolved = undefined;
    if (step.callee?.isSilent === false) frame.isSilent = false;
    for (const user of frame.users) users.add(user);
  }
}

/** Whoever has used the first result, as a caller that returns it has, can end differently too. */
function noteResult(m: Machine, reader: Frame, result: Value): void {
  const outcome = outcomeOf(result);
  const first = outcomeOf(reader.result);
  if (ofValue(outcome, reader.id) === ofValue(first, reader.id)) return;
  const carrier = carriers.get(reader) ?? reader;
  // Code that went on with an unknown value has taken both sides of its tests already.
  if (!someAtom(first, ({ kind }) => kind === 'unknown') || addsCode(first, outcome)) {
    for (const { reader: follower, awaiter } of followers.get(carrier) ?? []) {
      if (awaiter) markStale([awaiter], carrier.id);
      else laterArguments.set(follower, join(DATA, outcome));
      // No function is too new to run it.
      overtaken.get(m.run)?.set(follower, Infinity);
    }
  }
  const users = new Set([carrier]);
  const results = laterResults(m.run);
  for (const frame of users) {
    results.set(frame, join(results.get(frame) ?? DATA, outcome));
    for (const user of frame.users) users.add(user);
  }
}

/** What a wait gives, with the results of the later runs of what it waits for, or anything that is made of these. */
export function withLaterResults(m: Machine, { value, waits }: Settlement): Value {
  const results = laterResults(m.run);
  if (results.size === 0 || value.atoms.length === 0) return value;
  return waits.reduce((all, { on }) => join(all, (on.callee && results.get(on.callee)) ?? NEVER), value);
}

function runAgain(m: Machine, reader: Frame): void {
  const { closure, self, calledAt: node = reader.node } = reader;
  const args = reader.args.map((value, index) => join(value, (index === 0 && laterArguments.get(reader)) || NEVER));
  const { frame, guard, suspendedAt } = m;
  const { state, thrown, catching, exits, actions } = frame;
  const [before, count] = [actions.length, ++reruns(reader).count];
  if (!closure || count > MAX_RERUNS + 1) return;
  Object.assign(frame, { state: { variables: new Map(), facts: new Map(), history: [] }, catching: undefined });
  repeated = reader;
  m.suspendedAt = tick();
  try {
    collect(m, () => {
      if (count <= MAX_RERUNS) noteResult(m, reader, m.call(only(closure), { node, self, args }));
      else act(m, node, { unresolved: { reason: 'unsettled-promise', subject: quote(node) } });
    });
  } finally {
    repeated = undefined;
  }
  Object.assign(frame, { state, thrown, catching, exits });
  Object.assign(m, { guard, suspendedAt });
  for (const step of actions.splice(before))
    if (!step.callee || step.callee.matters || step.callee.isOpenEnded) extend(carriers.get(reader) ?? reader, step);
}

/** A rerun is put off, so that it sees many changes, until the object's function waits or a helper awaits the reader. */
export function rerunOvertaken(m: Machine, awaited = NEVER): void {
  const pending = repeated ? undefined : overtaken.get(m.run);
  for (const [reader, age] of pending ?? []) {
    const leadsThere = ({ on }: Pending): boolean => age < on.id && on.id < m.frame.id;
    if (m.frame.id > age && !atomsOf(awaited, 'promise').some(({ waits }) => waits.some(leadsThere))) continue;
    pending?.delete(reader);
    runAgain(m, reader);
  }
}
