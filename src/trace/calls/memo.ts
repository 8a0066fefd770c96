import { ts } from 'ts-morph';
import { sizeOf } from '../../index/syntax.ts';
import { isConsumedAtOnce } from '../async/await.ts';
import { lookingPoll } from '../async/late-writes.ts';
import { clock, roomFor, roomInSetup } from '../joining/room.ts';
import { Frame } from '../machine/frame.ts';
import { holdForMemo, letEscape } from '../machine/heap.ts';
import { isJoined } from '../machine/limits.ts';
import type { Call, Machine, Poll } from '../machine/machine.ts';
import { keep, recall } from '../machine/recall.ts';
import { atomsOf, filter } from '../values/make.ts';
import { ofAtom, ofValue, visitAtoms } from '../values/signature.ts';
import type { Closure, Obj } from '../values/value.ts';
import { costOf, isHot, recordCost } from './costs.ts';
import { runFunction } from './run-function.ts';

/** Below this many steps, making new objects again is better than sharing them between callers. */
const WORTH_SHARING = 400;
export const MAX_RERUNS = 1;

export function keyOf(closure: Closure, { self, args, more, facts = [] }: Call): string {
  let key = `${ofAtom(closure, 'exact')}${ofValue(self, 'exact')}`;
  for (const value of args) key += `,${ofValue(value, 'exact')}`;
  for (const [path, { value, fleeting }] of facts) key += ` ${path}${fleeting ? '~' : '='}${ofValue(value, 'exact')}`;
  return more ? `${key}…${ofValue(more, 'exact')}` : key;
}

const isLookingAgain = (poll: Poll | undefined): boolean => poll !== undefined && (poll.hasSlept || poll.isByTimer);

/** After a few runs, further growth of long-lived state is taken to change nothing for a costly call. */
export const isCurrent = (m: Machine, { staleFor, outdated, reruns, cost, marks }: Frame): boolean =>
  staleFor === Infinity &&
  // A poll has to see what its tests read.
  !(cost < WORTH_SHARING / 10 && isLookingAgain(lookingPoll(m))) &&
  // What another scenario had to join is worth tracing exactly, if it is small.
  (cost > WORTH_SHARING * 5 || !marks.includes('joined') || isJoined(m)) &&
  (!outdated || (reruns >= MAX_RERUNS && cost >= WORTH_SHARING && !m.run.isSearch));

/** An instance that the memo gives to a second caller stands for many, like one that is long-lived. */
export function share(m: Machine, frame: Frame): Frame {
  if (frame.users.length !== 1 || m.run.phase !== 'call') return frame;
  const values = [frame.result, ...atomsOf(frame.result, 'promise').map(({ value }) => value)];
  for (const value of values)
    letEscape(filter(value, (atom) => atom.kind === 'object' && atom.instanceOf !== undefined && atom.tag !== 'Error'));
  return frame;
}

function memoize(m: Machine, frame: Frame): void {
  if (frame.staleFor !== Infinity || frame.tasks.length > 0) return;
  const fresh: Obj[] = [];
  visitAtoms(frame.result, (atom) => {
    const objects =
      atom.kind === 'object' ? [atom] : atom.kind === 'promise' ? atom.sources.map(({ cell }) => cell) : [];
    for (const object of objects) if (object.id > frame.id && object.lasting === m.run.lasting) fresh.push(object);
  });
  const isPlainData = fresh.every(
    ({ instanceOf, tag, fields, site }) =>
      !instanceOf && (tag === 'Array' || (!tag && (fields.size > 0 || ts.isObjectLiteralExpression(site)))),
  );
  if (fresh.length > 0 && frame.cost < WORTH_SHARING && !(isPlainData && isHot(m, frame))) return;
  for (const object of fresh) holdForMemo(object, frame);
  keep(m, frame.memoKey, frame);
}

export function enter(
  m: Machine,
  closure: Closure,
  call: Call,
  memoKey: string,
  isWidened: boolean,
  onStart?: (frame: Frame) => void,
): Frame {
  const frame = new Frame(closure.node, m.frame);
  if (m.run.phase !== 'call') frame.room = roomInSetup(m);
  else if (isJoined(m))
    Object.assign(frame, { room: roomFor(m, closure, call), started: { clock: clock(m), steps: m.steps } });
  onStart?.(frame);
  frame.concurrentSince = isConsumedAtOnce(call.node) && !call.trigger ? m.frame.concurrentSince : frame.id;
  frame.memoKey = memoKey;
  frame.widened = isWidened;
  const [{ steps, stepsApart }, { limit }, { progress }] = [m, m.run, m.world];
  frame.weight = sizeOf(closure.node.body as ts.Node);
  const { open } = costOf(m, closure.node);
  open.push({ frame, since: steps });
  runFunction(m, frame, closure, call);
  open.pop();
  const sharesRoom = frame.room && frame.room.isDetached === (m.frame.room?.isDetached ?? false);
  if (!sharesRoom) m.stepsApart = stepsApart + m.steps - steps;
  // What was worked out on first use is not this function's cost.
  frame.cost = m.steps - steps - (m.run.limit - limit);
  frame.reruns = (recall(m, memoKey)?.reruns ?? -1) + 1;
  recordCost(m, frame, m.world.progress > progress);
  memoize(m, frame);
  return frame;
}
