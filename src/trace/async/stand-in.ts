import { cached } from '../../index/cached.ts';
import { type Action, Frame } from '../machine/frame.ts';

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

/** Work of another call is part of this one only if it can hold this one up for long. */
export const canHoldUp = ({ callee, effect }: Action): boolean =>
  callee ? callee.running || callee.matters || callee.isOpenEnded : !effect || effect.effect === 'ui';
