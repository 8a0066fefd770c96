// Most of the code under a tool is machinery that cannot prompt in any state: discovery, settings, logging. Each
// function is therefore traced once for any arguments, with no setting fixed. If that shows it to be quiet, and it
// is large, that one run stands for all its calls in all states. Only the rest is traced call by call.

import { ts } from 'ts-morph';
import { changesArguments } from '../../index/aliases.ts';
import { cached } from '../../index/cached.ts';
import { isPlainData, mentionsFunction } from '../../index/declared-types.ts';
import { isModuleLevel } from '../../index/scopes.ts';
import { forgetEarlyReads } from '../async/early-reads.ts';
import { resultUse } from '../export/forwards.ts';
import { anyNumberOf, collection, concatenated, elementOf, exactly } from '../machine/collections.ts';
import type { Frame } from '../machine/frame.ts';
import { letEscape } from '../machine/heap.ts';
import { isolated } from '../machine/isolate.ts';
import { BUDGET, MAX_CALL_HEIGHT } from '../machine/limits.ts';
import type { Call, Machine, Summaries } from '../machine/machine.ts';
import { restOn } from '../machine/recall.ts';
import { holdsToken } from '../machine/token.ts';
import { lineageOf } from '../objects/class-members.ts';
import { readModuleLevel } from '../objects/modules.ts';
import { closureOf } from '../objects/variables.ts';
import { holdsAnything, newHolding } from '../packages/holding.ts';
import { behaviourOf } from '../values/behaviour.ts';
import { join, makePromise, mapAtoms } from '../values/join.ts';
import { atomsOf, DATA, filter, LOST, NEVER, only, UNDEFINED, unknown, unknownAtom } from '../values/make.ts';
import { someAtom } from '../values/signature.ts';
import type { Atom, Closure, Obj, Value } from '../values/value.ts';
import { hasWording } from './costs.ts';
import { deliver } from './deliver.ts';
import { hasOwnRecord, holdsStep } from './generalize.ts';
import { enter } from './memo.ts';
import { isQuiet } from './quiet.ts';
import { link } from './recursion.ts';
import { ownParameters } from './run-function.ts';

/** Weights, in nodes of syntax. Exact results of small functions decide branches, so those are always traced. */
const LARGE = 1300;
const LARGE_IF_UNUSED = 65;
const LARGE_WITHIN_A_SUMMARY = 160;

const takesFunction = (type: ts.TypeNode | undefined): boolean =>
  type !== undefined && !ts.isTypeLiteralNode(type) && mentionsFunction(type);
const anyArguments = cached((node: ts.FunctionLikeDeclaration): Value[] =>
  ownParameters(node)
    .filter(({ dotDotDotToken }) => !dotDotDotToken)
    .map(({ type }) => (takesFunction(type) ? UNDEFINED : type && isPlainData(type) ? DATA : LOST)),
);

/** A function, a promise or a picker is followed only by its value. */
function needsItsValue(atom: Atom): boolean {
  if (atom.kind === 'object')
    return Boolean(atom.live || atom.definition || atom.actions || atom.tag === 'EventEmitter');
  return holdsAnything(atom) || ['function', 'native', 'promise', 'input'].includes(atom.kind);
}

/** Whether unknown arguments cover these. */
const isCovered = (args: Value[]): boolean =>
  !args.some((value) => someAtom(value, needsItsValue)) && !holdsToken(args);

function hasGainedCode({ hasGained, fields }: Obj): boolean {
  for (const { atoms } of fields.values())
    if (
      atoms.some((atom) => atom.kind === 'object' && atom.hasGained && !atom.instanceOf && atom.tag !== 'EventEmitter')
    )
      return true;
  return hasGained === true;
}

