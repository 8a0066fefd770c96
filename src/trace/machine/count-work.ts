import type { Machine } from './machine.ts';

const SHORT_LIST = 32;
const ITEMS_IN_A_STEP = 4;

/** Going through a long list is work too. Uncounted, it would let a route run for hours within its budget. */
export function countWork(m: Machine, length: number): void {
  if (length > SHORT_LIST) m.steps += Math.floor(length / ITEMS_IN_A_STEP);
}
