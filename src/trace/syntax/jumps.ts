import { ts } from 'ts-morph';
import type { JumpTarget } from '../machine/frame.ts';
import type { Machine } from '../machine/machine.ts';
import { alsoReaches, joinStates, leave } from '../machine/paths.ts';

export function jump(m: Machine, node: ts.BreakOrContinueStatement): void {
  const isBreak = ts.isBreakStatement(node);
  const label = node.label?.text;
  const fits = ({ kind, labels }: JumpTarget): boolean =>
    label ? labels.includes(label) : kind === 'loop' || (isBreak && kind === 'switch');
  const target = m.frame.jumps.findLast(fits);
  if (!target) return;
  target.jumps++;
  if (isBreak) target.breaks = alsoReaches(m, target.breaks);
  else target.continues = alsoReaches(m, target.continues);
  leave(m, node, 'jump');
}

/** A jump to the very next step is no step of its own. */
export function dropFinalJump(m: Machine): void {
  const last = m.frame.out.at(-1);
  if (last?.kind === 'exit' && last.how === 'jump') m.frame.out.pop();
}

function labelsOf(node: ts.Node): string[] {
  return ts.isLabeledStatement(node.parent) ? [node.parent.label.text, ...labelsOf(node.parent)] : [];
}

/** Runs a statement that `break` can leave. */
export function breakable(
  m: Machine,
  node: ts.Node,
  kind: JumpTarget['kind'],
  run: (target: JumpTarget) => void,
): void {
  const { frame, guard } = m;
  const { exits } = frame;
  const target: JumpTarget = { kind, labels: labelsOf(node), jumps: 0 };
  frame.jumps.push(target);
  run(target);
  frame.jumps.pop();
  if (target.breaks) dropFinalJump(m);
  frame.state = joinStates(frame.state, target.breaks);
  frame.exits -= target.jumps;
  if (frame.exits === exits) m.guard = guard;
}
