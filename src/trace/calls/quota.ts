// An extension's start is traced to learn what it builds and registers, not for the work that it sets off. So each
// call gets a share of its caller's steps, and building or registering something new fills the shares up again.
import type { ts } from 'ts-morph';
import { sizeOf } from '../../index/syntax.ts';
import type { Frame } from '../machine/frame.ts';
import type { Machine } from '../machine/machine.ts';

const quotaOf = ({ run: mode }: Machine): number => (mode.phase === 'background' && !mode.followsTypes ? 1200 : 5000);
const SHARE = 0.7;
/** In nodes of syntax. Such functions still run, as they include those that settle a promise in a `finally`. */
const SMALL = 32;
const OVERDRAFT = 400;

export function noteProgress(m: Machine): void {
  if (m.run.phase === 'call') return;
  m.world.progress++;
  for (let frame: Frame | undefined = m.frame; frame; frame = frame.parent)
    frame.deadline = m.run.limit - m.steps - quotaOf(m);
}

/** Deadlines count the steps that are left to the run, which work on first use does not lessen. */
export function deadlineForCallee(m: Machine): number {
  const left = m.run.limit - m.steps;
  const own = m.frame.deadline ?? left - quotaOf(m);
  return left > own ? left - (left - own) * SHARE : own;
}

export function isOverQuota(m: Machine, callee?: ts.Node): boolean {
  const { deadline } = m.frame;
  if (m.run.phase === 'call' || deadline === undefined) return false;
  return m.run.limit - m.steps < deadline - (callee && sizeOf(callee) < SMALL ? OVERDRAFT : 0);
}

/** Records that activation came to a call and did not see what it does. */
export function noteSkipped({ run: mode, world }: Machine, node: ts.Node): void {
  if (mode.phase !== 'activation') return;
  world.activated.delete(node);
  world.skipped.add(node);
}