/** The class of the receiver; undefined for a plain function; false where a summary cannot stand for the receiver. */
function receiverClass({ node, captured }: Closure, { self }: Call): ts.ClassLikeDeclaration | undefined | false {
  if (captured.size > 0 || ts.isConstructorDeclaration(node) || ts.isAccessor(node)) return false;
  if (self === UNDEFINED) return ts.isFunctionDeclaration(node) || ts.isClassLike(node.parent) ? undefined : false;
  const [receiver, other] = self.atoms;
  if (other || receiver?.kind !== 'object' || !ts.isClassLike(node.parent) || (receiver.lasting ?? 0) <= 0)
    return false;
  if (hasGainedCode(receiver)) return false;
  const type = (receiver.instanceOf ?? receiver).definition?.node;
  return type && ts.isClassDeclaration(type) && isModuleLevel(type) ? type : false;
}

function traceForAnyCall(
  m: Machine,
  { node }: Closure,
  type: ts.ClassLikeDeclaration | undefined,
  onClass: boolean,
  keep: (frame: Frame) => void,
): void {
  const self = !type ? UNDEFINED : onClass ? readModuleLevel(m, type) : m.instancesOf(type);
  const [first] = atomsOf(self, 'object');
  if (type && !first) return;
  const home = lineageOf(first?.instanceOf ?? first).find(({ site }) => site === node.parent);
  const [closure] = atomsOf(closureOf(node, new Map(), home), 'function');
  isolated(m, node, 'call', BUDGET.summary, () =>
    enter(m, closure as Closure, { node, self, args: anyArguments(node), more: LOST }, '', false, keep),
  );
}

function summaryOf(
  m: Machine,
  closure: Closure,
  type: ts.ClassLikeDeclaration | undefined,
  onClass: boolean,
): Frame | undefined {
  const { frames, neutral } = m.summaries;
  const byClass = frames.get(closure.node) ?? new Map<ts.Node | undefined, Frame | undefined>();
  if (byClass.has(type)) return byClass.get(type);
  frames.set(closure.node, byClass.set(type, undefined));
  const machine = neutral();
  if (machine.steps > BUDGET.summaries) return undefined;
  const { nesting } = machine;
  machine.nesting = m.nesting;
  traceForAnyCall(machine, closure, type, onClass, (frame) => {
    frame.isSummary = true;
    byClass.set(type, frame);
  });
  machine.nesting = nesting;
  return byClass.get(type);
}

const isMoreThanData = (atom: Atom): boolean =>
  needsItsValue(atom) || (atom.kind === 'object' && (atom.lasting !== undefined || atom.instanceOf !== undefined));

/** A value of the neutral machine, with each of its objects replaced by an unknown one. */
function carriedOver(m: Machine, value: Value, node: ts.Node): Value {
  const carry = (atom: Atom): Value => {
    if (atom.kind === 'promise') {
      const isOpen = atom.sources.length > 0;
      return makePromise({
        value: join(carriedOver(m, atom.value, node), isOpen ? LOST : NEVER),
        error: carriedErrors(m, atom.error, atom.value, node),
        pace: isOpen ? 'work' : atom.pace,
        timed: atom.timed,
      });
    }
    if (atom.kind === 'unknown')
      return atom.wraps || holdsAnything(atom)
        ? LOST
        : only(atom.holding ? unknownAtom({ ...atom, holding: newHolding(m, node) }) : atom);
    if (atom.kind === 'constant' || atom.kind === 'text' || atom.kind === 'range' || atom.kind === 'api')
      return only(atom);
    if (atom.kind === 'object' && (atom.tag === 'Error' || atom.tag?.startsWith('LanguageModel'))) {
      m.summaries.lent.add(atom);
      return only(atom);
    }
    if (atom.kind === 'object' && atom.tag === 'Array' && atom.contents && atom.lasting === undefined) {
      const any = mapAtoms(elementOf(atom.contents), (part) =>
        part.kind === 'object' && part.tag === 'Array' ? LOST : carry(part),
      );
      return collection(
        m,
        node,
        concatenated([exactly(atom.contents.entries.some(({ sure }) => sure) ? [any] : []), anyNumberOf(any)]),
      );
    }
    return unknown({
      lost: behaviourOf(atom) !== 'object' || holdsUnknown(atom) || someAtom(only(atom), isMoreThanData),
      truth: true,
      defined: true,
    });
  };
  return mapAtoms({ atoms: value.atoms }, carry);
}

