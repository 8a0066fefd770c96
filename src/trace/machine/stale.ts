import type { Frame } from './frame.ts';

/** The age of whatever is older than every call. */
export const LONG_LIVED = 0;
/** As an age: no caller of the frame may be answered from the memo. */
export const FOR_GOOD = -1;

/** Bars from the memo each frame that rests on something of this age. */
export function markStale(frames: Frame[], age: number): void {
  const queue = [...frames];
  for (let frame = queue.pop(); frame; frame = queue.pop()) {
    if (age === LONG_LIVED ? frame.outdated : frame.id < age || frame.staleFor <= age) continue;
    if (age === LONG_LIVED) frame.outdated = true;
    else frame.staleFor = age;
    for (const user of frame.users) queue.push(user);
    if (frame.running && frame.parent) queue.push(frame.parent);
  }
}
