// Only a promise that is waited for can hold a call up. So code that gives none, and work that nobody waits for, get a
// room of steps each. The calls that do not fit are skimmed. The set-up is traced to learn what it builds and registers,
// so all of it is in a room, which each such find fills up again.
import { ts } from 'ts-morph';
import { mentionsPromise } from '../../index/declared-types.ts';
import {
  contains,
  enclosingFunction,
  type FunctionNode,
  hasModifier,
  isCallNode,
  isLetGo,
  returnedBy,
  sizeOf,
  userOf,
} from '../../index/syntax.ts';
import { type Types, typesOf } from '../../index/types.ts';
import { touchesKeeper } from '../async/touches.ts';
import type { Frame, Room } from '../machine/frame.ts';
import { isJoined, scaled } from '../machine/limits.ts';
import type { Call, Machine } from '../machine/machine.ts';
import { canEndAWait } from '../values/behaviour.ts';
import { only } from '../values/make.ts';
import type { Closure } from '../values/value.ts';

const STEPS = { synchronous: 2000, detached: 6000, withCallees: 20_000, setup: 5000, firstUse: 1200 };
/** A callee gets this much of what is left, so that one large call does not crowd out those after it. */
const SHARE = 0.7;
/** A function of fewer nodes may overdraw a room by so many steps, as getters and tests decide branches. */
const SMALL = 32;
const OVERDRAFT = 400;

/** Steps, without those of calls that have a room of their own or need none. */
export const clock = (m: Machine): number => m.steps - m.stepsApart;

const isOutOfRoom = (m: Machine, overdraft = 0): boolean =>
  m.frame.room !== undefined && clock(m) > m.frame.room.end + overdraft;

const overdraftOf = (callee: ts.Node): number => (sizeOf(callee) < SMALL ? OVERDRAFT : 0);

const shareOf = (room: Room, now: number): Room => ({
  ...room,
  end: Math.min(room.end, now + (room.end - now) * SHARE),
});

function freshSetupRoom(m: Machine): Room {
  const steps = m.run.phase === 'background' && !m.run.followsTypes ? STEPS.firstUse : STEPS.setup;
  return { end: clock(m) + steps, isDetached: false };
}

export const roomInSetup = (m: Machine): Room => shareOf(m.frame.room ?? freshSetupRoom(m), clock(m));

export const isSetupOutOfRoom = (m: Machine, callee?: ts.Node): boolean =>
  m.run.phase !== 'call' && isOutOfRoom(m, callee && overdraftOf(callee));

/** The set-up has built or registered something new. */
export function noteProgress(m: Machine): void {
  if (m.run.phase === 'call') return;
  m.world.progress++;
  const room = freshSetupRoom(m);
  for (let frame: Frame | undefined = m.frame; frame; frame = frame.parent) frame.room = room;
}

/** Whether the current function has run so long that its loops have to end. */
export function isLaboured(m: Machine): boolean {
  const { started } = m.frame;
  if (!started) return false;
  const isLong = clock(m) - started.clock > scaled(m, STEPS.detached);
  return isLong || isOutOfRoom(m) || m.steps - started.steps > scaled(m, STEPS.withCallees);
}

export const declaresPromise = (node: FunctionNode): boolean =>
  hasModifier(node, ts.SyntaxKind.AsyncKeyword) || (node.type !== undefined && mentionsPromise(node.type));

/** Asks the checker about what a call gives. That is slow, so it is done only once a room is used up. */
function gives(m: Machine, { node }: Closure, call: Call, test: (types: Types, result: ts.Node) => boolean): boolean {
  const used = isCallNode(call.node) && !isLetGo(call.node) ? [call.node] : [];
  return [...(node.type ? [] : returnedBy(node)), ...used].some((one) => test(typesOf(m.world.sourceOf(one)), one));
}

export const mayGivePromise = (m: Machine, closure: Closure, call: Call): boolean =>
  declaresPromise(closure.node) ||
  gives(m, closure, call, (types, result) => ['promise', 'untyped'].includes(types.shape(result)));

/** Whether the code drops a call's result, perhaps after it has added a handler of failures. */
function isDropped(node: ts.Node): boolean {
  const user = userOf(node);
  if (!ts.isPropertyAccessExpression(user) || !isCallNode(user.parent)) return isLetGo(node);
  return user.name.text !== 'then' && user.name.text !== 'finally' && isDropped(user.parent);
}

export const canSettle = (closure: Closure, { self, args }: Call): boolean =>
  [only(closure), self, ...args].some((value) => canEndAWait(value));

/** It is an event's listener, or the current function drops its result. */
export function isLeft(m: Machine, closure: Closure, { node, trigger }: Call): boolean {
  const isOwnCall = ts.isCallExpression(node) && enclosingFunction(node) === m.frame.node;
  return trigger !== undefined || (isOwnCall && !contains(node, closure.node) && isDropped(node));
}

/** Work that refers to where an open promise keeps its resolver, such as an emitter, may be what settles it. */
const mayEndAWait = (m: Machine, closure: Closure, call: Call): boolean =>
  canSettle(closure, call) || touchesKeeper(m, only({ ...closure, self: call.self }));

const startsDetached = (m: Machine, closure: Closure, call: Call): boolean =>
  isLeft(m, closure, call) && !mayEndAWait(m, closure, call);

const mayBeAwaited = (m: Machine, closure: Closure, call: Call): boolean =>
  !m.frame.room?.isDetached && !isLeft(m, closure, call) && mayGivePromise(m, closure, call);

/** Undefined for a call that may be waited for, which is always traced. */
export function roomFor(m: Machine, closure: Closure, call: Call): Room | undefined {
  const [now, { room }] = [clock(m), m.frame];
  const share = room && shareOf(room, now);
  if (room?.isDetached) return share;
  if (declaresPromise(closure.node) || (isOutOfRoom(m) && mayBeAwaited(m, closure, call)))
    return startsDetached(m, closure, call) ? { end: now + scaled(m, STEPS.detached), isDetached: true } : undefined;
  return share ?? { end: now + scaled(m, STEPS.synchronous), isDetached: false };
}

/** A run that was traced as detached work has put off calls, and does not stand for one that is waited for. */
export const fitsRoom = (m: Machine, { marks }: Frame, closure: Closure, call: Call): boolean =>
  !marks.includes('postponed') || m.frame.room?.isDetached === true || startsDetached(m, closure, call);

export function mustSkim(m: Machine, closure: Closure, call: Call): boolean {
  if (m.run.phase !== 'call' || !isOutOfRoom(m, overdraftOf(closure.node)) || mayBeAwaited(m, closure, call))
    return false;
  if (isOutOfRoom(m, STEPS.synchronous)) return true;
  // No type says who settles a promise, so code that makes or settles one may overdraw by a whole room.
  return !canSettle(closure, call) && !gives(m, closure, call, (types, result) => types.hasPromise(result));
}

/** Makes the current run a search for what settles a promise. With calls joined, its budget is a room. */
export function startSearch(m: Machine): void {
  m.run.isSearch = true;
  if (isJoined(m)) m.frame.room = { end: clock(m) + m.run.limit - m.steps, isDetached: true };
}
