import type { ts } from 'ts-morph';
import { append } from '../../index/cached.ts';
import { symbolAt } from '../../index/names.ts';
import { strongerWait, type Wait, weakerWait } from '../../model/flow.ts';
import { countWork } from '../machine/count-work.ts';
import { type Action, type Frame, rootOf } from '../machine/frame.ts';
import type { Machine } from '../machine/machine.ts';
import { act } from '../machine/steps.ts';
import { joinWaits } from '../values/join.ts';
import type { Pending } from '../values/value.ts';
import { replayed } from './replay.ts';
import { bundleOf, canHoldUp, standInFor } from './stand-in.ts';

const MAX_CHAIN = 6;

function mark(action: Action, { bounded, abandoned }: Pending): void {
  if (action.wait === 'none') return;
  const { callee } = action;
  if (callee?.demoted && callee.entry === action) {
    // It was opened up for some of its steps only. Now all of it is waited for.
    for (const [step, wait] of callee.demoted)
      step.wait = strongerWait(step.wait, bounded ? weakerWait(wait, 'bounded') : wait);
  }
  const wait: Wait = bounded ? 'bounded' : 'blocks';
  const isFirst = action.wait === 'detached';
  action.abandoned = abandoned && (isFirst || action.abandoned === true);
  action.wait = strongerWait(action.wait, wait);
}

/** The finished calls that lead from a running function to a step, outermost first, if nothing else shares them. */
function chainTo(action: Action): Frame[] | undefined {
  const chain: Frame[] = [];
  for (let frame = action.owner; !frame.running; frame = frame.parent) {
    const isOwn = frame.entry && !frame.entry.replaced && frame.users.length <= 1;
    if (!frame.parent || !isOwn || chain.unshift(frame) > MAX_CHAIN) return undefined;
  }
  return chain;
}

/** Lets a wait pass through a call that was not waited for, without making it wait for the rest of that call. */
function openUp(frame: Frame): void {
  const entry = frame.entry as Action;
  frame.staleFor = Math.min(frame.staleFor, frame.id);
  if (entry.wait === 'blocks') return;
  frame.demoted = new Map(frame.actions.map((action) => [action, action.wait]));
  for (const action of frame.actions) action.wait = weakerWait(action.wait, entry.wait);
  entry.wait = 'blocks';
}

/** Whether a step was made on every path but is waited for only on some. */
function isAwaitedConditionally(m: Machine, action: Action): boolean {
  if (action.wait !== 'detached' || action.callee?.demoted) return false;
  let isDeeper = false;
  let guard = m.guard;
  for (; guard && guard.id > action.id; guard = guard.parent)
    isDeeper ||= guard.kind === 'branch' || guard.kind === 'flag';
  return isDeeper && guard === action.guard;
}

const MAX_APART = 12;

/** Many steps that were started elsewhere are waited for as one, so that lists of waits do not grow with each await. */
export function bundled(m: Machine, waits: Pending[], node: ts.Node): Pending[] {
  if (waits.length <= MAX_APART || m.run.phase !== 'call') return waits;
  const isElsewhere = ({ on }: Pending): boolean => {
    const chain = chainTo(on);
    const holder = chain && (chain[0]?.parent ?? on.owner);
    return on.owner.phase === 'call' && holder !== m.frame && !isCaller(holder, m.frame);
  };
  const others = new Set(waits.filter(isElsewhere));
  if (others.size <= MAX_APART) return waits;
  const root = rootOf(m.frame);
  const groups = new Map<string, Pending[]>();
  for (const one of others)
    if (canHoldUp(one.on) || rootOf(one.on.owner) === root) append(groups, `${one.bounded} ${one.abandoned}`, one);
  const bundles = [...groups.values()].map((group) => ({
    ...(group[0] as Pending),
    on: bundleOf(
      group.map(({ on }) => on),
      m.frame,
      node,
    ),
  }));
  return [...waits.filter((one) => !others.has(one)), ...bundles];
}

function waitForOne(m: Machine, pending: Pending, all: Pending[]): void {
  const { frame } = m;
  const { on: action } = pending;
  const isCovered =
    action.wait === 'blocks' &&
    all.some(({ on, bounded }) => on.callee === action.owner && !bounded && on.owner === frame);
  if (isCovered) return;
  const chain = chainTo(action);
  const holder = chain && (chain[0]?.parent ?? action.owner);
  if (!chain || (holder !== frame && !isCaller(holder, frame))) {
    if (frame.phase !== 'call') {
      frame.inherited = joinWaits(frame.inherited, [pending]);
      return;
    }
    // It was started elsewhere, perhaps by an earlier call, and so it stands here once more.
    if (rootOf(action.owner) !== rootOf(frame) && !canHoldUp(action)) return;
    const isNear =
      symbolAt(action.node) === symbolAt(frame.node) && action.node.getSourceFile() === frame.node.getSourceFile();
    const again = isNear
      ? act(m, action.node, { ...action, wait: action.wait === 'none' ? 'none' : 'detached' })
      : act(m, frame.waitingAt ?? frame.node, { callee: standInFor(action) });
    mark(again, pending);
  } else if (holder !== frame) frame.inherited = joinWaits(frame.inherited, [pending]);
  else if (action.replaced) {
    for (const twin of action.owner.actions) if (twin.node === action.node && !twin.replaced) mark(twin, pending);
  } else if (chain.length === 0 && isAwaitedConditionally(m, action)) {
    mark(act(m, action.node, action), pending);
    action.moved = true;
  } else {
    chain.forEach(openUp);
    mark(action, pending);
    action.moved = false;
  }
}

function isCaller(candidate: Frame | undefined, frame: Frame): boolean {
  for (let caller = frame.parent; caller; caller = caller.parent) if (caller === candidate) return true;
  return false;
}

/** Records that whoever waits for the current function waits for these steps. */
export function waitForAll(m: Machine, given: Pending[]): void {
  const isOld = m.run.phase === 'call' && given.some(({ on }) => on.owner.phase !== 'call');
  const waits = isOld ? given.flatMap((pending) => replayed(m, pending.on).map((on) => ({ ...pending, on }))) : given;
  countWork(m, waits.length);
  const isOwn = ({ on }: Pending): boolean => on.owner === m.frame;
  for (const pending of waits) if (isOwn(pending)) waitForOne(m, pending, waits);
  for (const pending of waits) if (!isOwn(pending)) waitForOne(m, pending, waits);
}
