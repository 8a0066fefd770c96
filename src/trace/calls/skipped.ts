import type { ts } from 'ts-morph';
import type { Machine } from '../machine/machine.ts';

/** Records that activation came to a call and did not see what it does. */
export function noteSkipped({ run, world }: Machine, node: ts.Node): void {
  if (run.phase !== 'activation') return;
  world.activated.delete(node);
  world.skipped.add(node);
}
