// The memo. Scenarios share one, so each entry holds only under the assumptions that its run came across.
import { idOf } from '../values/make.ts';
import { agreesWithChoices } from './choices.ts';
import type { Frame, Mark } from './frame.ts';
import type { Machine } from './machine.ts';

const MAX_VARIANTS = 24;

/** Notes that a frame's outcome rests on what a scenario assumes about these. */
export function restOn(frame: Frame, marks: readonly Mark[]): void {
  if (frame.marks.length === 0) frame.marks = marks;
  else if (frame.marks !== marks) {
    const added = marks.filter((mark) => !frame.marks.includes(mark));
    if (added.length > 0) frame.marks = [...frame.marks, ...added];
  }
}

function contextOf({ supposed }: Machine, { marks }: Frame): string {
  let context = '';
  for (const mark of supposed.active ? marks : []) {
    if (mark === 'joined' || mark === 'postponed') continue;
    const assumed = typeof mark === 'string' ? supposed[mark] : supposed.active?.get(mark);
    if (assumed) context += `${typeof mark === 'string' ? mark : idOf(mark)}${JSON.stringify(assumed)}`;
  }
  return context;
}

export const recall = (m: Machine, key: string): Frame | undefined =>
  m.run.memo.get(key)?.find((frame) => frame.context === contextOf(m, frame) && agreesWithChoices(m, frame));

export function keep(m: Machine, key: string, frame: Frame): void {
  frame.context = contextOf(m, frame);
  const others = m.supposed.active ? (m.run.memo.get(key) ?? []) : [];
  m.run.memo.set(key, [frame, ...others.slice(0, MAX_VARIANTS)]);
}