/** An object knows the frames that have read it, and so would keep their whole machine in memory. */
export function takeBackLent({ lent }: Summaries): void {
  for (const object of lent) {
    object.readers = undefined;
    forgetEarlyReads(object);
  }
  lent.clear();
}

const holdsUnknown = (atom: Atom): boolean =>
  someAtom(only(atom), (part) => part.kind === 'unknown' && (part.lost === true || part.package !== undefined));

/** In a scenario, the machinery succeeds. */
const carriedErrors = (m: Machine, error: Value, value: Value, node: ts.Node): Value =>
  m.supposed.active && value.atoms.length > 0 ? NEVER : carriedOver(m, error, node);

/** Whether this call needs more than the summary says: its command line, a process to wait for, or what a scenario assumes inside it. */
function needsOwnRun(m: Machine, summary: Frame, { args }: Call): boolean {
  const { active, exitCode, servedBy } = m.supposed;
  restOn(m.frame, summary.marks);
  if (summary.marks.some((mark) => typeof mark !== 'string' && active?.has(mark))) return true;
  return (
    summary.startsProcess &&
    (hasWording(args) ||
      holdsStep(summary.result) ||
      exitCode !== undefined ||
      (servedBy !== undefined && summary.marks.includes('servedBy')))
  );
}

/** Answers a call from the function's summary, where that can stand for it. */
export function callSummary(m: Machine, closure: Closure, call: Call): Value | undefined {
  const type = receiverClass(closure, call);
  if (type === false || !m.frame.parent || m.idleAmong || !isCovered(call.args)) return undefined;
  if (
    ownParameters(closure.node).some(
      (parameter, index) => takesFunction(parameter.type) && (call.args[index] ?? call.more ?? UNDEFINED) !== UNDEFINED,
    )
  )
    return undefined;
  const summary = summaryOf(m, closure, type, atomsOf(call.self, 'object')[0]?.definition !== undefined);
  if (!summary) return undefined;
  const { isNeutral } = m;
  if (summary.running) return link(m, summary, call);
  if (summary.height + m.frame.depth >= MAX_CALL_HEIGHT) return undefined;
  const isUnused =
    resultUse(call.node) === 'dropped' &&
    filter(summary.thrown, ({ kind }) => kind === 'object').atoms.length === 0 &&
    !summary.writesToUnknown &&
    !summary.result.atoms.some(({ kind }) => kind === 'promise') &&
    summary.staleFor === Infinity;
  if (summary.weight < (isUnused ? LARGE_IF_UNUSED : isNeutral ? LARGE_WITHIN_A_SUMMARY : LARGE)) return undefined;
  // What is unknown only for want of arguments need not be unknown to this caller.
  if (isNeutral && summary.callsUnknown && !call.args.some((value) => value.atoms.some(holdsUnknown))) return undefined;
  if (!isNeutral && (!isQuiet(summary) || needsOwnRun(m, summary, call))) return undefined;
  // What it writes to a record of the caller's can decide a branch there.
  if (!isNeutral && call.args.some(hasOwnRecord) && changesArguments(m.world.sourceOf(closure.node), closure.node))
    return undefined;
  if (summary.writesToUnknown) for (const value of call.args) letEscape(value);
  if (isNeutral) return deliver(m, summary, call);
  const outcome = {
    result: carriedOver(m, summary.result, call.node),
    thrown: carriedErrors(m, summary.thrown, summary.result, call.node),
  };
  return deliver(m, summary, call, undefined, outcome);
}
