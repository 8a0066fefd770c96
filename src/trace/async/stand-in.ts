import type { ts } from 'ts-morph';
import { cached } from '../../index/cached.ts';
import { type Action, Frame } from '../machine/frame.ts';
import { tick } from '../values/make.ts';

/** A flow of one step, so that a wait for what another function started leads into that function. */
export const standInFor = cached((action: Action): Frame => {
  const frame = new Frame(action.owner.node, undefined, 'call');
  const step: Action = {
    ...action,
    owner: frame,
    wait: action.wait === 'none' ? 'none' : 'blocks',
    moved: false,
    replaced: false,
  };
  frame.isStandIn = true;
  frame.steps.push(step);
  frame.actions.push(step);
  const isSilent = action.effect ? false : action.callee?.isSilent === false ? false : undefined;
  return Object.assign(frame, { running: false, state: undefined, notable: true, matters: true, isSilent });
});

/** One step that stands for the wait for several. It is in no flow until something waits for it. */
export function bundleOf(actions: Action[], around: Frame, node: ts.Node): Action {
  const [owner, callee] = [new Frame(around.node, undefined, 'call'), new Frame(around.node, undefined, 'call')];
  for (const action of actions) {
    const step: Action = {
      kind: 'action',
      id: tick(),
      node,
      owner: callee,
      wait: 'blocks',
      callee: standInFor(action),
    };
    callee.steps.push(step);
    callee.actions.push(step);
  }
  const isSilent = callee.actions.some((step) => step.callee?.isSilent === false) ? false : undefined;
  for (const frame of [owner, callee])
    Object.assign(frame, { running: false, state: undefined, notable: true, matters: true, isStandIn: true, isSilent });
  return { kind: 'action', id: tick(), node, owner, wait: 'detached', callee };
}

/** Work of another call is part of this one only if it can hold this one up for long. */
export const canHoldUp = ({ callee, effect }: Action): boolean =>
  callee ? callee.running || callee.matters || callee.isOpenEnded : !effect || effect.effect === 'ui';
